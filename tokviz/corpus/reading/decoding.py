"""Bytes go in; text and the name of its encoding come out.

Nothing is ever replaced or skipped: a file decodes whole, or the error names the line where it does not.
"""

import codecs
import re

from tokviz.corpus.reading.formats.plain import last_line_number
from tokviz.corpus.reading.signatures import NoTextError
from tokviz.errors import TokvizError
from tokviz.wording import Message, _

ENCODINGS = (
    *("utf-8", "utf-16-le", "utf-16-be"),
    # Each is the largest of its family: CP949 holds EUC-KR, CP932 Shift-JIS, and GB18030 GBK.
    *("cp949", "cp932", "gb18030", "euc_jis_2004", "big5hkscs"),
    *("cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "mac-roman"),
)
# These three accept nearly any bytes, so they would turn damaged UTF-8 into another alphabet.
ONLY_BY_NAME = ("cp1256", "koi8-r", "mac-roman")
GUESSABLE = {*ENCODINGS, "ascii", "utf-8-sig", "utf-16", "utf-32", "utf-32-le", "utf-32-be"} - {*ONLY_BY_NAME}
OLDER = {name for name in ENCODINGS if not name.startswith("utf")}
MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
ASCII_LINES = re.compile(rb"(?m)^([\t\r -~]*\n)(?:[\t\r -~]*+\n)++")  # two or more
BEYOND_ASCII = re.compile(r"[^\0-\x7f]")


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str, list[Message]]:
    """The text, its encoding, and a note if that was a guess."""
    encoding, is_sure = _detect(name, data) if encoding is None else (encoding, True)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = last_line_number(data[: error.start].decode(encoding, "replace"))
        raise TokvizError(
            "Line {line:,} of {name} has bytes that are not {encoding}. "
            "Correct that line, choose another encoding, or save the file again as UTF-8.",
            line=line,
            name=name,
            encoding=encoding.upper(),
        ) from error
    except (LookupError, ValueError, TypeError) as error:
        raise TokvizError(
            "{encoding!r} is not a text encoding. Try 'utf-8', 'utf-16' or 'cp949'.", encoding=encoding
        ) from error
    return text, encoding, [] if is_sure else [_guess_note(text, encoding)]


def _guess_note(text: str, encoding: str) -> Message:
    """It quotes the first place that another encoding would read differently."""
    found = BEYOND_ASCII.search(text) or re.search(r"\S", text)
    at = found.start() if found else 0
    before = re.split(r"[\r\n]", text[max(at - 20, 0) : at])[-1]
    after = re.split(r"[\r\n]", text[at : at + 30])[0]
    return _(
        "Guessed the encoding {encoding}, in which line {line:,} has {words!r}. "
        "If that looks wrong, choose another encoding.",
        encoding=encoding.upper(),
        line=last_line_number(text[:at]),
        words=before + after,
    )


def is_unicode(data: bytes) -> bool:
    """Whether it has a byte-order mark or is mostly UTF-8. chardet knows UTF-8 only when none of it is damaged."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    whole = len(text) - len(text.encode("ascii", "ignore")) - faults
    # By chance, an older encoding has up to two whole characters for each fault.
    return data.startswith(MARKS) or whole > 2 * faults


def _detect(name: str, data: bytes) -> tuple[str, bool]:
    """The encoding, and whether it is certain, as UTF-8 and a byte-order mark are."""
    import chardet  # slow to import

    may_be_older = not data.isascii() and not is_unicode(data)
    found = chardet.detect(
        # It scores only the first 16 kB, where lines of English would outvote the Korean after them.
        ASCII_LINES.sub(rb"\1", data) if may_be_older else data,
        max_bytes=len(data) + 1,
        include_encodings=GUESSABLE if may_be_older else GUESSABLE - OLDER,
        compat_names=False,
        no_match_encoding="utf-8",
    )
    match found["encoding"]:
        # chardet also takes a text that opens with "BM" or "MZ" for a picture or a program, but those hold NULs.
        case None if b"\0" in data:
            raise NoTextError(
                "{name} looks like binary data, not text. If it is text, choose its encoding. If not, use a file "
                "of text, a table or a document.",
                name=name,
            )
        case None | "ascii" | "utf-8" | "utf-8-sig":
            return "utf-8", True
        case "utf-16" | "utf-32" as marked:
            return f"{marked}-{'le' if data[0] == 0xFF else 'be'}", True
        case guess:
            return guess, False
