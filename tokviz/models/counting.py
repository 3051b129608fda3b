"""The counting model, on the tokens of a corpus."""

from itertools import chain

import numpy as np

from tokviz.corpus.corpus import Corpus
from tokviz.encoding.encoder import Encoder
from tokviz.errors import TokvizError
from tokviz.models.kneser_ney import Floats, Ids, KneserNey, sums, windows_of
from tokviz.models.model import LanguageModel
from tokviz.wording import N_

CONTEXT = 2
LONGEST_CONTEXT = 8
TEXTS_AT_ONCE = 2000  # the library's result takes many times the memory of its ids
COUNTING_MODEL = N_("The counting model")


class CountingModel(LanguageModel):
    name = COUNTING_MODEL
    indicator = N_(
        "The number is how often the token occurs in the model's corpus. The model has learned nothing about a "
        "token that never occurs."
    )

    def __init__(self, encoder: Encoder, corpus: Corpus, context: int = CONTEXT) -> None:
        self.encoder, self.context = encoder, context
        self._size = encoder.id_limit
        ids, lengths = _encoded(corpus.texts, encoder)
        if not len(ids):
            raise TokvizError(
                "This tokenizer makes no tokens of {name}. Use another corpus.", name=corpus.name
            )
        weights = np.repeat(np.array(corpus.weights, float), lengths)
        self._uses = sums(ids, weights, self._size)
        self._counts = KneserNey(windows_of(ids, lengths, context, self._size), weights, self._size)

    def after(self, ids: list[int]) -> Floats:
        history = [*[self._size] * self.context, *ids][len(ids) :]
        windows = np.column_stack([np.tile(history, (self._size, 1)), np.arange(self._size)])
        return self._counts.probabilities(windows.astype(np.int64))

    def bits_of(self, texts: list[list[int]]) -> Floats:
        return -np.log2(self._counts.probabilities(windows_of(*end_to_end(texts), self.context, self._size)))

    def indicators(self) -> Floats:
        """A symbol of the alphabet was not learned, and is left out."""
        uses = self._uses.copy()
        for token, id_ in self.encoder.model.ids.items():
            if self.encoder.model.keeps_merges and not self.encoder.model.origin(token):
                uses[id_] = np.inf
        return uses


def _encoded(texts: list[str], encoder: Encoder) -> tuple[Ids, Ids]:
    batches = [texts[at : at + TEXTS_AT_ONCE] for at in range(0, len(texts), TEXTS_AT_ONCE)]
    ids, lengths = zip(*(end_to_end(encoder.ids(batch)) for batch in batches), strict=True)
    return np.concatenate(ids), np.concatenate(lengths)


def end_to_end(texts: list[list[int]]) -> tuple[Ids, Ids]:
    """The ids, and the length of each text."""
    return np.fromiter(chain.from_iterable(texts), np.int64), np.fromiter(map(len, texts), np.int64)
