"""Where SentencePiece encodes otherwise than a `tokenizers.Tokenizer` can."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from numpy import float32

from tokviz.encoding.models.bpe import Bpe
from tokviz.encoding.models.model import Model
from tokviz.encoding.models.unigram import Unigram
from tokviz.encoding.splitting import Split, Splitter, Word, check_text
from tokviz.errors import TokvizError

NORMAL, CONTROL, USER_DEFINED = 1, 3, 4  # only the first and the last are ever found in a text


@dataclass(frozen=True, eq=False)
class RoundingUnigram(Unigram):
    """It adds scores in single precision. So the rounding chooses between two splits that have the same sum."""

    def summed(self, total: float, score: float) -> float:
        return float(float32(total + score))


def parsed(data: bytes) -> tuple[Any, Any]:
    """A .model file as sentencepiece's processor, and as its pieces and settings."""
    try:
        from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
    except Exception as error:  # each release needs a protobuf as new as itself, and does not tell pip
        raise TokvizError(
            "This sentencepiece needs a newer protobuf. Run: pip install --upgrade protobuf"
        ) from error
    try:
        proto = sentencepiece_model_pb2.ModelProto.FromString(data)  # type: ignore[attr-defined]
        return SentencePieceProcessor(model_proto=data), proto
    except Exception as error:
        raise TokvizError("The file is a damaged SentencePiece model. Download it again.") from error


def exact_model(model: Model, processor: Any, proto: Any) -> Model:
    scores = {each.piece: each.score for each in proto.pieces if each.type == NORMAL}
    # A character that is a control symbol is unknown in a text, except to the BPE of sentencepiece 0.2.2.
    controls = {each.piece for each in proto.pieces if each.type == CONTROL and len(each.piece) == 1}
    controls = {piece for piece in controls if model.ids[piece] not in processor.encode(piece)}
    model = replace(model, ids={piece: id_ for piece, id_ in model.ids.items() if piece not in controls})
    if isinstance(model, Bpe):
        # Pieces of equal score share a rank, and so the leftmost of their pairs is merged first.
        rank_of = {score: rank for rank, score in enumerate(sorted(set(scores.values()), reverse=True), 1)}
        ranks = {pair: rank_of[scores["".join(pair)]] for pair in model.ranks}
        whole = frozenset(user_symbols(proto))
        return replace(model, ranks=ranks, last_rank=len(rank_of), whole_words=whole)
    assert isinstance(model, Unigram)
    scores |= {piece: 0.1 * (len(piece.encode()) - 1) for piece in user_symbols(proto)}
    return RoundingUnigram(model.notation, model.ids, model.unknown_token, scores, model.longest_token)


def user_symbols(proto: Any) -> list[str]:
    """The longest first."""
    return sorted((each.piece for each in proto.pieces if each.type == USER_DEFINED), key=len, reverse=True)


class NormalizingSplitter(Splitter):
    """SentencePiece's own normalizer. The text is then one word, but for the `symbols`, which stay apart."""

    def __init__(self, processor: Any, symbols: list[str]) -> None:
        self._processor = processor
        self._symbols = re.compile("|".join(map(re.escape, symbols)) or "(?!)")

    def split(self, text: str) -> Split:
        check_text(text)
        normalized, places = self._processor.normalize(text, with_offsets=True)
        gone = set(filter(self._deletes, set(text)))
        deleted = [at for at, character in enumerate(text) if character in gone and not character.isspace()]
        # A character of the result covers the text up to where the next one starts. A last ▁ has no text of its own.
        starts = [min(place, max(places[-1] - 1, 0)) for place in places[: len(normalized)]]
        ends = dict(pairwise(sorted({*starts, max(places[-1], 1)}))) if normalized else {}
        spans = [(at, at + max(len(text[at : ends[at]].rstrip("".join(gone))), 1)) for at in starts]
        cuts = {
            0,
            len(normalized),
            *(at for found in self._symbols.finditer(normalized) for at in found.span()),
        }
        return Split([Word(normalized[a:b], spans[a:b]) for a, b in pairwise(sorted(cuts))], deleted)

    def _deletes(self, character: str) -> bool:
        return bool(self._processor.normalize(f"a{character}a") == self._processor.normalize("aa"))
