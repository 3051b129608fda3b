"""A tokenizer or a run, made ready to be traced."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from tokenizers import Encoding, Tokenizer, models

from tokviz.caching import once_for_each
from tokviz.encoding.models.bpe import Bpe
from tokviz.encoding.models.merging import MergingModel
from tokviz.encoding.models.model import Model
from tokviz.encoding.models.registry import MODELS
from tokviz.encoding.models.sentencepiece import NormalizingSplitter, exact_model, parsed, user_symbols
from tokviz.encoding.origin import ORIGINS, Origin, settings_of
from tokviz.encoding.pieces import Piece, pieces_of
from tokviz.encoding.splitting import Splitter, check_text
from tokviz.errors import TokvizError
from tokviz.training.pipeline.checks import checked
from tokviz.training.pipeline.pipeline import Spec, added_token, blank_tokenizer, notation_of
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun

Batch = Sequence[str | tuple[str, str]]

STAGES = ("normalizer", "pre_tokenizer", "post_processor", "decoder")


@dataclass(frozen=True, eq=False)
class Encoder:
    spec: Spec  # of the model, only its type
    library: Tokenizer  # our own, with no padding, truncation or dropout
    model: Model
    splitter: Splitter
    sections: Splitter  # the same without the pre-tokenizer
    added: Mapping[str, int]
    vocab_size: int
    origin: Origin

    @property
    def settings(self) -> Spec:
        """Those of its model's tokenizer_config.json, such as the chat template."""
        return self.origin.settings

    @property
    def notes(self) -> list[str]:
        return [*self.origin.notes, *self.model.notes]

    def pieces(self, text: str) -> list[Piece]:
        """The tokens before post-processing, and the characters that got none."""
        check_text(text)
        pieces = pieces_of(text, self.splitter.split(text), self.model, self.added)
        if any(piece.fate == "unknown" and piece.id is None for piece in pieces):
            raise self._no_unknown_token()
        return pieces

    @property
    def unknown_id(self) -> int | None:
        return self.model.ids.get(self.model.unknown_token or "")

    @property
    def id_limit(self) -> int:
        """One more than its highest id. Ids may have gaps, so this can exceed `vocab_size`."""
        return max([0, *self.model.ids.values(), *self.added.values()]) + 1

    def ids(self, texts: list[str]) -> list[list[int]]:
        """Quickly, by the library, and before post-processing."""
        try:
            return [each.ids for each in self.library.encode_batch_fast(texts, add_special_tokens=False)]
        except Exception as error:  # the library has no exception of its own
            raise self._no_unknown_token() from error

    def finished(self, finisher: Tokenizer, batch: Batch, add_special_tokens: bool = True) -> list[Encoding]:
        """By one of its variants, which may pad and truncate."""
        return list(finisher.encode_batch(list(batch), add_special_tokens=add_special_tokens))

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
        tokenizer.encode_special_tokens = self.library.encode_special_tokens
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


@dataclass(frozen=True, eq=False)
class SentencePieceEncoder(Encoder):
    """Its `library` only comes near the file, so the ids are asked of sentencepiece."""

    processor: Any

    def ids(self, texts: list[str]) -> list[list[int]]:
        return list(self.processor.encode(texts))

    def finished(self, finisher: Tokenizer, batch: Batch, add_special_tokens: bool = True) -> list[Encoding]:
        def tokens(text: str) -> list[str]:
            return [self.processor.id_to_piece(id_) for id_ in self.processor.encode(text)]

        split = [tuple(map(tokens, each)) if isinstance(each, tuple) else tokens(each) for each in batch]
        used = {
            token
            for each in split
            for side in (each if isinstance(each, tuple) else [each])
            for token in side
        }
        by_word = Tokenizer(models.WordLevel({token: self.model.ids[token] for token in used}))
        if finisher.padding:
            by_word.enable_padding(**finisher.padding)
        if finisher.truncation:
            by_word.enable_truncation(**finisher.truncation)
        return list(by_word.encode_batch(split, is_pretokenized=True))


