"""vocab.txt, or vocab.json with merges.txt. They record no pipeline, so it is guessed from how tokens are written."""

import re
from collections.abc import Collection

from tokenizers import Regex, Tokenizer, decoders, normalizers, pre_tokenizers, processors

from tokviz.encoding.loading.config import Config
from tokviz.errors import TokvizError
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.training.pipeline.checks import check_id
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.settings import settings_for

CLIP_START, CLIP_END = "<|startoftext|>", "<|endoftext|>"
CLIP_PATTERN = r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"
USUAL_SPECIALS = (
    *KINDS["wordpiece"].special_tokens,
    *("<unk>", "<s>", "</s>", "<pad>", "<mask>", CLIP_START, CLIP_END),
)

Guess = tuple[Tokenizer, str]  # and the name of the pipeline that it was given


def from_wordpiece(name: str, lines: list[str], config: Config) -> Guess:
    vocab = {line.rstrip(): index for index, line in enumerate(lines)}
    if "[UNK]" not in vocab:
        raise TokvizError(
            "{name} has no line [UNK], so it is not a WordPiece vocabulary. Give a vocab.txt.", name=name
        )
    added = {entry["content"] for entry in config.values.get("added_tokens_decoder", {}).values()}
    text = "".join(
        token for token in vocab if token not in added and not re.fullmatch(r"[\[<].*[\]>]", token)
    )
    # Lowercasing leaves no capitals. Removing accents leaves no whole syllables, but jamo.
    lowercase = config.values.get("do_lower_case", not re.search("[A-Z]", text))
    strip_accents = config.values.get("strip_accents")
    if strip_accents is None:
        strip_accents = bool(lowercase or re.search("[\u1100-\u11ff]", text)) and not re.search(
            "[가-힣à-å]", text
        )
    chinese = config.values.get("tokenize_chinese_chars", True)
    return _assembled(
        "wordpiece", vocab, [], lowercase=lowercase, strip_accents=strip_accents, handle_chinese_chars=chinese
    )


def from_bpe(vocab: dict[str, int], name: str, lines: list[str], config: Config) -> Guess:
    check_id(max(vocab.values()))
    merges = _merges(vocab, name, lines)
    has_bytes = len(BYTE_OF_SYMBOL.keys() & vocab.keys()) > 200 and "Ġ" in vocab and "▁" not in vocab
    if any(token.endswith("</w>") and (not has_bytes or len(token) == 5) for token in vocab):
        tokenizer, title = _assembled("char", vocab, merges)
        return (_as_clip(tokenizer, vocab), "CLIP") if has_bytes else (tokenizer, title)
    if has_bytes:
        return _assembled("byte", vocab, merges, add_prefix_space=bool(config.values.get("add_prefix_space")))
    return _assembled("sentencepiece" if "▁" in vocab else "plain", vocab, merges)


def _merges(vocab: Collection[str], name: str, lines: list[str]) -> list[tuple[str, str]]:
    merges = []
    for number, line in enumerate(lines, 1):
        if line and not (number == 1 and line.startswith("#version")):
            left, _space, right = line.partition(" ")
            if left not in vocab or right not in vocab or left + right not in vocab:
                raise TokvizError(
                    "Line {number:,} of {name} is not a merge of this vocabulary. Give the files of "
                    "one tokenizer.",
                    number=number,
                    name=name,
                )
            merges.append((left, right))
    return merges


def _assembled(kind: str, vocab: dict[str, int], merges: list[tuple[str, str]], **options: bool) -> Guess:
    specials = [token for token in USUAL_SPECIALS if token in vocab]
    pipeline = settings_for(kind, special_tokens=specials, **options).pipeline
    return pipeline.trained(vocab, merges, specials), KINDS[kind].title


def _as_clip(tokenizer: Tokenizer, vocab: dict[str, int]) -> Tokenizer:
    """It spells words in bytes, drops the spaces between them, and marks their ends."""
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    words = pre_tokenizers.Split(Regex(CLIP_PATTERN), "removed", invert=True)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [words, pre_tokenizers.ByteLevel(False, use_regex=False)]
    )
    ends = [decoders.Replace(Regex(r"</w>\z"), ""), decoders.Replace("</w>", " ")]
    tokenizer.decoder = decoders.Sequence([decoders.ByteLevel(), *ends])
    if CLIP_START in vocab and CLIP_END in vocab:
        end, start = (CLIP_END, vocab[CLIP_END]), (CLIP_START, vocab[CLIP_START])
        tokenizer.post_processor = processors.RobertaProcessing(end, start, False, False)
    return tokenizer
