"""What a corpus holds, before any tokenizer has had its say. A word here is what whitespace separates."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import regex

from tokviz.corpus.corpus import Corpus
from tokviz.wording import N_

COMMONEST = 100
SCRIPTS = (
    *(N_("Latin"), N_("Hangul"), N_("Han"), N_("Hiragana"), N_("Katakana"), N_("Cyrillic"), N_("Greek")),
    *(N_("Arabic"), N_("Hebrew"), N_("Devanagari"), N_("Bengali"), N_("Tamil"), N_("Telugu"), N_("Thai")),
    *(N_("Myanmar"), N_("Khmer"), N_("Ethiopic"), N_("Georgian"), N_("Armenian")),
)
CLASSES = {
    N_("Digits"): r"\p{N}",
    **{script: rf"\p{{Script={script.forms[0]}}}" for script in SCRIPTS},  # Unicode's names are the English
    N_("Emoji"): r"\p{Emoji_Presentation}",
    N_("Punctuation, symbols"): r"[\p{P}\p{S}]",
}


@dataclass(frozen=True)
class Profile:
    texts: int
    duplicates: int  # texts that repeat an earlier one
    words: int
    distinct_words: int
    distinct_characters: int  # other than whitespace
    scripts: dict[str, int]  # how many characters each has, commonest first
    commonest: list[tuple[str, int]]


def profile_of(corpus: Corpus) -> Profile:
    words = corpus.word_counts()

    # Most words share their count with many others, so their characters can be counted together.
    by_count: dict[int, list[str]] = {}
    for word, count in words.items():
        by_count.setdefault(count, []).append(word)
    characters: set[str] = set()
    scripts: Counter[str] = Counter()
    for count, group in by_count.items():
        for character, times in Counter("".join(group)).items():
            characters.add(character)
            scripts[script_of(character)] += count * times
    return Profile(
        texts=len(corpus.texts),
        duplicates=len(corpus.texts) - len(set(corpus.texts)),
        words=words.total(),
        distinct_words=len(words),
        distinct_characters=len(characters),
        scripts=dict(scripts.most_common()),
        commonest=words.most_common(COMMONEST),
    )


@cache
def script_of(character: str) -> str:
    return next((name for name, pattern in CLASSES.items() if regex.match(pattern, character)), N_("Other"))
