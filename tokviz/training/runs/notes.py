"""What would surprise the user about a run, each with the setting that would change it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tokviz import limits
from tokviz.training.merging.stopping import Stop
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.wording import counted, shortened

if TYPE_CHECKING:
    from tokviz.corpus.corpus import Corpus
    from tokviz.training.runs.run import Run

SYLLABLE = re.compile("[가-힣]")
IDEOGRAPH = re.compile("[\u3400-\u4dbf\u4e00-\u9fff]")
WHOLE_SYLLABLES: dict[str, tuple[str, object]] = {
    "wordpiece": ("strip_accents", False),
    "byte": ("unicode_normalizer", "nfc"),
    "char": ("unicode_normalizer", "nfc"),
}


@dataclass(frozen=True)
class Note:
    text: str
    remedy: tuple[str, object] | None = None  # an argument of `train`, and the value to give it

    def __str__(self) -> str:
        return f"{self.text} Try {self.remedy[0]}={self.remedy[1]!r}." if self.remedy else self.text


def surprises(run: Run, corpus: Corpus) -> Iterator[Note]:
    yield from _size(run)
    yield from _dropped(run)
    yield from _missing_bytes(run)
    yield from _hangul(run, corpus)
    yield from _ideographs(run)
    yield from _unknown_token(run)


def _size(run: Run) -> Iterator[Note]:
    if run.stop is Stop.BASE_TOO_LARGE:
        base = run.base_size
        yield Note(
            f"Nothing was learned: the special tokens and the alphabet alone take {base:,} entries, "
            f"and the vocabulary may have {run.settings.vocab_size:,}. Merges begin at {base + 1:,}.",
            ("vocab_size", min(base + (1000 if base > 500 else 100), limits.VOCABULARY_ENTRIES)),
        )
    if run.stop is Stop.TOO_RARE:
        yield Note(run.stop_reason, ("min_frequency", 1))


def _dropped(run: Run) -> Iterator[Note]:
    if run.settings.limit_alphabet is None:
        return
    if dropped := sorted(set("".join(run.words)).difference(run.tokens[: run.base_size])):
        yield Note(
            f"The alphabet limit dropped {counted(len(dropped), 'character')} from the words, "
            f"so that their neighbours count as adjacent: {shortened(' '.join(filter(str.isprintable, dropped)), 40)}",
            ("limit_alphabet", None),
        )


def _missing_bytes(run: Run) -> Iterator[Note]:
    missing = BYTE_OF_SYMBOL.keys() - run.tokens[: run.base_size] if run.pipeline.notation.byte_level else ()
    if missing and run.settings.limit_alphabet is None:
        yield Note(
            f"The alphabet lacks {len(missing)} of the 256 bytes, so text that needs them cannot be encoded.",
            ("initial_alphabet", None),
        )


def _hangul(run: Run, corpus: Corpus) -> Iterator[Note]:
    normalizer = run.pipeline.untrained().normalizer
    decomposes = normalizer is not None and normalizer.normalize_str("한") == "\u1112\u1161\u11ab"
    if decomposes and any(map(SYLLABLE.search, corpus.texts)):
        yield Note(
            "The normalizer splits Hangul syllables into jamo (한 into ㅎ ㅏ ㄴ). "
            "Decoding does not rejoin them.",
            WHOLE_SYLLABLES.get(run.settings.kind),
        )


def _ideographs(run: Run) -> Iterator[Note]:
    normalizer = run.pipeline.untrained().normalizer
    if normalizer is None or normalizer.normalize_str("中") != " 中 ":
        return
    alone = sum(count for word, count in run.words.items() if len(word) == 1 and IDEOGRAPH.match(word))
    if alone * 5 > sum(run.words.values()):  # a few, as in Korean headlines, surprise nobody
        text = "BERT's normalizer makes each Chinese character a word of its own, so none of them can merge."
        if run.settings.kind == "wordpiece":
            yield Note(text, ("handle_chinese_chars", False))
        else:
            text += " This kind has no switch for that; handle_chinese_chars is WordPiece's."
            yield Note(text, ("kind", "sentencepiece"))


def _unknown_token(run: Run) -> Iterator[Note]:
    unknown, specials = run.pipeline.spec["model"]["unk_token"], run.settings.special_tokens
    if unknown is not None and unknown not in specials:
        yield Note(
            f"{unknown} is not among the special tokens, so encoding a word that cannot be spelled will fail.",
            ("special_tokens", [*specials, unknown]),
        )
