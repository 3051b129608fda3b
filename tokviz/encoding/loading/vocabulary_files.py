"""vocab.txt, or vocab.json with merges.txt. They record no pipeline, so it is guessed from how tokens are written."""

import re
from collections.abc import Collection

from tokenizers import Tokenizer, decoders

from tokviz.encoding.loading.model_folder import transformers
from tokviz.encoding.origin import Origin
from tokviz.errors import TokvizError
from tokviz.training.merging.settings import settings_for
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.training.pipeline.checks import check_id
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.pipeline.pipeline import Spec
from tokviz.wording import _

USUAL_SPECIALS = (
    *KINDS["wordpiece"].special_tokens,
    *("<unk>", "<s>", "</s>", "<pad>", "<mask>", "<|startoftext|>", "<|endoftext|>"),
)


def from_wordpiece(lines: str, options: Spec) -> tuple[Tokenizer, Origin]:
    """`options` are those of a tokenizer_config.json that names no class."""
    vocab = {line.rstrip(): index for index, line in enumerate(lines.removesuffix("\n").split("\n"))}
    if "[UNK]" not in vocab:
        raise TokvizError(
            "The file has no line [UNK], so it is not a WordPiece vocabulary. Give a vocab.txt, or "
            "SentencePiece's .model."
        )
    text = "".join(token for token in vocab if not re.fullmatch(r"[\[<].*[\]>]", token))
    # Lowercasing leaves no capitals. Removing accents leaves no whole syllables, but jamo.
    lowercase = options.get("do_lower_case", not re.search("[A-Z]", text))
    strips = bool(lowercase or re.search("[\u1100-\u11ff]", text)) and not re.search("[가-힣à-å]", text)
    return _assembled("wordpiece", vocab, [], lowercase=lowercase, strip_accents=strips)


def from_bpe(vocab: dict[str, int], lines: str, options: Spec) -> tuple[Tokenizer, Origin]:
    check_id(max(vocab.values()))
    merges = _merges(vocab, lines.split("\n"))
    has_bytes = len(BYTE_OF_SYMBOL.keys() & vocab.keys()) > 200 and "Ġ" in vocab and "▁" not in vocab
    if has_bytes and "a</w>" in vocab:
        with transformers() as library:
            clip = library.CLIPTokenizer(vocab, merges).backend_tokenizer
        clip.decoder = decoders.Sequence(
            [decoders.ByteLevel(), decoders.Replace("</w>", " "), decoders.Strip(right=1)]
        )
        return clip, _guessed("CLIP")
    if has_bytes:
        return _assembled("byte", vocab, merges, add_prefix_space=bool(options.get("add_prefix_space")))
    if any(token.endswith("</w>") for token in vocab):
        return _assembled("char", vocab, merges)
    return _assembled("sentencepiece" if "▁" in vocab else "plain", vocab, merges)


def _merges(vocab: Collection[str], lines: list[str]) -> list[tuple[str, str]]:
    merges = []
    for number, line in enumerate(lines, 1):
        if line and not (number == 1 and line.startswith("#version")):
            left, _space, right = line.partition(" ")
            if left not in vocab or right not in vocab or left + right not in vocab:
                raise TokvizError(
                    "Line {number:,} of merges.txt is not a merge of this vocabulary. Give the files of one tokenizer.",
                    number=number,
                )
            merges.append((left, right))
    return merges


def _assembled(
    kind: str, vocab: dict[str, int], merges: list[tuple[str, str]], **options: bool
) -> tuple[Tokenizer, Origin]:
    specials = [token for token in USUAL_SPECIALS if token in vocab]
    pipeline = settings_for(kind, special_tokens=specials, **options).pipeline
    return pipeline.trained(vocab, merges, specials), _guessed(KINDS[kind].title)


def _guessed(kind: str) -> Origin:
    note = _(
        "A file such as vocab.txt or merges.txt does not record how a text is normalized and split, so tokviz guessed "
        "the pipeline of {kind}. To be sure of the tokens, use the model's whole folder or a tokenizer.json.",
        kind=kind,
    )
    return Origin(notes=(note,))
