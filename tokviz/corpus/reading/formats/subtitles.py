"""Subtitles: the spoken lines, without their numbers, times and styles."""

import html
import re

from tokviz.errors import TokvizError
from tokviz.wording import _

OPENING = re.compile(
    r"""\s*+(?: (?P<srt> (?:\d++\s++)? \d+:\d+:\d+[,.]\d+\ *-->)
              | (?P<vtt> WEBVTT\b)
              | (?P<smi> (?:<!.{0,2000}?>\s*+)? <SAMI\b)
              | (?P<ass> \[Script\ Info\]) )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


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
            _("{name} is a damaged subtitle file. Save it again as .srt, or read it as text.", name=name)
        ) from error
    return ["\n".join(filter(None, map(str.strip, html.unescape(cue).split("\n")))) for cue in cues]


def _cues(text: str, format: str) -> list[str]:
    import pysubs2

    events = pysubs2.SSAFile.from_string(text, format_="sami" if format == "smi" else format)
    return [event.plaintext for event in events if event.is_text]


def _web_cues(text: str) -> list[str]:
    import webvtt  # pysubs2 would take a cue's name, and any comment, for speech

    return [caption.text for caption in webvtt.from_string(text).captions]
