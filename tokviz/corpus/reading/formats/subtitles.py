"""Subtitles: the spoken lines, without their numbers, times and styles."""

import html
import re
from typing import Any, NamedTuple

from tokviz.corpus.reading.formats.markup import paragraphs_in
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
# SRT has no standard. Players follow these tags and entities, and show any other bracket or & as it is.
STYLE = re.compile(r"\{\\[^{}]*\}|</?(?:[bisu]|font\b[^<>]*)>", re.IGNORECASE)
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
# In the other two, a bracket that opens none of the format's tags was meant to be read, as in <Parasite>.
NO_VTT_TAG = re.compile(r"<(?!/?(?:[cibu]|ruby|rt|v|lang)(?:\.[^\s<>]*)?>|(?:v|lang)[\s.]|[\d:.]+>)")
SAMI_TAGS = (
    "sami|samiparam|head|title|style|body|sync|p|br|a|b|i|u|s|q|em|strong|big|small|strike|sub|sup|tt|font|basefont"
    "|span|div|center|bdo|pre|blockquote|h[1-6r]|img|ruby|r[tbp]|[oud]l|li|d[dt]|table|t[rdh]|tbody|thead|tfoot|html|meta"
)
NO_SAMI_TAG = re.compile(rf"<(?![!?]|/?(?:{SAMI_TAGS})(?:\s*/?>|\s+[\w-]+\s*=))", re.IGNORECASE)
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
    text = text.lstrip().replace("\r\n", "\n").replace("\r", "\n")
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
        return ENTITY.sub(lambda entity: html.unescape(entity[0]), BREAK.sub("\n", STYLE.sub("", content)))

    return [Cue(each.start, each.end, as_shown(each.content)) for each in srt.parse(text)]


def _vtt_cues(text: str) -> list[Cue]:
    import webvtt

    captions = webvtt.from_string(NO_VTT_TAG.sub("&lt;", text)).captions
    return [Cue(each.start, each.end, html.unescape(each.text)) for each in captions]


def _smi_cues(text: str) -> list[Cue]:
    """SAMI is HTML, and its times do not matter here: each paragraph is a cue that ends before the next."""
    paragraphs = paragraphs_in(NO_SAMI_TAG.sub("&lt;", text))
    return [Cue(at, at, paragraph) for at, paragraph in enumerate(paragraphs)]


def _ass_cues(text: str) -> list[Cue]:
    import pysubs2

    events = pysubs2.SSAFile.from_string(text, format_="ass")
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
