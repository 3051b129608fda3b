"""A command's help is a message and not its docstring, so that it can be translated."""

from collections.abc import Callable
from typing import TypeVar

from tokviz.wording import N_, Message, joined

Command = TypeVar("Command", bound=Callable[..., None])

EXAMPLES = N_("Examples:")
HELP: dict[Callable[..., None], Message] = {}


def described(summary: Message, *examples: str) -> Callable[[Command], Command]:
    # Typer does not wrap a paragraph that starts with \b.
    lines = ["\n\b", EXAMPLES, *(f"  {line}" for line in examples)] if examples else []

    def describe(command: Command) -> Command:
        HELP[command] = joined([summary, *lines], "\n")
        return command

    return describe
