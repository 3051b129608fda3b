"""Subtitles: the spoken lines, without their numbers, times and styles."""

import html
import re
from itertools import groupby

from tokviz.errors import TokvizError

OPENING = re.compile(
    r"""\s*+(?: (?P<srt> (?:\d++\s++)? \d+:\d+:\d+[,.]\d+\ *-->)
              | (?P<vtt> (?-i:WEBVTT)\b)
              | (?P<smi> (?:<!.{0,2000}?>\s*+)? <SAMI\b)
              | (?P<ass> \[Script\ Info\]) )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
STYLE = re.compile(r"\{\\[^}]*\}|</?(?:[bisu]|font\b[^>]*)>", re.IGNORECASE)  # other brackets are speech


def subtitle_format(text: str) -> str | None:
    found = OPENING.match(text)
    return found.lastgroup if found else None


def read_subtitles(name: str, text: str, format: str) -> list[str]:
    """Each subtitle, which may have several lines."""
    text = text.lstrip().replace("\r\n", "\n").replace("\r", "\n")
    try:
        cues = _web_cues(text) if format == "vtt" else _cues(text, format)
    except Exception as error:  # the libraries let through whatever their parsers raise
        raise TokvizError(
            "{name} is a damaged subtitle file. Save it again as .srt, or read it as text.", name=name
        ) from error
    return ["\n".join(filter(None, map(str.strip, html.unescape(cue).split("\n")))) for cue in cues]


def _cues(text: str, format: str) -> list[str]:
    import pysubs2

    # It takes a number that ends a subtitle for that of the next, so the last is given a next.
    events = pysubs2.SSAFile.from_string(
        text + "\n\n0" * (format == "srt"), format_="sami" if format == "smi" else format, keep_html_tags=True
    )
    line_break = re.compile(r"\\[Nn]" if format == "ass" else r"\\N")
    return [
        line_break.sub("\n", STYLE.sub("", event.text)).replace("\\h", " ")
        for event in events
        if event.is_text
    ]


def _web_cues(text: str) -> list[str]:
    import webvtt  # pysubs2 would take a cue's name, and any comment, for speech

    cues = [caption.text for caption in webvtt.from_string(text).captions]
    if "<c>" in text:  # automatic captions roll, so each cue begins with the last line of the one before
        lines = (line for cue in cues for line in cue.split("\n") if line.strip())
        return [line for line, _repeats in groupby(lines)]
    return cues
