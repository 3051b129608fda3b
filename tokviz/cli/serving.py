"""The commands that open the app and prepare for a class."""

from typing import Annotated

import typer

from tokviz.encoding import hub
from tokviz.paths import ROOT


def app(port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501) -> None:
    """Open the app, on this computer only."""
    from streamlit.web import cli

    # The flags repeat .streamlit/config.toml, so that no setting of the user's can open the app to others.
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")


def fetch(
    names: Annotated[
        list[str] | None, typer.Argument(help="Hub names. By default, the app's short list.")
    ] = None,
) -> None:
    """Download pretrained tokenizers now, so that they work offline."""
    for name in names or hub.SHORT_LIST.values():
        hub.fetch(name)
        typer.echo(f"Ready: {name}")
