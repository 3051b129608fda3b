"""Numbers and lists as they read in a message."""

from collections.abc import Iterable

from tokviz.wording.messages import Message, _, ngettext

UNITS = {
    "byte": ngettext("{n:,} byte", "{n:,} bytes", 1),
    "character": ngettext("{n:,} character", "{n:,} characters", 1),
    "entry": ngettext("{n:,} entry", "{n:,} entries", 1),
    "file": ngettext("{n:,} file", "{n:,} files", 1),
    "merge": ngettext("{n:,} merge", "{n:,} merges", 1),
    "minute": ngettext("{n:,} minute", "{n:,} minutes", 1),
    "parameter": ngettext("{n:,} parameter", "{n:,} parameters", 1),
    "row": ngettext("{n:,} row", "{n:,} rows", 1),
    "second": ngettext("{n:,} second", "{n:,} seconds", 1),
    "step": ngettext("{n:,} step", "{n:,} steps", 1),
    "text": ngettext("{n:,} text", "{n:,} texts", 1),
    "token": ngettext("{n:,} token", "{n:,} tokens", 1),
    "word": ngettext("{n:,} word", "{n:,} words", 1),
}


def counted(number: int, unit: str) -> Message:
    """`counted(1, "merge")` is "1 merge", and `counted(1200, "merge")` is "1,200 merges"."""
    return UNITS[unit].filled(n=number)


def listed(items: Iterable[object], most: int = 12) -> str:
    """`listed("abc", most=2)` is "'a', 'b' and 1 more"."""
    items = list(items)
    shown = ", ".join(shortened(repr(item), 60) for item in items[:most])
    return shown if len(items) <= most else _("{items} and {n:,} more", items=shown, n=len(items) - most)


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
