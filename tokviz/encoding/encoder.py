"""A tokenizer or a run, made ready to be traced."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from tokenizers import Tokenizer, models

from tokviz.caching import once_for_each
from tokviz.encoding.models.bpe import Bpe
from tokviz.encoding.models.merging import MergingModel
from tokviz.encoding.models.model import Model
from tokviz.encoding.models.registry import MODELS
from tokviz.encoding.pieces import Piece, pieces_of
from tokviz.encoding.splitting import Splitter, check_text
from tokviz.errors import TokvizError
from tokviz.training.pipeline.checks import checked
from tokviz.training.pipeline.pipeline import Spec, added_token, blank_tokenizer, notation_of
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun

SAMPLED = 256  # tokens of a vocabulary, to tell whether it has changed
STAGES = ("normalizer", "pre_tokenizer", "post_processor", "decoder")
MODEL_OPTIONS = (
    *("dropout", "unk_token", "fuse_unk", "byte_fallback", "ignore_merges"),
    *("continuing_subword_prefix", "end_of_word_suffix", "max_input_chars_per_word"),
)


@dataclass(frozen=True, eq=False)
class Encoder:
    spec: Spec  # of the model, only its type
    library: Tokenizer  # our own, with no padding, truncation or dropout
    model: Model
    splitter: Splitter
    sections: Splitter  # the same without the pre-tokenizer
    added: Mapping[str, int]
    vocab_size: int

    def pieces(self, text: str) -> list[Piece]:
        """The tokens before post-processing, and the characters that got none."""
        check_text(text)
        pieces = pieces_of(text, self.splitter.split(text), self.model, self.added)
        if any(piece.fate == "unknown" and piece.id is None for piece in pieces):
            raise self._no_unknown_token()
        return pieces

    def ids(self, texts: list[str]) -> list[list[int]]:
        """Quickly, by the library, and before post-processing."""
        try:
            return [each.ids for each in self.library.encode_batch_fast(texts, add_special_tokens=False)]
        except Exception as error:  # the library has no exception of its own
            raise self._no_unknown_token() from error

    def decode(self, tokens: list[str]) -> str:
        """As the library does. It keeps an added token in its normalized form."""
        decoder = self.library.decoder
        tokens = [
            str(self.library.id_to_token(self.added[each])) if each in self.added else each for each in tokens
        ]
        return decoder.decode(tokens) if decoder and tokens else " ".join(tokens)

    def variant(self) -> Tokenizer:
        """A tokenizer whose settings can be changed. It shares the model, so it costs little to make."""
        tokenizer = blank_tokenizer(**{stage: self.spec[stage] for stage in STAGES})
        tokenizer.model = self.library.model
        tokenizer.add_tokens([added_token(added) for added in self.spec["added_tokens"]])
        return tokenizer

    def as_configured(self) -> Tokenizer:
        """With the padding and truncation that its file stores."""
        padding, truncation = self.spec["padding"], self.spec["truncation"]
        if not padding and not truncation:
            return self.library
        tokenizer, settings = self.variant(), blank_tokenizer(padding=padding, truncation=truncation)
        if settings.padding:
            tokenizer.enable_padding(**settings.padding)
        if settings.truncation:
            tokenizer.enable_truncation(**settings.truncation)
        return tokenizer

    def _no_unknown_token(self) -> TokvizError:
        token = self.model.unknown_token or "<unk>"
        return TokvizError(
            "This text needs an unknown token, but the tokenizer lacks {token}. Train it with {token} "
            "among the special tokens.",
            token=token,
        )


_KEPT: WeakKeyDictionary[Tokenizer, tuple[list[object], Encoder]] = WeakKeyDictionary()


TokenizerLike = Run | UnigramRun | Tokenizer | Encoder


def encoder_of(source: TokenizerLike, step: int | None = None) -> Encoder:
    """`step` cuts a run short. For a Unigram run it is a round."""
    if isinstance(source, Encoder):
        return source
    if isinstance(source, UnigramRun):
        kept, step = _round_encoders(source), len(source.rounds) - 1 if step is None else step
        return kept.get(step) or kept.setdefault(step, encoder_owning(source.tokenizer(step)))
    if isinstance(source, Run):
        whole = _run_encoder(source)
        return whole if step is None or step >= len(source.steps) else _cut_short(source, whole, step)
    tokenizer = getattr(source, "backend_tokenizer", source)  # transformers wraps a Tokenizer
    try:
        outline = _outline(tokenizer)
        if tokenizer not in _KEPT or _KEPT[tokenizer][0] != outline:
            text = checked(tokenizer).to_str()
            _KEPT[tokenizer] = outline, _encoder(text, Tokenizer.from_str(text))
    except TokvizError:
        raise
    except Exception as error:
        raise TokvizError(
            "A value of type {type} is not a tokenizer. Pass a Run or a tokenizers.Tokenizer. To get "
            "one from a name or a file, use tokviz.pretrained.",
            type=type(source).__name__,
        ) from error
    return _KEPT[tokenizer][1]


def _outline(tokenizer: Tokenizer) -> list[object]:
    """Enough to tell that a tokenizer has changed. Its whole JSON would take longer than many sentences."""
    model, size = tokenizer.model, tokenizer.get_vocab_size(with_added_tokens=False)
    sample = [model.id_to_token(at) or "" for at in range(size - 1, -1, -1 - size // SAMPLED)]
    stages = [getattr(tokenizer, stage) for stage in STAGES]
    outline: list[object] = [type(model), size, sample, tokenizer.padding, tokenizer.truncation]
    outline += [stage.__getstate__() for stage in stages if stage is not None]
    outline += [getattr(model, option, None) for option in MODEL_OPTIONS]
    outline += [(id_, repr(token)) for id_, token in tokenizer.get_added_tokens_decoder().items()]
    with suppress(Exception):  # a model with no unknown token refuses what it does not know
        outline += [token.id for token in model.tokenize("".join(sample))]
    return outline


def encoder_owning(tokenizer: Tokenizer) -> Encoder:
    """For a tokenizer that nobody else will use. It spares loading a copy, which takes longer than all the rest."""
    return _encoder(tokenizer.to_str(), tokenizer)


def without_cache(tokenizer: Tokenizer) -> Tokenizer:
    """For those of runs, which come and go. The library never frees the words that a BPE model has cached."""
    if isinstance(tokenizer.model, models.BPE):
        tokenizer.model._resize_cache(0)
    return tokenizer


def _encoder(text: str, library: Tokenizer) -> Encoder:
    spec = json.loads(text)
    added = {token["content"]: token["id"] for token in spec["added_tokens"]}
    model = MODELS[spec["model"]["type"]].read(spec["model"], notation_of(spec))
    library.no_padding()
    library.no_truncation()
    if isinstance(model, Bpe) and 0 < model.dropout < 1:
        library.model.dropout, library.model.ignore_merges = None, False
    spec["model"] = {"type": model.name}
    splitters = Splitter(spec), Splitter(spec | {"pre_tokenizer": None})
    return Encoder(spec, library, model, *splitters, added, library.get_vocab_size())


@once_for_each
def _round_encoders(_run: UnigramRun) -> LRUCache[int, Encoder]:
    return LRUCache(3)


@once_for_each
def _run_encoder(run: Run) -> Encoder:
    encoder = encoder_owning(without_cache(run.tokenizer()))
    assert isinstance(encoder.model, MergingModel)
    return replace(encoder, model=encoder.model.trained_by(run))


def _cut_short(run: Run, whole: Encoder, step: int) -> Encoder:
    """Far cheaper than a tokenizer for that step. Its `library` is still the whole run's."""
    model = whole.model.at(step)
    # An added token that the model does not have takes the next free id.
    late = [token for token in run.added_tokens if token not in model.ids]
    added = {**whole.added, **{token: at for at, token in enumerate(late, len(model.ids))}}
    return replace(whole, model=model, added=added, vocab_size=len(model.ids) + len(late))