_KEPT: WeakKeyDictionary[Tokenizer, tuple[object, Encoder]] = WeakKeyDictionary()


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
        text = checked(tokenizer).to_str()  # with a huge id, to_str alone would take half a minute
    except TokvizError:
        raise
    except Exception as error:
        raise TokvizError(
            "A value of type {type} is not a tokenizer. Pass a Run, a tokenizers.Tokenizer, a hub name or a path.",
            type=type(source).__name__,
        ) from error
    origin = ORIGINS.get(tokenizer, Origin()) if tokenizer is source else Origin(settings_of(source))
    # A tokenizer can be changed in place, and nothing less than all of it tells whether it was.
    state = hashlib.sha256(text.encode()).digest(), tokenizer.encode_special_tokens, origin
    if tokenizer not in _KEPT or _KEPT[tokenizer][0] != state:
        copy = Tokenizer.from_str(text)
        copy.encode_special_tokens = tokenizer.encode_special_tokens
        _KEPT[tokenizer] = state, _encoder(text, copy, origin)
    return _KEPT[tokenizer][1]


def encoder_owning(tokenizer: Tokenizer, origin: Origin | None = None) -> Encoder:
    """For a tokenizer that nobody else will use. It spares loading a copy, which takes longer than all the rest."""
    return _encoder(tokenizer.to_str(), tokenizer, origin or Origin())


def without_cache(tokenizer: Tokenizer) -> Tokenizer:
    """For those of runs, which come and go. The library never frees the words that a BPE model has cached."""
    if isinstance(tokenizer.model, models.BPE):
        spec = json.loads(tokenizer.to_str())["model"]
        options = {name: value for name, value in spec.items() if value is not None and name != "type"}
        options["merges"] = list(map(tuple, spec["merges"]))
        tokenizer.model = models.BPE(**options, cache_capacity=0)
    return tokenizer


def _encoder(text: str, library: Tokenizer, origin: Origin) -> Encoder:
    spec = json.loads(text)
    added = {token["content"]: token["id"] for token in spec["added_tokens"]}
    model = MODELS[spec["model"]["type"]].read(spec["model"], notation_of(spec))
    library.no_padding()
    library.no_truncation()
    if isinstance(model, Bpe) and 0 < model.dropout < 1:
        library.model.dropout, library.model.ignore_merges = None, False
    spec["model"] = {"type": model.name}
    matched = [
        token for token in spec["added_tokens"] if not (token["special"] and library.encode_special_tokens)
    ]
    stages = spec | {"added_tokens": matched}
    splitters = Splitter(stages), Splitter(stages | {"pre_tokenizer": None})
    encoder = Encoder(spec, library, model, *splitters, added, library.get_vocab_size(), origin)
    return _as_sentencepiece(encoder) if text == origin.converted else encoder


def _as_sentencepiece(encoder: Encoder) -> Encoder:
    processor, proto = parsed(encoder.origin.sentencepiece)
    exact = replace(
        encoder,
        spec=encoder.spec | {"pre_tokenizer": None},
        model=exact_model(encoder.model, processor, proto),
        splitter=NormalizingSplitter(
            processor, user_symbols(proto) if isinstance(encoder.model, Bpe) else []
        ),
        sections=NormalizingSplitter(processor, []),
    )
    return SentencePieceEncoder(**vars(exact), processor=processor)


@once_for_each
def _round_encoders(_run: UnigramRun) -> LRUCache[int, Encoder]:
    return LRUCache(3)


@once_for_each
def _run_encoder(run: Run) -> Encoder:
    encoder = encoder_owning(without_cache(run.tokenizer()), Origin(run.pipeline.settings))
    assert isinstance(encoder.model, MergingModel)
    return replace(encoder, model=encoder.model.trained_by(run))


def _cut_short(run: Run, whole: Encoder, step: int) -> Encoder:
    """Far cheaper than a tokenizer for that step. Its `library` is still the whole run's."""
    model = whole.model.at(step)
    # An added token that the model does not have takes the next free id.
    late = [token for token in run.added_tokens if token not in model.ids]
    added = {**whole.added, **{token: at for at, token in enumerate(late, len(model.ids))}}
    return replace(whole, model=model, added=added, vocab_size=len(model.ids) + len(late))
