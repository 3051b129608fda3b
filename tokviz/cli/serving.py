"""The commands that open the app and prepare for a class. They import late, so that the server listens at once."""

import os
import re
import secrets
import socket
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated

import typer

from tokviz import limits
from tokviz.cli.helping import described
from tokviz.errors import TokvizError
from tokviz.paths import ROOT
from tokviz.serving.garbage import never_collected
from tokviz.wording import N_, _

PORTS = range(8501, 8601)
EVERYWHERE = "0.0.0.0"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vm", "vbox", "tun", "utun", "tailscale", "bridge")


@described(N_("Open the app. Without --share, only this computer can use it."))
def app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help=N_("By default, the first free port from 8501."))
    ] = None,
    share: Annotated[
        bool,
        typer.Option("--share", help=N_("Allow anyone who can connect to this computer to use the app.")),
    ] = False,
    address: Annotated[
        str | None, typer.Option(help=N_("With --share, listen on this IPv4 address only."))
    ] = None,
    course: Annotated[Path | None, typer.Option(help=N_("A Markdown file with your own course."))] = None,
    encoding: Annotated[
        str | None, typer.Option(help=N_("The course's encoding, such as cp949. By default, it is guessed."))
    ] = None,
    shared_at: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help=N_("The address at which a proxy or a tunnel offers the app to visitors.")
        ),
    ] = None,
) -> None:
    from tokviz.serving import door

    if course:
        from tokviz.courses import reading

        # It is read here so that a mistake in it is reported now, and not in class.
        for note in reading.course(course, encoding=encoding).notes:
            typer.echo(str(note), err=True)
        os.environ[reading.COURSE_ENCODING] = encoding or ""
        os.environ[reading.COURSE_FILE] = str(course.resolve())
    if address and not share:
        raise TokvizError("--address is only for a shared app. Add --share, or remove --address.")
    # Some flags repeat .streamlit/config.toml, so that no setting of the user's can open the app to others.
    listen_on = address or (EVERYWHERE if share else "127.0.0.1")
    hosts = _addresses_for(listen_on) if share else []
    port = _free_port(listen_on, port)
    flags = [f"--server.address={listen_on}", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    links = [f"http://{host}:{port}" for host in hosts]
    own = f"http://{'127.0.0.1' if listen_on == EVERYWHERE else listen_on}:{port}"
    if shared_at := shared_at or os.environ.get(door.ADDRESS):
        flags += _flags_for(shared_at)
        links, own = [shared_at], shared_at
    if links:
        _invite(links, own)
        flags += [f"--server.maxMessageSize={2 * limits.SHARED_FILE_BYTES // 10**6}"]
        # A traceback would show this computer's folders, and the welcome would ask the internet for its address.
        flags += ["--client.showErrorDetails=none", "--logger.hideWelcomeMessage=true"]

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would spin at each start
    with never_collected():
        from streamlit.web import cli  # what the command `streamlit` runs
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit", windows_expand_args=False)


def _flags_for(url: str) -> list[str]:
    if not (found := re.fullmatch(r"https?://(?P<host>[\w.-]+)(:\d+)?(?P<path>(/[\w.~-]+)*)/?", url)):
        raise TokvizError(
            "{url} is not the address of a page. Write it as in https://example.org/tokviz/.", url=url
        )
    return [f"--server.baseUrlPath={found['path'].strip('/')}", f"--browser.serverAddress={found['host']}"]


def _free_port(address: str, wanted: int | None) -> int:
    """It is chosen here, and not by Streamlit, since the room's address must name it."""
    ports = [wanted] if wanted else PORTS
    for port in ports:
        try:
            # On Windows and macOS a port can be had on all addresses while another program has it on this one.
            for each in {address, "127.0.0.1" if address == EVERYWHERE else address}:
                socket.create_server((each, port)).close()
            return port
        except OSError:
            continue
    raise TokvizError("Port {port} is in use or not allowed. Choose another with --port.", port=ports[0])


def _addresses_for(listen_on: str) -> list[str]:
    """Where a visitor can find this computer, the likeliest first."""
    import psutil

    networks = psutil.net_if_stats()
    own = [
        IPv4Address(each.address)
        for name, addresses in sorted(
            psutil.net_if_addrs().items(), key=lambda item: item[0].lower().startswith(VIRTUAL)
        )
        for each in addresses
        if each.family == socket.AF_INET and name in networks and networks[name].isup
    ]
    if listen_on != EVERYWHERE:
        if listen_on not in map(str, own):
            raise TokvizError(
                "This computer has no address {listen_on}. Choose from {addresses}.",
                listen_on=listen_on,
                addresses=", ".join(map(str, own)),
            )
        return [listen_on]
    if reachable := [str(each) for each in own if not each.is_loopback and not each.is_link_local]:
        return reachable
    raise TokvizError("This computer is not on a network. Connect to the classroom's network, and try again.")


def _invite(links: list[str], own: str) -> None:
    """`own` is where the lecturer opens it."""
    import segno

    from tokviz.serving import door

    first, *others = links
    os.environ[door.ADDRESS] = first
    os.environ[door.SECRET] = os.environ.get(door.SECRET) or secrets.token_urlsafe(16)
    typer.echo(
        _("Your own link has no limits. Do not show it to others: {link}", link=door.lecturers_link(own))
    )
    segno.make_qr(first).terminal(compact=True, border=2)
    typer.echo("\n" + _("Students can open tokviz at {address}", address=first))
    if others:
        typer.echo(_("From other networks: {addresses}", addresses=", ".join(others)))
    typer.echo(_("The app has no password, and adds no encryption. Press Ctrl+C to close it."))


@described(N_("Download pretrained tokenizers now, so that they work offline."))
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help=N_("Names on the Hugging Face hub. By default, the tokenizers that the app lists.")
        ),
    ] = None,
    models: Annotated[
        bool, typer.Option("--models", help=N_("Their language models too. By default, GPT-2 and SmolLM2."))
    ] = False,
) -> None:
    from tokviz.cli.output import note
    from tokviz.encoding.loading import hub
    from tokviz.encoding.loading.pretrained import from_hub
    from tokviz.encoding.short_list import SHORT_LIST, on_the_hub
    from tokviz.models.weights import OFFERED, fetch_weights
    from tokviz.training.progress import progress_bar

    has_failed = False
    for name in names or (OFFERED if models else map(on_the_hub, SHORT_LIST)):
        try:
            hub.fetch(on_the_hub(name), renew=True)
            from_hub(name)  # it must open, too
            if models:
                with progress_bar(None) as progress:
                    fetch_weights(name, progress)
            typer.echo(_("Ready: {name}", name=name))
        except TokvizError as error:
            note(str(error))
            has_failed = True
    raise typer.Exit(int(has_failed))
