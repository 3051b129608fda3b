"""What every language model does with a text. Each kind only has to give probabilities for ids."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from tokviz.corpus.corpus import from_texts
from tokviz.corpus.sources import CorpusLike, as_corpus
from tokviz.encoding.encoder import Encoder
from tokviz.encoding.splitting import check_text
from tokviz.errors import TokvizError
from tokviz.models.kneser_ney import Floats, Ids
from tokviz.models.results import Guesses, Reading, token_frame
from tokviz.training.arguments import switch, whole_number
from tokviz.wording import N_

if TYPE_CHECKING:
    import pandas as pd

HAS_UNKNOWNS = N_(
    "Some of the text became unknown tokens, which are easy to guess. So there are no bits per byte."
)
CHANGES_TEXT = N_(
    "The tokens do not decode to the same text, so a part of it was lost. So there are no bits per byte."
)


class LanguageModel(ABC):
    """Made by `tokviz.language_model`."""

    name: str
    encoder: Encoder
    indicator: str  # a sentence on what `untrained` ranks by

    @abstractmethod
    def after(self, ids: list[int]) -> Floats:
        """The probability of each id of the vocabulary."""

    @abstractmethod
    def bits_of(self, texts: list[list[int]]) -> Floats:
        """Of each id, end to end. Each text starts afresh."""

    @abstractmethod
    def indicators(self) -> Floats:
        """For each id. The lower it is, the less the token seems to have been trained."""

    def prompt_ids(self, prompt: str) -> list[int]:
        return self.encoder.ids([prompt])[0]

    def next(self, prompt: str, top: int | None = 10, heal: bool = False) -> Guesses:
        """The likeliest tokens after a prompt.

        Args:
            prompt: It may be empty.
            top: How many. None gives all.
            heal: Take back the prompt's last token, and allow only the tokens that start with its text.
        """
        check_text(prompt)
        ids, most = self.prompt_ids(prompt), None if top is None else whole_number("top", top, least=1)
        # An unknown token has no text to start with.
        can_heal = prompt and ids and ids[-1] != self.encoder.unknown_id
        taken_back = ids.pop() if switch("heal", heal) and can_heal else None
        probabilities = self.after(ids)
        allowed = np.arange(len(probabilities)) if taken_back is None else self._starting_with(taken_back)
        probabilities = probabilities[allowed] / probabilities[allowed].sum()
        least = np.sort(probabilities)[-most:][0] if most else 0
        near_the_top = np.flatnonzero(probabilities >= least)
        best = near_the_top[np.argsort(-probabilities[near_the_top], kind="stable")][:most]
        return Guesses(prompt, ids, taken_back, allowed[best], probabilities[best], self.encoder)

    def _starting_with(self, id_: int) -> Ids:
        model = self.encoder.model
        start = str(self.encoder.library.id_to_token(id_)).removesuffix(model.notation.suffix)
        return np.unique([id_, *(each for token, each in model.ids.items() if token.startswith(start))])

    def read(self, texts: CorpusLike, *, smaller: bool = False) -> Reading:
        """Score every token of a text, or of several. With `smaller`, in tokens of one character or one byte."""
        if isinstance(texts, str) and not texts.strip():
            raise TokvizError("This text has no tokens. Give another text.")
        listed = from_texts([texts]).texts if isinstance(texts, str) else as_corpus(texts).texts
        ids = self.encoder.ids(listed)
        if not any(ids):
            raise TokvizError("This text has no tokens. Give another text.")
        loss = loss_of(self.encoder, listed, ids)
        if switch("smaller", smaller):
            ids = [[part for id_ in each for part in self._symbols_of(id_)] for each in ids]
        flat = np.fromiter(chain.from_iterable(ids), np.int64)
        return Reading(
            flat, self.bits_of(ids), sum(len(text.encode()) for text in listed), loss, self.encoder
        )

    def _symbols_of(self, id_: int) -> list[int]:
        """A special token, or one that the alphabet cannot spell, stays whole."""
        token, model = str(self.encoder.library.id_to_token(id_)), self.encoder.model
        notation = model.notation
        if token in self.encoder.added or (notation.byte_fallback and notation.as_bytes(token)):
            return [id_]
        is_first = not (notation.prefix and token.startswith(notation.prefix))
        is_last = token.endswith(notation.suffix)
        bare = notation.bare(token)
        symbols = [
            notation.marked(symbol, first=is_first and at == 0, last=is_last and at == len(bare) - 1)
            for at, symbol in enumerate(bare)
        ]
        return (
            [model.ids[each] for each in symbols]
            if symbols and all(each in model.ids for each in symbols)
            else [id_]
        )

    def untrained(self, top: int | None = 50) -> pd.DataFrame:
        """The tokens that seem least trained. `indicator` says what the column of that name is."""
        values = self.indicators()
        known = np.array(sorted({*self.encoder.model.ids.values(), *self.encoder.added.values()}))
        order = known[np.argsort(values[known], kind="stable")]
        order = order[np.isfinite(values[order])][
            : None if top is None else whole_number("top", top, least=1)
        ]
        return token_frame(self.encoder, order, indicator=values[order])

    def __repr__(self) -> str:
        return f"<Language model: {self.name}>"


def loss_of(encoder: Encoder, texts: list[str], ids: list[list[int]]) -> str:
    """Why these ids are not the whole of the texts. Empty if they are."""
    if encoder.library.decode_batch(ids, skip_special_tokens=False) == texts:
        return ""
    return HAS_UNKNOWNS if any(encoder.unknown_id in each for each in ids) else CHANGES_TEXT
