"""Running text, cut into the texts of a corpus."""

import re
from typing import Literal, get_args

from tokviz.corpus.corpus import Corpus, from_texts
from tokviz.errors import TokvizError
from tokviz.wording import counted, listed

Unit = Literal["line", "paragraph", "file"]
UNITS: tuple[Unit, ...] = get_args(Unit)


def split_text(text: str, unit: Unit) -> list[str]:
    """Lines end at LF, CRLF or CR only. Inside a paragraph or a file, every ending becomes LF."""
    if unit not in UNITS:
        raise TokvizError(f"There is no unit {unit!r}. Choose from {listed(UNITS)}.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    if unit == "line":
        return text.split("\n")
    if unit == "paragraph":
        return [paragraph.strip("\n") for paragraph in re.split(r"\n(?:[^\S\n]*+\n)++", text)]
    return [text]


def from_text(text: str, name: str = "the text", unit: Unit = "line") -> Corpus:
    texts = split_text(text, unit)
    kept = [text for text in texts if text.strip()]
    blank = len(texts) - len(kept)
    return from_texts(kept, name, [f"Left out {counted(blank, f'blank {unit}')}."] if blank else [])
