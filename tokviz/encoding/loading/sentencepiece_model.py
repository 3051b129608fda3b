"""SentencePiece's .model files: pieces with scores, and the rules that normalize a text."""

import re
from itertools import pairwise
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from tokviz.errors import TokvizError

# Its first piece, and that one's score.
OPENING = re.compile(rb"\n[\x05-\x7f]\n[\x01-\x7f].{1,127}\x15", re.DOTALL)
NORMAL, USER_DEFINED = 1, 4  # the other types of piece are never found in a text
UNIGRAM, BPE = 1, 2
FENCE = "\ufff0"  # unassigned, and never a part of the letter beside it


def from_model(name: str, data: bytes) -> Tokenizer:
    from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

    try:
        unknown = SentencePieceProcessor(model_proto=data).unk_id()
        proto = sentencepiece_model_pb2.ModelProto.FromString(data)  # type: ignore[attr-defined]
    except Exception as error:
        raise TokvizError("{name} is a damaged SentencePiece model. Download it again.", name=name) from error
    trainer = proto.trainer_spec
    if trainer.model_type not in (UNIGRAM, BPE) or not proto.HasField("normalizer_spec"):
        raise TokvizError(
            "{name} is incomplete, or is neither BPE nor Unigram. Give a whole SentencePiece model of those types.",
            name=name,
        )
    pieces = [(each.piece, each.score) for each in proto.pieces]
    normal = {each.piece: each.score for each in proto.pieces if each.type == NORMAL}
    whole = [each.piece for each in proto.pieces if each.type == USER_DEFINED]
    stages: list[pre_tokenizers.PreTokenizer] = (
        [pre_tokenizers.Split(_any_of(whole), "isolated")] if whole else []
    )
    if trainer.model_type == BPE:
        vocab = {piece: id_ for id_, (piece, _score) in enumerate(pieces)}
        options = {"fuse_unk": True, "byte_fallback": trainer.byte_fallback, "ignore_merges": bool(whole)}
        tokenizer = Tokenizer(models.BPE(vocab, _merges(normal), unk_token=pieces[unknown][0], **options))
    else:
        tokenizer = Tokenizer(models.Unigram(pieces, unknown, trainer.byte_fallback))
    if whole or trainer.model_type == UNIGRAM:
        stages += _breaking(
            [each.piece for each in proto.pieces if each.type not in (NORMAL, USER_DEFINED)], normal
        )
    tokenizer.normalizer = _normalizer(proto.normalizer_spec, trainer.treat_whitespace_as_suffix)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(stages) if stages else None
    tokenizer.decoder = _decoder(proto.normalizer_spec, trainer.treat_whitespace_as_suffix)
    return tokenizer


def _merges(scores: dict[str, float]) -> list[tuple[str, str]]:
    """SentencePiece joins the two neighbours whose piece scores highest. So every split of a piece is a merge."""
    splits = [(piece[:at], piece[at:]) for piece in scores for at in range(1, len(piece))]
    merges = [(left, right) for left, right in splits if left in scores and right in scores]
    # Runs of spaces share one score. The longer left part must win, as the leftmost pair does in SentencePiece.
    return sorted(merges, key=lambda pair: (-scores["".join(pair)], -len(pair[0]), -len(pair[1])))


def _breaking(reserved: list[str], normal: dict[str, float]) -> list[pre_tokenizers.PreTokenizer]:
    """Looking up a word or its parts would find <s> in a text. So cut each such piece where no normal piece is cut."""
    joints = {pair for piece in normal for pair in pairwise(piece)}
    cuts = {next((pair for pair in pairwise(piece) if pair not in joints), None) for piece in reserved}
    rules = [f"{_literal(left)}(?={_literal(right)})" for left, right in sorted(filter(None, cuts))]
    return [pre_tokenizers.Split(Regex("|".join(rules)), "merged_with_previous")] if rules else []


def _any_of(pieces: list[str]) -> Regex:
    return Regex("|".join(map(_literal, sorted(pieces, key=len, reverse=True))))


def _literal(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)


def _normalizer(spec: Any, space_is_suffix: bool) -> normalizers.Normalizer:
    stages: list[normalizers.Normalizer] = []
    if spec.precompiled_charsmap:
        # The library loses an accent that follows a changed letter, and does not join jamo. So it gets
        # one character at a time, and NFC does the joining.
        fence, unfence = normalizers.Replace(Regex(r"\Y"), FENCE), normalizers.Replace(FENCE, "")
        rules = normalizers.Precompiled(spec.precompiled_charsmap)
        stages += [fence, rules, unfence, normalizers.NFC()] if "nfkc" in spec.name else [rules]
    if spec.remove_extra_whitespaces:
        stages.append(normalizers.Replace(Regex(r"\A +|[ ▁]+\z|(?<= ) +"), ""))
    if spec.add_dummy_prefix:
        stages.append(
            normalizers.Replace(Regex(r"(?m:(?<=.))\z"), " ") if space_is_suffix else normalizers.Prepend(" ")
        )
    if spec.escape_whitespaces:
        stages.append(normalizers.Replace(" ", "▁"))
    return normalizers.Sequence(stages)


def _decoder(spec: Any, space_is_suffix: bool) -> decoders.Decoder:
    stages = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]
    if spec.add_dummy_prefix:
        stages.append(decoders.Replace(Regex(r" \z" if space_is_suffix else r"\A "), ""))
    return decoders.Sequence(stages)
