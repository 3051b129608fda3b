"""Word counts as people type them: `low 5`, `low: 5`, `5 low`, `("low", 5)`, by line or with commas."""

import re
from collections import Counter

from tokviz.corpus.corpus import Corpus, from_counts
from tokviz.corpus.reading.formats.plain import split_text
from tokviz.errors import TokvizError
from tokviz.wording import N_, listed

COUNT = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
END = r"\s*+\)?\s*+(?:[,;]\s*+|$)"
WORD = r"(?P<word>\S{1,1000}?)"
ENTRIES = [
    re.compile(rf"""\(?["'“‘]{WORD}["'”’]\s*+[:,]?\s*+{COUNT}{END}"""),
    re.compile(rf"{WORD}(?:\s*+[:=,×]\s*+|\s++x?){COUNT}{END}"),
    re.compile(rf"{COUNT}(?:\s*+[x×:,])?\s++{WORD}\s*+(?:[,;]\s++|$)"),
]


def read_counts(text: str) -> Corpus:
    counts: Counter[str] = Counter()
    for number, line in enumerate(split_text(_without_braces(text), "line"), 1):
        line, at = line.strip(), 0
        while at < len(line):
            entry = next(filter(None, (pattern.match(line, at) for pattern in ENTRIES)), None)
            if entry is None:
                raise TokvizError(
                    "Line {number} has {text}, which is not a word and its count. "
                    "Write one word and a whole number on each line, as in: low 5",
                    number=number,
                    text=listed([line[at:]]),
                )
            counts[entry["word"]] += int(entry["count"].replace(",", ""))
            at = entry.end()
    return from_counts(counts, N_("Your word counts"))


def _without_braces(text: str) -> str:
    """The inside of a pasted Python dictionary or list; any other text as it is."""
    whole = re.fullmatch(r"[\[{](.*)[\]}]", text.strip(), re.DOTALL)
    return whole[1] if whole else text
