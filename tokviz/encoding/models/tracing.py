"""One word through whichever model a tokenizer has."""

from dataclasses import dataclass

from tokviz.encoding.models.bpe import BpeTrace, trace_bpe
from tokviz.encoding.models.model import Model, Part
from tokviz.encoding.models.unigram import UnigramTrace, trace_unigram
from tokviz.encoding.models.wordpiece import WordPieceTrace, trace_wordpiece


@dataclass(frozen=True)
class LookUp:
    """WordLevel does not cut: it has the word or it has not."""

    parts: list[Part]


Trace = BpeTrace | WordPieceTrace | UnigramTrace | LookUp


def trace(word: str, model: Model) -> Trace:
    if model.type == "BPE":
        return trace_bpe(word, model)
    if model.type == "WordPiece":
        return trace_wordpiece(word, model)
    if model.type == "Unigram":
        return trace_unigram(word, model)
    return LookUp([Part(word, 0, len(word), not model.knows(word))])
