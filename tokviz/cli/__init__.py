"""The `tokviz` command. Results go to standard output; progress, notes and errors go to standard error."""

import io
import os
import sys
from importlib.metadata import version
from itertools import pairwise, takewhile
from typing import Annotated, cast

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

import tokviz
from tokviz.cli import classroom, encoding, pretraining, serving, training
from tokviz.cli.helping import HELP, described
from tokviz.errors import TokvizError
from tokviz.views.terminal import printable
from tokviz.wording import N_, _
from tokviz.wording.languages import SOURCE

COMMANDS = (
    serving.app,
    training.train,
    training.extend,
    encoding.compare,
    encoding.evaluate,
    encoding.explain,
    classroom.site,
    classroom.worksheet,
    classroom.mark,
    pretraining.pretrain,
    serving.fetch,
)
LANGUAGE_HELP = N_("The language of messages and files, such as ko. By default, TOKVIZ_LANG or else en.")

command = typer.Typer(add_completion=False, rich_markup_mode=None)
for function in COMMANDS:
    command.command()(function)


@command.callback(invoke_without_command=True)
@described(
    N_("See how a tokenizer is trained. With no command, open the app."),
    "tokviz",
    "tokviz train novel.txt --kind byte --merges 200 --out run.json",
    'tokviz explain "a sentence" run.json',
)
def _start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help=N_("Print the version."))] = False,
    lang: Annotated[str | None, typer.Option(help=LANGUAGE_HELP, expose_value=False)] = None,
) -> None:
    if show_version:
        typer.echo(f"tokviz {version('tokviz-lab')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.app()


def _program() -> TyperGroup:
    """`command`, with its help in the reader's language and with --lang after every command's name."""
    program = cast(TyperGroup, typer.main.get_command(command))
    program.help = str(HELP[_start])
    for function in COMMANDS:
        program.commands[function.__name__].help = str(HELP[function])
    for each in (program, *program.commands.values()):
        for parameter in each.params:
            if isinstance(parameter, TyperArgument | TyperOption) and parameter.help:
                parameter.help = _(parameter.help)
    for each in program.commands.values():
        each.params += [parameter for parameter in program.params if parameter.name == "lang"]
    return program


def _language(arguments: list[str]) -> str:
    """It is read before Typer reads the arguments, because the help needs it too."""
    code = os.environ.get("TOKVIZ_LANG") or SOURCE
    for before, argument in pairwise(["", *takewhile(lambda each: each != "--", arguments)]):
        if before == "--lang" or argument.startswith("--lang="):
            code = argument.removeprefix("--lang=")
    return code


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # whatever the system's own are
    try:
        tokviz.set_language(_language(sys.argv[1:]))
        _program()(prog_name="tokviz", windows_expand_args=False)  # it would rewrite $ and * in a text
    except TokvizError as error:
        sys.exit(f"tokviz: {printable(str(error))}")
