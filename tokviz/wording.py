"""Numbers and lists as they read in a message."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`counted(1, "merge")` is "1 merge", and `counted(1200, "merge")` is "1,200 merges"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 12) -> str:
    """`listed("abc", most=2)` is "'a', 'b' and 1 more"."""
    items = list(items)
    shown = ", ".join(shortened(repr(item), 60) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def shortened(text: str, most: int) -> str:
    """The text, with its middle left out if it has more than `most` characters."""
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"


def file_size(size: int) -> str:
    """`file_size(1_500_000)` is "1.5 MB"."""
    for unit, name in ((10**9, "GB"), (10**6, "MB"), (10**3, "KB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {name}"
    return counted(size, "byte")
