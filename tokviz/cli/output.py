"""Where a command's words go."""

import os
import sys


def in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def note(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
