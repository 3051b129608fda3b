"""The notes of several files, as one short list."""

from collections.abc import Sequence

from tokviz.wording import Message, _, counted, joined, listed

MOST_NOTES = 12


class Omission(Message):
    """A note on what was left out, such as blank lines. It matters less than a guess."""


def omission(note: Message) -> Omission:
    return Omission(note.forms, note.values)


def summary(files: Sequence[tuple[str, list[Message]]], refusals: list[Message]) -> list[Message]:
    """`files` are names with their notes. A note that several files have is given once."""
    alike: dict[object, tuple[Message, list[str]]] = {}
    for name, own in files:
        for note in own:
            alike.setdefault((note.forms, *note.values.items()), (note, []))[1].append(name)
    read = listed((name for name, own in files), 5)
    notes = [_("Read {files}: {names}.", files=counted(len(files), "file"), names=read)]
    if refusals:
        left_out = _("Left out {files} with no text to read.", files=counted(len(refusals), "file"))
        more = [_("There are {n:,} more such files.", n=len(refusals) - 3)] if refusals[3:] else []
        notes.append(joined([left_out, *refusals[:3], *more]))
    for note, names in sorted(alike.values(), key=lambda each: isinstance(each[0], Omission))[:MOST_NOTES]:
        where = names[0] if len(names) == 1 else _("Each of {n:,} files", n=len(names))
        notes.append(joined([where, note], ": "))
    if len(alike) > MOST_NOTES:
        notes.append(_("There are {n:,} more such notes on single files.", n=len(alike) - MOST_NOTES))
    return notes
