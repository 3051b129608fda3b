"""What would surprise the user about a run, each with the setting that would change it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tokviz import limits
from tokviz.training.merging.stopping import Stop
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.training.specials import first_undeclared, first_written
from tokviz.wording import _, counted, joined, shortened

if TYPE_CHECKING:
    from tokviz.training.runs.run import Run

SYLLABLE = re.compile("[가-힣]")
IDEOGRAPH = re.compile("[\u3400-\u4dbf\u4e00-\u9fff]")
WHOLE_SYLLABLES: dict[str, tuple[str, object]] = {
    "wordpiece": ("strip_accents", False),
    "byte": ("unicode_normalizer", "nfc"),
    "char": ("unicode_normalizer", "nfc"),
}
ADMIT_RARE_PAIRS = ("min_frequency", 1)


@dataclass(frozen=True)
class Note:
    text: str  # a `Message`
    remedy: tuple[str, object] | None = None  # an argument of `train`, and the value to give it

    @property
    def is_stop_reason(self) -> bool:
        """Whether it repeats `Run.stop_reason`. The remedy tells, since a saved run keeps that too."""
        return self.remedy == ADMIT_RARE_PAIRS

    def __str__(self) -> str:
        advice = self.remedy and _("Try {argument}={value!r}.", argument=self.remedy[0], value=self.remedy[1])
        return str(joined([self.text, advice]))


def surprises(run: Run, written: str) -> Iterator[Note]:
    """`written` holds every chunk of the corpus."""
    yield from _size(run)
    if run.pipeline.is_pretrained:
        yield from _extension(run)
        return
    yield from _written_specials(run, written)
    yield from _dropped(run)
    yield from _missing_bytes(run)
    yield from _hangul(run, written)
    yield from _ideographs(run)
    yield from _unknown_token(run)


def _size(run: Run) -> Iterator[Note]:
    if run.stop is Stop.BASE_TOO_LARGE:
        base = run.base_size
        yield Note(
            _(
                "Nothing was learned: the vocabulary has {base:,} entries before any merge, and it may have "
                "{vocab_size:,}. The first merge needs a size of {first:,}.",
                base=base,
                vocab_size=run.settings.vocab_size,
                first=base + 1,
            ),
            ("vocab_size", min(base + (1000 if base > 500 else 100), limits.VOCABULARY_ENTRIES)),
        )
    if run.stop is Stop.TOO_RARE:
        yield Note(run.stop.sentence(run.settings, len(run.steps)), ADMIT_RARE_PAIRS)


def _extension(run: Run) -> Iterator[Note]:
    characters = run.base_size - run.pipeline.given_size
    added = _(
        "Before any merge, the characters that it spelled in bytes became tokens: {characters}.",
        characters=counted(characters, "character"),
    )
    training = _(
        "A model knows nothing of the new tokens. Give it embeddings for them, and train it further."
    )
    yield Note(joined([added if characters else "", training]))


def _written_specials(run: Run, written: str) -> Iterator[Note]:
    if not run.settings.split_special and (token := first_written([written], run.settings.special_tokens)):
        text = _(
            "The corpus contains the special token {token}. Training took it as ordinary text.", token=token
        )
        yield Note(text, ("split_special", True))
    if token := first_undeclared(written, specials := run.settings.special_tokens):
        text = _(
            "The corpus contains {token}, which looks like a special token but is not among this tokenizer's. Training "
            "took it as ordinary text, as it does until it is a special token and split_special is on.",
            token=token,
        )
        yield Note(text, ("special_tokens", [*specials, token]))


def _dropped(run: Run) -> Iterator[Note]:
    if run.settings.limit_alphabet is None:
        return
    if dropped := sorted(set("".join(run.words)).difference(run.tokens[: run.base_size])):
        shown = shortened(" ".join(filter(str.isprintable, dropped)), 40)
        yield Note(
            _(
                "The alphabet limit dropped {characters} from the words, so that their neighbours count as "
                "adjacent: {shown}",
                characters=counted(len(dropped), "character"),
                shown=shown,
            ),
            ("limit_alphabet", None),
        )


def _missing_bytes(run: Run) -> Iterator[Note]:
    missing = BYTE_OF_SYMBOL.keys() - run.tokens[: run.base_size] if run.pipeline.notation.byte_level else ()
    if missing and run.settings.limit_alphabet is None:
        yield Note(
            _(
                "The alphabet lacks {n} of the 256 bytes, so text that needs them cannot be encoded.",
                n=len(missing),
            ),
            ("initial_alphabet", None),
        )


def _hangul(run: Run, written: str) -> Iterator[Note]:
    normalizer = run.pipeline.untrained().normalizer
    decomposes = normalizer is not None and normalizer.normalize_str("한") == "\u1112\u1161\u11ab"
    if decomposes and SYLLABLE.search(written):
        yield Note(
            _(
                "The normalizer splits Hangul syllables into jamo (한 into ㅎ ㅏ ㄴ). "
                "Decoding does not rejoin them."
            ),
            WHOLE_SYLLABLES.get(run.settings.kind),
        )


def _ideographs(run: Run) -> Iterator[Note]:
    normalizer = run.pipeline.untrained().normalizer
    if normalizer is None or normalizer.normalize_str("中") != " 中 ":
        return
    symbols, walls, counts = run.spelling.symbols, run.spelling.walls, run.spelling.counts
    ideographs = [id_ for id_, token in enumerate(run.tokens[: run.base_size]) if IDEOGRAPH.match(token)]
    alone = counts[np.isin(symbols[walls[:-1] + 1], ideographs)].sum()
    if alone * 5 > counts.sum():  # a few, as in Korean headlines, surprise nobody
        text = _(
            "BERT's normalizer makes each Chinese character a word of its own, so none of them can merge."
        )
        if run.settings.kind == "wordpiece":
            yield Note(text, ("handle_chinese_chars", False))
        else:
            no_switch = _("This kind cannot turn that off: only WordPiece has handle_chinese_chars.")
            yield Note(joined([text, no_switch]), ("kind", "sentencepiece"))


def _unknown_token(run: Run) -> Iterator[Note]:
    unknown, specials = run.pipeline.spec["model"]["unk_token"], run.settings.special_tokens
    if unknown is not None and unknown not in specials:
        yield Note(
            _(
                "{unknown} is not among the special tokens, so encoding a word that cannot be spelled will fail.",
                unknown=unknown,
            ),
            ("special_tokens", [*specials, unknown]),
        )
