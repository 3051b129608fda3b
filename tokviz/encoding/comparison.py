"""One text through several tokenizers."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tokenizers import Tokenizer

from tokviz.corpus.corpus import Corpus
from tokviz.encoding.model import model_of
from tokviz.encoding.pieces import Piece, pieces_of
from tokviz.encoding.splitting import Splitter, check_text
from tokviz.encoding.timeline import history_of
from tokviz.errors import TokvizError
from tokviz.training.kinds import KINDS, LIBRARY_KINDS
from tokviz.training.pipeline import Spec, notation_of
from tokviz.training.recording import record
from tokviz.training.run import Run
from tokviz.training.settings import Settings, settings_for, whole_number
from tokviz.training.vocabulary import Notation

if TYPE_CHECKING:
    import pandas as pd

FRAME_COLUMNS = (
    *("score", "merge_count", "base_size", "vocab_size", "tokens", "ids", "token_count"),
    *("unknown_count", "dropped_count", "unseen", "decoded", "round_trip"),
)


@dataclass(frozen=True)
class Row:
    """What one tokenizer makes of the text. The [CLS] and [SEP] that it would add are left out."""

    name: str
    text: str
    pieces: list[Piece]
    decoded: str
    notation: Notation
    vocab_size: int
    base_size: int | None = None  # these three are known only for a run
    merge_count: int | None = None
    score: str | None = None

    @property
    def tokens(self) -> list[str]:
        return [piece.token for piece in self.pieces if piece.id is not None]

    @property
    def ids(self) -> list[int]:
        return [piece.id for piece in self.pieces if piece.id is not None]

    @property
    def token_count(self) -> int:
        return len(self.ids)

    @property
    def unknown_count(self) -> int:
        return sum(piece.fate == "unknown" for piece in self.pieces)

    @property
    def dropped_count(self) -> int:
        return sum(piece.fate == "dropped" for piece in self.pieces)

    @property
    def unseen(self) -> str:
        """The characters that caused the unknowns and the drops."""
        return "".join(dict.fromkeys("".join(piece.unseen for piece in self.pieces)))

    @property
    def round_trip(self) -> bool:
        """Whether decoding returns the text exactly."""
        return self.decoded == self.text


@dataclass(frozen=True, repr=False)
class Comparison(Mapping[str, Row]):
    """The rows, by the names of their tokenizers."""

    text: str
    rows: list[Row]

    def __getitem__(self, name: str) -> Row:
        return {row.name: row for row in self.rows}[name]

    def __iter__(self) -> Iterator[str]:
        return (row.name for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(
            {"tokenizer": row.name} | {name: getattr(row, name) for name in FRAME_COLUMNS}
            for row in self.rows
        )

    def __repr__(self) -> str:
        width = max(len(row.name) for row in self.rows)
        return "\n".join(f"{row.name:{width}}  {len(row.ids):3}  {' '.join(row.tokens)}" for row in self.rows)

    def _repr_html_(self) -> str:
        from tokviz.views.comparison import comparison_html

        return comparison_html(self)


def compare(
    text: str,
    tokenizers: Mapping[str, Run | Tokenizer] | Corpus,
    *,
    merges: int | None = None,
    min_frequency: int | None = None,
    strip_accents: bool | None = None,
) -> Comparison:
    """Encode a text with each of several tokenizers.

    Args:
        text: What to encode.
        tokenizers: Runs or `tokenizers.Tokenizer`s by name. Or a `Corpus`, on which to train the library's
            four kinds with their defaults, and WordPiece by likelihood.
        merges: Use only this many merges of each run.
        min_frequency: For training on a `Corpus`. The app uses 1 for a small one.
        strip_accents: For training WordPiece on a `Corpus`. The app uses False for Korean.
    """
    check_text(text)
    if merges is not None:
        whole_number("merges", merges)
    if isinstance(tokenizers, Corpus):
        requests = line_up(merges, 2 if min_frequency is None else min_frequency, strip_accents)
        tokenizers = {name: record(tokenizers, settings) for name, settings in requests.items()}
    elif min_frequency is not None or strip_accents is not None:
        raise TokvizError(
            "min_frequency and strip_accents apply only to training on a Corpus. Leave them out."
        )
    if not isinstance(tokenizers, Mapping) or not tokenizers:
        raise TokvizError(
            "There is nothing to compare. Pass tokenizers by name, as in {'mine': run}, or a Corpus."
        )
    return Comparison(text, [_row(str(name), text, each, merges) for name, each in tokenizers.items()])


def line_up(merges: int | None, min_frequency: int, strip_accents: bool | None) -> dict[str, Settings]:
    """The four kinds as the library trains them, and WordPiece as the textbooks do."""
    rows = {KINDS[kind].title: (kind, "frequency") for kind in LIBRARY_KINDS}
    rows["WordPiece by likelihood"] = ("wordpiece", "likelihood")
    return {
        name: settings_for(
            kind,
            score=score,
            strip_accents=strip_accents if kind == "wordpiece" else None,
            merges=merges,
            min_frequency=min_frequency,
        )
        for name, (kind, score) in rows.items()
    }


def _row(name: str, text: str, tokenizer: object, merges: int | None) -> Row:
    if isinstance(tokenizer, Run):
        return _run_row(name, text, tokenizer, merges)
    if isinstance(tokenizer, Tokenizer):
        return _tokenizer_row(name, text, tokenizer)
    raise TokvizError(
        f"{name!r} is of type {type(tokenizer).__name__}. Pass a Run or a tokenizers.Tokenizer."
    )


def _run_row(name: str, text: str, run: Run, merges: int | None) -> Row:
    step = len(run.steps) if merges is None else min(merges, len(run.steps))
    if model_of(run.pipeline.spec) is None:
        row = _tokenizer_row(name, text, run.tokenizer(step))
        return replace(row, base_size=run.base_size, merge_count=step, score=run.settings.score_name)
    history = history_of(run)
    pieces = pieces_of(text, history.splitter.split(text), history.model_at(step), history.model.ids)
    _check_unknown_token(name, pieces)
    decoder, tokens = (
        run.pipeline.untrained().decoder,
        [piece.token for piece in pieces if piece.id is not None],
    )
    decoded = decoder.decode(tokens) if decoder and tokens else " ".join(tokens)
    sizes = int(run.vocab_sizes[step]), run.base_size, step
    return Row(name, text, pieces, decoded, run.pipeline.notation, *sizes, run.settings.score_name)


def _tokenizer_row(name: str, text: str, tokenizer: Tokenizer) -> Row:
    spec = json.loads(tokenizer.to_str()) | {"padding": None, "truncation": None}
    if model := model_of(spec):
        added = {token["content"]: token["id"] for token in spec["added_tokens"]}
        pieces = pieces_of(text, Splitter(spec).split(text), model, added)
        _check_unknown_token(name, pieces)
    else:
        pieces = _untraced_pieces(text, spec)
    ids = [piece.id for piece in pieces if piece.id is not None]
    decoded = tokenizer.decode(ids, skip_special_tokens=False) if ids else ""
    return Row(name, text, pieces, decoded, notation_of(spec), tokenizer.get_vocab_size())


def _untraced_pieces(text: str, spec: Spec) -> list[Piece]:
    """The library's own account, for models that our tracers do not follow."""
    tokenizer, model = Tokenizer.from_str(json.dumps(spec)), spec["model"]
    unknown = model.get("unk_id", tokenizer.token_to_id(model.get("unk_token") or ""))
    try:
        encoding = tokenizer.encode(text, add_special_tokens=False)
    except Exception as error:  # the library has no exception of its own
        raise TokvizError(
            f"A tokenizer cannot encode this text: {error}. Give it an unknown token."
        ) from error
    return [
        Piece(
            str(tokenizer.id_to_token(unknown)),
            unknown,
            start,
            end,
            "unknown",
            "never seen",
            text[start:end].strip(),
        )
        if token_id == unknown
        else Piece(token, token_id, start, end)
        for token, token_id, (start, end) in zip(encoding.tokens, encoding.ids, encoding.offsets, strict=True)
    ]


def _check_unknown_token(name: str, pieces: list[Piece]) -> None:
    for piece in pieces:
        if piece.fate == "unknown" and piece.id is None:
            raise TokvizError(
                f"{name} cannot spell this text and has no {piece.token} to put in its place. "
                f"Train it with {piece.token} among the special tokens."
            )
