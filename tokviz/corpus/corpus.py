"""A corpus: the texts to train on, checked once so that nothing later has to."""

import hashlib
import random
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, pairwise, repeat
from numbers import Integral

from tokviz import limits
from tokviz.display import Drawn
from tokviz.errors import TokvizError
from tokviz.wording import N_, Message, _, counted, file_size, listed, ngettext

STRETCHES = 200  # a random part has at least about so many
SURROGATE = re.compile("[\ud800-\udfff]")
ODDITIES = {
    "\u1161-\u1175": N_("decomposed Hangul, which looks like syllables but is stored as jamo"),
    "\u0300-\u0328\u3099\u309a": N_(
        "an accent stored apart from its letter, so that they are two characters"
    ),
    "\xa0": N_("a no-break space, which some kinds do not treat as a space"),
    "\0": N_("a NUL character"),
    "\ufeff": N_("an invisible byte-order mark, as where two files were joined"),
    "\ufffd": N_("U+FFFD, which replaces a character that was lost earlier"),
}
AWKWARD = re.compile(f"[{''.join(ODDITIES)}]")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Drawn):
    """Texts, and `notes` on what was guessed or left out in reading them."""

    texts: list[str]
    notes: list[str] = field(default_factory=list)
    name: str = N_("corpus")
    counts: list[int] | None = None  # how often each text occurs, if not once

    # How a file was read: each is None where it does not apply.
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    column: str | None = None
    sources: list[str] | None = None  # the file that each text came from

    def __post_init__(self) -> None:
        texts = self.texts
        if not isinstance(texts, list) or not all(map(isinstance, texts, repeat(str))):
            raise TokvizError(
                "A Corpus is made from a list of strings. Pass anything else directly to train."
            )
        if self.counts is not None and len(self.counts) != len(texts):
            raise TokvizError("A Corpus needs one count for each text. Pass a mapping directly to train.")
        if not any(map(str.strip, texts)):
            raise TokvizError(no_text_in(self.name))
        if max(map(len, texts)) > limits.UNBROKEN_CHARACTERS:
            _check_breaks(texts)
        try:
            deque(_in_utf8(texts), 0)
        except UnicodeEncodeError:
            raise TokvizError(
                "Text {number:,} has half of a surrogate pair. Pass the texts directly to train.",
                number=next(number for number, text in enumerate(texts, 1) if SURROGATE.search(text)),
            ) from None

    @property
    def weights(self) -> list[int]:
        """How often each text occurs."""
        return self.counts or [1] * len(self.texts)

    @property
    def source_of_each(self) -> list[str]:
        """Its own name stands in, if no files are known or a program has since changed the number of texts."""
        if self.sources and len(self.sources) == len(self.texts):
            return self.sources
        return [str(self.name)] * len(self.texts)

    def word_counts(self) -> Counter[str]:
        """A word is what whitespace separates."""
        if self.counts is None:
            return Counter(chain.from_iterable(map(str.split, self.texts)))
        words: Counter[str] = Counter()
        for text, count in zip(self.texts, self.counts, strict=True):
            words.update({word: n * count for word, n in Counter(text.split()).items()})
        return words

    @cached_property
    def characters(self) -> int:
        return sum(map(len, self.texts))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for corpora that train alike."""
        digest = hashlib.sha256(repr((self.counts, list(map(len, self.texts)))).encode())
        for block in _in_utf8(self.texts):
            digest.update(block)
        return digest.hexdigest()

    def part(self, size: int, seed: int | None = None) -> "Corpus":
        """The first `size` texts or, with a seed, that many at random, in their original order."""
        total = len(self.texts)
        if size >= total:
            return self
        kept = range(size) if seed is None else sorted(random.Random(seed).sample(range(total), size))
        if seed is None:
            note = _("Took the first {texts} of {total:,}.", texts=counted(size, "text"), total=total)
        else:
            note = ngettext(
                "Took {n:,} random text (seed {seed}) of {total:,}.",
                "Took {n:,} random texts (seed {seed}) of {total:,}.",
                size,
                seed=seed,
                total=total,
            )
        return self._of(kept, [self.texts[at] for at in kept], note)

    def within(self, characters: int) -> "Corpus":
        """All of it or, if that has more than so many characters, a random part of about that size.

        Long texts are cut up first, so that a file which is one text has its share like any other. A few
        sources that chance left out get one text each.
        """
        if self.characters <= characters:
            return self
        longest = max(characters // STRETCHES, 1000)
        stretches = [(at, it) for at, text in enumerate(self.texts) for it in _evenly_cut(text, longest)]
        places = random.Random(0).sample(
            range(len(stretches)), max(len(stretches) * characters // self.characters, 1)
        )
        sources = self.source_of_each
        missing = {sources[at]: place for place, (at, _text) in enumerate(stretches)}
        for place in places:
            missing.pop(sources[stretches[place][0]], None)
        places += islice(missing.values(), STRETCHES // 4)
        kept = [stretches[place] for place in sorted(places)]
        note = _(
            "Took a random part (seed 0): {kept:,} of {total:,} characters.",
            kept=sum(len(text) for _at, text in kept),
            total=self.characters,
        )
        return self._of([at for at, _text in kept], [text for _at, text in kept], note)

    def _of(self, places: Sequence[int], texts: list[str], note: str) -> "Corpus":
        return replace(
            self,
            texts=texts,
            counts=self.counts and [self.counts[at] for at in places],
            sources=self.sources and list(map(self.source_of_each.__getitem__, places)),
            notes=[*self.notes, note],
        )

    def named(self, name: str) -> "Corpus":
        """The same texts, which need no second check."""
        renamed = copy(self)
        object.__setattr__(renamed, "name", name)
        return renamed

    def __repr__(self) -> str:
        sizes = f"{counted(len(self.texts), 'text')}, {counted(self.characters, 'character')}"
        return f"<Corpus {self.name!r}: {sizes}>"


def from_texts(
    texts: Iterable[object],
    name: str = Corpus.name,
    notes: Iterable[str] = (),
    limit: int = limits.CORPUS_BYTES,
) -> Corpus:
    """A corpus of the texts just as they are. Missing values, as a data frame holds them, are left out."""
    kept: list[str] = []
    size = missing = mended = 0
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            if not _is_missing(text):
                raise TokvizError(
                    "Item {number:,} of the corpus is of type {type}, not text. "
                    "Pass strings: decode bytes, and take one field of each record.",
                    number=number,
                    type=type(text).__name__,
                )
            missing += 1
            continue
        try:
            size += len(text.encode())
        except UnicodeEncodeError:
            text = SURROGATE.sub("\ufffd", text)
            size += len(text.encode())
            mended += 1
        if size > limit:
            raise too_large(name, limit)
        kept.append(text)

    notes = list(notes)
    if missing:
        notes.append(ngettext("Left out {n:,} missing value.", "Left out {n:,} missing values.", missing))
    if mended:
        notes.append(_("Half of a surrogate pair became U+FFFD in {texts}.", texts=counted(mended, "text")))
    if odd := [text for text in kept if (not text.isascii() or "\0" in text) and AWKWARD.search(text)]:
        for characters, what in ODDITIES.items():
            if count := sum(map(bool, map(re.compile(f"[{characters}]").search, odd))):
                notes.append(
                    _(
                        "Found in {texts}, and kept unchanged: {what}.",
                        texts=counted(count, "text"),
                        what=what,
                    )
                )
    return Corpus(kept, notes, name)


def from_counts(counts: Mapping[str, int], name: str = N_("the word counts")) -> Corpus:
    """A corpus in which each word occurs as often as `counts` says."""
    for word, count in counts.items():
        if not isinstance(word, str) or not isinstance(count, Integral) or count < 0:
            raise TokvizError(
                "{word} has the count {count}. Map each word to a whole number, as in {{'low': 5, 'lower': 2}}.",
                word=listed([word]),
                count=listed([count]),
            )
    counts = {word: int(count) for word, count in counts.items() if count}
    if sum(len(word) * count for word, count in counts.items()) > limits.WEIGHTED_CHARACTERS:
        raise TokvizError(
            "These counts describe a corpus of more than {limit:,} characters. Make the counts smaller.",
            limit=limits.WEIGHTED_CHARACTERS,
        )
    words = from_texts(counts.keys(), name)
    return Corpus(words.texts, words.notes, name, list(counts.values()))


def no_text_in(name: str) -> Message:
    return _("There is no text in {name}: it is empty or blank. Give it at least one word.", name=name)


def too_large(name: str, limit: int) -> TokvizError:
    return TokvizError(
        "{name} is larger than the limit of {limit}. Use a part of it.", name=name, limit=file_size(limit)
    )


def _evenly_cut(text: str, longest: int) -> list[str]:
    if len(text) <= longest:
        return [text]
    parts = len(text) // longest + 1
    return [text[start:end] for start, end in pairwise(len(text) * at // parts for at in range(parts + 1))]


def _in_utf8(texts: list[str]) -> Iterator[bytes]:
    """Many at a time, which is quicker."""
    return ("".join(texts[at : at + 200]).encode() for at in range(0, len(texts), 200))


def _is_missing(value: object) -> bool:
    return value is None or str(value) in ("nan", "<NA>")


def _check_breaks(texts: list[str]) -> None:
    # The look-behind keeps the search linear: it starts only where a stretch does.
    unbroken = re.compile(rf"(?<!\S)\S{{{limits.UNBROKEN_CHARACTERS + 1}}}")
    long = (text for text in texts if len(text) > limits.UNBROKEN_CHARACTERS)
    if text := next(filter(unbroken.search, long), None):
        raise TokvizError(
            "Text {number:,} has more than {limit:,} characters in a row with no whitespace. Split it "
            "into lines.",
            number=texts.index(text) + 1,
            limit=limits.UNBROKEN_CHARACTERS,
        )
