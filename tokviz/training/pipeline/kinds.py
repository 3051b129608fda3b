"""The kinds of tokenizer. Each only wires up stages of the library, as its class of that name does."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

from tokviz.errors import TokvizError
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.wording import N_

END_OF_WORD = r"(?<=\S)(?=\s|\z)"
UNICODE_FORMS = {
    "nfc": normalizers.NFC,
    "nfd": normalizers.NFD,
    "nfkc": normalizers.NFKC,
    "nfkd": normalizers.NFKD,
}


def wordpiece(
    lowercase: bool = True,
    strip_accents: bool | None = None,
    handle_chinese_chars: bool = True,
    wordpieces_prefix: str = "##",
) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]", continuing_subword_prefix=wordpieces_prefix))
    tokenizer.normalizer = normalizers.BertNormalizer(
        handle_chinese_chars=handle_chinese_chars, strip_accents=strip_accents, lowercase=lowercase
    )
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = decoders.WordPiece(prefix=wordpieces_prefix)
    return tokenizer


def sentencepiece(add_prefix_space: bool = True) -> Tokenizer:
    scheme = "always" if add_prefix_space else "never"
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme=scheme)
    tokenizer.decoder = decoders.Metaspace(prepend_scheme=scheme)
    return tokenizer


def byte(
    lowercase: bool = False,
    unicode_normalizer: str | None = None,
    add_prefix_space: bool = False,
    pattern: str = "gpt2",
    split_digits: bool = False,
) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = _normalizer(unicode_normalizer, None, lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=add_prefix_space)
    if pattern != "gpt2" or split_digits:
        if add_prefix_space:  # the library would put one before every word
            raise TokvizError(
                "add_prefix_space works only with GPT-2's pattern, and without split_digits. Turn it off."
            )
        tokenizer.pre_tokenizer = patterns.bytes_split_by(patterns.named_or_own(pattern), split_digits)
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def char(
    lowercase: bool = False,
    unicode_normalizer: str | None = None,
    split_on_whitespace_only: bool = False,
    suffix: str = "</w>",
) -> Tokenizer:
    split = pre_tokenizers.WhitespaceSplit if split_on_whitespace_only else pre_tokenizers.BertPreTokenizer
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", end_of_word_suffix=suffix))
    tokenizer.normalizer = _normalizer(
        unicode_normalizer, normalizers.BertNormalizer(lowercase=False), lowercase
    )
    tokenizer.pre_tokenizer = split()
    tokenizer.decoder = decoders.BPEDecoder(suffix=suffix) if suffix else None
    return tokenizer


def plain(end_of_word: str | None = None) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    if end_of_word:
        tokenizer.normalizer = normalizers.Replace(Regex(END_OF_WORD), end_of_word)
        tokenizer.decoder = decoders.BPEDecoder(suffix=end_of_word)
    return tokenizer


def _normalizer(
    form: str | None, middle: normalizers.Normalizer | None, lowercase: bool
) -> normalizers.Normalizer | None:
    wanted = [UNICODE_FORMS[form]() if form else None, middle, normalizers.Lowercase() if lowercase else None]
    stages = [stage for stage in wanted if stage is not None]
    return normalizers.Sequence(stages) if len(stages) > 1 else next(iter(stages), None)


@dataclass(frozen=True)
class Kind:
    """A preset: a pipeline and the tokens that it starts with."""

    title: str
    build: Callable[..., Tokenizer]
    special_tokens: tuple[str, ...] = ()
    initial_alphabet: tuple[str, ...] = ()

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that this kind takes, with their defaults."""
        return {name: option.default for name, option in inspect.signature(self.build).parameters.items()}


KINDS = {
    "wordpiece": Kind(N_("BERT WordPiece"), wordpiece, ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")),
    "sentencepiece": Kind(N_("SentencePiece BPE"), sentencepiece, ("<unk>",)),
    "byte": Kind(N_("Byte-level BPE"), byte, initial_alphabet=tuple(sorted(BYTE_OF_SYMBOL))),
    "char": Kind(N_("Character BPE"), char, ("<unk>",)),
    "plain": Kind(N_("Plain BPE"), plain),
}
OPTIONS = {name for kind in KINDS.values() for name in kind.options}
LIBRARY_KINDS = ("wordpiece", "sentencepiece", "byte", "char")
