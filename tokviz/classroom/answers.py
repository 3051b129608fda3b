"""Merges as people type them (`e s`, `e+s`, `(e, s) -> es`) or as a program's merges.txt lists them."""

import re
import unicodedata

from tokviz.corpus.formats.plain import split_text
from tokviz.errors import TokvizError
from tokviz.training.vocabulary import Vocabulary
from tokviz.wording import listed

Pair = tuple[str, str]

TOKEN = r"""(?:["'“‘](\S+?)["'”’]|((?:(?!-+>)[^\s,;+()\[\]=→])++))"""
ENTRY = re.compile(
    rf"""[\s,;\[]*+ (?:(?:step|merge)?\s*\d+[.):]\s*+)?       # 1.
    [(\[]?\s*+ {TOKEN} (?:\s*+[+,]\s*+|\s++) {TOKEN} \s*+[)\]]?  # (e, s)
    (?:\s*+(?:-+>|=>|[=→])\s*+ {TOKEN})?                       # -> es
    (?:\s*+\(\d[\d./]*\))? [\s,;\]]*+                          # (9), its count""",
    re.VERBOSE | re.IGNORECASE,
)


def read_merges(text: str, vocabulary: Vocabulary) -> list[Pair]:
    """`vocabulary` is the base, and grows with the answer. It tells a token such as `+` from a plus sign."""
    merges = []
    for number, line in enumerate(split_text(text, "line"), 1):
        if not line.strip() or (number == 1 and line.startswith("#version")):
            continue
        cells = line.split(" ")
        is_listing = len(cells) == 2 or (len(cells) == 3 and cells[2].isdigit())
        is_known = is_listing and all(cell in vocabulary.ids for cell in cells[:2])
        pairs = None if is_known else _typed(line)
        if pairs is None and not is_listing:
            raise TokvizError(
                f"Line {number:,} has {listed([line])}, which is no merge. "
                "Write each as its two tokens, as in: e + s, es + t"
            )
        for left, right in pairs or [(cells[0], cells[1])]:
            merges.append((_known(left, vocabulary), _known(right, vocabulary)))
            vocabulary.add_merge(*merges[-1])
    return merges


def read_tokens(text: str) -> list[str]:
    """A word's tokens, with spaces, commas, bars or plus signs between them."""
    return re.findall(r"""[^\s,;|+/·'"“”‘’\[\]()-]+""", unicodedata.normalize("NFC", text).lower())


def _typed(line: str) -> list[Pair] | None:
    # Are these the merges' results, or their parts? Nobody can tell.
    if re.fullmatch(r"\s*\w+(\s*,\s*\w+){3,}[\s,.]*", line):
        return None
    pairs, at = [], 0
    while at < len(line):
        if not (entry := ENTRY.match(line[at : at + 1000])):
            return None
        pairs.append((entry[1] or entry[2], entry[3] or entry[4]))
        at += entry.end()
    return pairs


def _known(token: str, vocabulary: Vocabulary) -> str:
    """Phones put capitals and full stops where none were meant, and Macs take Hangul apart."""
    tidied = unicodedata.normalize("NFC", token).lower().rstrip(".")
    return tidied if token not in vocabulary.ids and tidied in vocabulary.ids else token
