"""Subtitles: the spoken lines, without their numbers, times and styles."""

import html
import re
from typing import Any, NamedTuple

from tokviz.corpus.reading.notes import omission
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, ngettext

OPENING = re.compile(
    r"""\s*+(?: (?P<srt> (?:\d++\s++)? \d+:\d+:\d+[,.]\d+\ *-->)
              | (?P<vtt> (?-i:WEBVTT)\b)
              | (?P<smi> <SAMI\b | (?=<).{0,5000}?<SYNC\s+Start\b)
              | (?P<ass> \[Script\ Info\]) )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# A bracket that opens none of its format's tags was meant to be read, as in <Parasite>.
STYLE = re.compile(r"\{(?:\\|y:)[^{}]*\}|</?(?:[bisu]|ruby|r[tbp]|font\b[^<>]*)>", re.IGNORECASE)
BREAK = re.compile(r"</?br\b[^<>]*>", re.IGNORECASE)
# SRT shows any other & as it is.
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
VTT_TAG = re.compile(r"</?(?:[cibu]|ruby|rt|v|lang)(?:\.[^\s<>]*)?>|<(?:v|lang)[\s.][^<>]*>|<\d+:[\d:.]+>")
SAMI_ASIDE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(head|style|title)\b(?:(?!<sync|<\1).)*?</\1>", re.IGNORECASE
)
SAMI_PARAGRAPH = re.compile(r"<sync\b(?:[^<>]*>|\s+start\s*=\s*\d+)|<p(?:\s[^<>]*)?>", re.IGNORECASE)
SAMI_TAG = re.compile(r"<(/?)([a-z]\w*+)([^<>]*)>", re.IGNORECASE)
ASS_DRAWING = re.compile(r"\{(?=[^{}]*\\p[1-9])[^{}]*\}.*?(?=\{[^{}]*\\p0|$)")
NOT_SPEECH = ("WEBVTT", "NOTE", "STYLE", "REGION")


class Cue(NamedTuple):
    start: Any  # each library has its own type for a time
    end: Any
    text: str


def subtitle_format(text: str) -> str | None:
    found = OPENING.match(text)
    return found.lastgroup if found else None


def read_subtitles(name: str, text: str, format: str) -> tuple[list[str], list[Message]]:
    """Each subtitle, which may have several lines, and notes on what was left out."""
    # Files that were joined have a byte-order mark inside.
    text = text.replace("\ufeff", "").lstrip().replace("\r\n", "\n").replace("\r", "\n")
    try:
        cues = {"srt": _srt_cues, "vtt": _vtt_cues, "smi": _smi_cues, "ass": _ass_cues}[format](text)
    except Exception as error:  # the libraries let through whatever their parsers raise
        raise TokvizError(
            "{name} is a damaged subtitle file. Save it again as .srt, or read it as text.", name=name
        ) from error
    subtitles, repeats = _without_repeats(cues)
    notes = [_("Took the spoken lines of these subtitles, without their times.")]
    if repeats:
        note = ngettext(
            "Left out {n:,} line that only stays on the screen from the subtitle before.",
            "Left out {n:,} lines that only stay on the screen from the subtitle before.",
            repeats,
        )
        notes.append(omission(note))
    if format == "vtt" and (strays := _stray_blocks(text, len(cues))):
        note = ngettext(
            "Left out {n:,} block of text that has no valid times directly above it.",
            "Left out {n:,} blocks of text that have no valid times directly above them.",
            strays,
        )
        notes.append(omission(note))
    return subtitles, notes


def _srt_cues(text: str) -> list[Cue]:
    import srt

    if re.search(r"\d{100}", text):
        raise ValueError("srt takes quadratic time over so long a number")

    def as_shown(content: str) -> str:
        return ENTITY.sub(lambda entity: html.unescape(entity[0]), _unstyled(content))

    return [Cue(each.start, each.end, as_shown(each.content)) for each in srt.parse(text)]


def _vtt_cues(text: str) -> list[Cue]:
    import webvtt

    captions = webvtt.from_string(text).captions
    return [
        Cue(each.start, each.end, html.unescape(VTT_TAG.sub("", _unstyled(each.raw_text))))
        for each in captions
    ]


def _smi_cues(text: str) -> list[Cue]:
    """Its times do not matter here: each paragraph is a cue that ends before the next.

    SAMI looks like HTML, but is written by hand. An HTML parser loses many lines to one missing quote or to <Style>.
    """
    body = SAMI_ASIDE.sub("", text.replace("\n", " "))
    closed = {name.lower() for is_closing, name, _rest in SAMI_TAG.findall(body) if is_closing}
    tags = closed | {"sami", "body", "hr", "em", "strong"}  # these are often left open

    def unless_tag(found: re.Match[str]) -> str:
        is_closing, name, rest = found.groups()
        return "" if is_closing or "=" in rest or (name.lower() in tags and not rest.strip()) else found[0]

    paragraphs = (SAMI_TAG.sub(unless_tag, _unstyled(each)) for each in SAMI_PARAGRAPH.split(body)[1:])
    return [Cue(at, at, html.unescape(paragraph)) for at, paragraph in enumerate(paragraphs)]


def _unstyled(content: str) -> str:
    return BREAK.sub("\n", STYLE.sub("", content))


def _ass_cues(text: str) -> list[Cue]:
    import pysubs2

    events = pysubs2.SSAFile.from_string(text, format_="ass")
    for each in events:
        each.text = ASS_DRAWING.sub("", each.text)
    return [Cue(each.start, each.end, each.plaintext) for each in events if each.is_text]


def _without_repeats(cues: list[Cue]) -> tuple[list[str], int]:
    """Rolling captions begin with the last line of the cue before, which has not left the screen.

    They do so most of the time. In other subtitles, a line that comes again was said again.
    """
    whole, subtitles, repeats, rolling = [], [], 0, 0
    before: list[str] = []
    for at, cue in enumerate(cues):
        lines = [line.strip() for line in cue.text.split("\n") if line.strip()]
        is_said_again = at > 0 and lines == before and cue.start > cues[at - 1].end
        kept = 0 if is_said_again else _overlap(before, lines)
        whole.append("\n".join(lines))
        subtitles.append("\n".join(lines[kept:]))
        repeats += kept
        rolling += bool(kept)
        before = lines
    if 2 * rolling < len(cues) - 1:
        return whole, 0
    return subtitles, repeats


def _overlap(before: list[str], lines: list[str]) -> int:
    """How many lines end `before` and begin `lines`. Captions show up to four."""
    return next((size for size in (4, 3, 2, 1) if len(lines) >= size and before[-size:] == lines[:size]), 0)


def _stray_blocks(text: str, cues: int) -> int:
    """In WebVTT a blank line ends a cue, and players skip a block with no valid times."""
    blocks = [block for block in re.split(r"\n\n+", text) if block.strip()]
    untimed = sum("-->" not in block and not block.startswith(NOT_SPEECH) for block in blocks)
    return untimed + sum("-->" in line for line in text.split("\n")) - cues
