"""The `tokviz` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tokviz.errors import TokvizError
from tokviz.paths import ROOT

command = typer.Typer(
    add_completion=False, help="See how a tokenizer is learned. With no command, open the app."
)


@command.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if show_version:
        typer.echo(f"tokviz {version('tokviz-lab')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        app()


@command.command()
def app(port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501) -> None:
    """Open the app, on this computer only."""
    from streamlit.web import cli

    # The flags repeat .streamlit/config.toml, so that no setting of the user's can open the app to others.
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")


@command.command()
def fetch(
    names: Annotated[
        list[str] | None, typer.Argument(help="Hub names. By default, the app's short list.")
    ] = None,
) -> None:
    """Download pretrained tokenizers now, so that they work offline."""
    from tokviz.encoding import hub

    for name in names or hub.SHORT_LIST.values():
        hub.fetch(name)
        typer.echo(f"Ready: {name}")


def main() -> None:
    try:
        command(prog_name="tokviz")
    except TokvizError as error:
        sys.exit(f"tokviz: {error}")
