"""How WordLevel encodes a word: it does not cut. It has the word or it has not."""

from typing import Self

from tokviz.encoding.models.model import Model, Part, Trace
from tokviz.training.pipeline.pipeline import Spec
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.wording import N_, Message


class WordLevel(Model):
    name = "WordLevel"

    @classmethod
    def read(cls, spec: Spec, notation: Notation) -> Self:
        return cls(notation, spec["vocab"], spec["unk_token"])

    def trace(self, word: str) -> Trace:
        return Trace([Part(word, 0, len(word), unknown=word not in self.ids)])

    def why_unknown(self, word: str, part: Part) -> tuple[Message, list[int]]:
        return N_("a word that it does not have"), []
