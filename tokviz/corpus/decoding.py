"""Bytes go in; text and the name of its encoding come out.

Nothing is ever replaced or skipped: a file decodes whole, or the error names the line where it does not.
"""

import codecs
import re
from collections.abc import Iterator
from functools import cache

from tokviz.corpus.formats.plain import last_line_number
from tokviz.corpus.signatures import NoTextError
from tokviz.errors import TokvizError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Each is the largest of its family: CP949 holds EUC-KR, CP932 Shift-JIS, and GB18030 GBK.
EAST_ASIAN = ("cp949", "cp932", "gb18030", "euc_jis_2004", "big5hkscs")
ONE_BYTE = (
    "cp1252",
    "cp1250",
    "cp1251",
    "koi8-r",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp874",
    "mac-roman",
)
ENCODINGS = ("utf-8", *WIDE[:2], *EAST_ASIAN, *ONE_BYTE)

SAMPLE = 1 << 16
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
NOT_ASCII = re.compile(rb"[\x80-\xff]")


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str, list[str]]:
    """The text, its encoding, and a note if that was a guess."""
    notes = []
    if encoding is None:
        encoding = next((marked for mark, marked in MARKS.items() if data.startswith(mark)), None)
    if encoding is None:
        encoding = _guess(name, data)
        if encoding != "utf-8":
            notes.append(f"Guessed the encoding {encoding.upper()}. If the text looks wrong, choose another.")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding, notes
    except UnicodeDecodeError as error:
        line = last_line_number(data[: error.start].decode(encoding, "replace"))
        raise TokvizError(
            f"Line {line:,} of {name} has bytes that are not {encoding.upper()}. "
            "Mend that line, choose another encoding, or save the file again as UTF-8."
        ) from error
    except (LookupError, ValueError, TypeError) as error:
        raise TokvizError(
            f"{encoding!r} is no encoding of text. Try 'utf-8', 'utf-16' or 'cp949'."
        ) from error


def _guess(name: str, data: bytes) -> str:
    opening = data[:SAMPLE]
    controls = len(CONTROL.findall(opening))
    is_utf8 = _fits(data, "utf-8")
    # UTF-16 is often valid UTF-8 too, but then it is full of control bytes. A stray NUL is not.
    if is_utf8 and (controls * 20 <= len(opening) or (controls == 1 and len(opening) > 8)):
        return "utf-8"
    wide = max(WIDE, key=lambda encoding: _everyday_share(_loosely(opening, encoding)))
    wide_share = _everyday_share(_loosely(opening, wide))
    if controls and wide_share > 0.8:
        return wide
    if controls > 1 and controls * (5 if is_utf8 else 30) > len(opening):
        raise NoTextError(f"{name} is binary data, not text. Use a text, CSV, JSON, Parquet or xlsx file.")
    if is_utf8:
        return "utf-8"

    first = NOT_ASCII.search(data)
    assert first is not None, "ASCII is valid UTF-8"
    sample = data[max(first.start() - 200, 0) :][:SAMPLE]
    legacy = next((encoding for encoding in _ranked(sample) if _fits(data, encoding)), "cp1252")
    if _sound_characters(sample, "utf-8") >= 2:
        return "utf-8"  # with some damage, which decoding will point to
    if legacy in EAST_ASIAN and _sound_characters(sample, legacy):
        return legacy
    if wide_share == 1 and len(data) >= 6 and _fits(data, wide):
        return wide  # a few words with no space or line break, and so no NUL
    return next((encoding for encoding in EAST_ASIAN if _sound_characters(sample, encoding) >= 30), legacy)


def _ranked(sample: bytes) -> Iterator[str]:
    """Legacy encodings, likeliest first. On a few characters the detector cannot tell: lean to Western or Korean."""
    import chardet  # slow to import, and seldom needed

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=EAST_ASIAN + ONE_BYTE, compat_names=False
    )
    confidence = {
        codecs.lookup(guess["encoding"]).name: guess["confidence"] for guess in guesses if guess["encoding"]
    }
    if len(NOT_ASCII.findall(sample)) * 3 < len(sample):
        confidence["cp1252"] = confidence.get("cp1252", 0) * 1.05 + 0.02
    if _sound_characters(sample, "cp949"):
        confidence["cp949"] = confidence.get("cp949", 0) + 0.03
    return iter(sorted(confidence, key=confidence.__getitem__, reverse=True))


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _loosely(sample: bytes, encoding: str) -> str:
    return sample.decode(encoding, "replace")


def _sound_characters(sample: bytes, encoding: str) -> int:
    """How many characters beyond ASCII the encoding finds, or 0 if too many of them are unlikely."""
    found = re.sub("[\0-\x7f]+", "", _loosely(sample, encoding))
    share = _everyday_share(found)
    return round(share * len(found)) if share >= (0.66 if encoding == "utf-8" else 0.9) else 0


def _everyday_share(text: str) -> float:
    """A wrong encoding gives characters at random, and most characters are rare ones."""
    return sum(map(_everyday().__contains__, text)) / (len(text) or 1)


@cache
def _everyday() -> frozenset[str]:
    """Alphabets, punctuation and emoji, and the syllables and ideographs that national standards list as common."""
    spans = [(0x20, 0x7F), (0xA0, 0x250), (0x300, 0xE80), (0x1100, 0x1200), (0x1E00, 0x1F00)]  # alphabets
    spans += [(0x2010, 0x2030), (0x20A9, 0x20AD), (0x2600, 0x27C0), (0x1F300, 0x1FB00)]  # signs and emoji
    spans += [(0x3000, 0x3100), (0x3131, 0x3164), (0xFF01, 0xFFA0)]  # kana, jamo and wide forms
    characters = {chr(code) for span in spans for code in range(*span)} | set("\t\n\r")
    rows = {"euc_kr": (0xB0, 0xC9), "gb2312": (0xB0, 0xD8), "euc_jp": (0xB0, 0xD0), "big5": (0xA4, 0xC7)}
    for encoding, leads in rows.items():
        pairs = (bytes([lead, trail]) for lead in range(*leads) for trail in range(0x40, 0xFF))
        characters.update(pair.decode(encoding, "ignore") for pair in pairs)
    return frozenset(characters)
