"""The `tokviz` command. Results go to standard output; progress, notes and errors go to standard error."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tokviz.cli import classroom, encoding, pretraining, serving, training
from tokviz.errors import TokvizError
from tokviz.views.terminal import printable

command = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for function in (
    serving.app,
    training.train,
    encoding.compare,
    encoding.explain,
    classroom.worksheet,
    classroom.mark,
    pretraining.pretrain,
    serving.fetch,
):
    command.command()(function)


@command.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """See how a tokenizer is learned. With no command, open the app.

    \b
    Examples:
      tokviz
      tokviz train novel.txt --kind byte --merges 200 --out run.json
      tokviz explain "a sentence" run.json
    """
    if show_version:
        typer.echo(f"tokviz {version('tokviz-lab')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.app()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # whatever the system's own are
    try:
        command(prog_name="tokviz", windows_expand_args=False)  # it would rewrite $ and * in a text
    except TokvizError as error:
        sys.exit(f"tokviz: {printable(str(error))}")
