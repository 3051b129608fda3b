"""A tokenizer or a run, made ready to be traced."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from tokenizers import Tokenizer

from tokviz.caching import once_for_each
from tokviz.encoding.models.merging import MergingModel
from tokviz.encoding.models.model import NEVER_SEEN, Model
from tokviz.encoding.models.registry import MODELS
from tokviz.encoding.pieces import Piece, pieces_of
from tokviz.encoding.splitting import Splitter, check_text
from tokviz.errors import TokvizError
from tokviz.training.pipeline.pipeline import Spec, notation_of
from tokviz.training.runs.run import Run

UNTRACEABLE = ("dropout", "byte_fallback", "ignore_merges", "fuse_unk")


@dataclass(frozen=True, eq=False)
class Encoder:
    json: str
    spec: Spec  # of the model, only its type
    library: Tokenizer  # our own copy, with no padding or truncation
    model: Model
    untraceable: list[str]  # what the model does that the tracers do not follow
    splitter: Splitter
    added: Mapping[str, int]
    vocab_size: int

    def pieces(self, text: str) -> list[Piece]:
        """The tokens before post-processing, and the characters that got none."""
        check_text(text)
        if self.untraceable:
            return self._library_pieces(text)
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
        decoder = self.library.decoder
        return decoder.decode(tokens) if decoder and tokens else " ".join(tokens)

    def _library_pieces(self, text: str) -> list[Piece]:
        try:
            encoding = self.library.encode(text, add_special_tokens=False)
        except Exception as error:  # the library has no exception of its own
            raise self._no_unknown_token() from error
        pieces = []
        for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            piece = Piece(str(self.library.id_to_token(token_id)), token_id, start, end)
            if piece.token == self.model.unknown_token:
                piece = replace(piece, fate="unknown", reason=NEVER_SEEN, unseen=text[start:end].strip())
            pieces.append(piece)
        return pieces

    def _no_unknown_token(self) -> TokvizError:
        token = self.model.unknown_token or "<unk>"
        return TokvizError(
            "This text needs an unknown token, but the tokenizer lacks {token}. Train it with {token} "
            "among the special tokens.",
            token=token,
        )


def encoder_of(source: Run | Tokenizer | Encoder, step: int | None = None) -> Encoder:
    """`step` cuts a run short."""
    if isinstance(source, Encoder):
        return source
    if isinstance(source, Run):
        whole = _run_encoder(source)
        return whole if step is None or step >= len(source.steps) else _cut_short(source, whole, step)
    try:
        text = getattr(source, "backend_tokenizer", source).to_str()  # transformers wraps a Tokenizer
    except Exception as error:
        raise TokvizError(
            "A value of type {type} is not a tokenizer. Pass a Run or a tokenizers.Tokenizer. To get "
            "one from a name or a file, use tokviz.pretrained.",
            type=type(source).__name__,
        ) from error
    return _remembered(text)


def new_encoder(text: str) -> Encoder:
    """For the contents of a tokenizer.json. Unlike `encoder_of`, it leaves no copy in a cache."""
    spec, library = json.loads(text), Tokenizer.from_str(text)
    library.no_padding()
    library.no_truncation()
    added = {token["content"]: token["id"] for token in spec["added_tokens"]}
    model = MODELS[spec["model"]["type"]].read(spec["model"], notation_of(spec))
    options = [name for name in UNTRACEABLE if spec["model"].get(name)]
    spec["model"] = {"type": model.name}
    return Encoder(text, spec, library, model, options, Splitter(spec), added, library.get_vocab_size())


_remembered = lru_cache(maxsize=10)(new_encoder)


@once_for_each
def _run_encoder(run: Run) -> Encoder:
    encoder = new_encoder(run.tokenizer().to_str())
    assert isinstance(encoder.model, MergingModel)
    return replace(encoder, model=encoder.model.trained_by(run))


def _cut_short(run: Run, whole: Encoder, step: int) -> Encoder:
    """Far cheaper than a tokenizer for that step. Its `library` is still the whole run's."""
    if whole.untraceable:
        return new_encoder(run.tokenizer(step).to_str())
    model = whole.model.at(step)
    # An added token that the model does not have takes the next free id.
    late = [token for token in run.added_tokens if token not in model.ids]
    added = {**whole.added, **{token: at for at, token in enumerate(late, len(model.ids))}}
    return replace(whole, model=model, added=added, vocab_size=len(model.ids) + len(late))
