"""A long text through a few tokenizers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tokviz.display import Drawn, views
from tokviz.encoding.comparison import step_for
from tokviz.encoding.encoder import Encoder, SentencePieceEncoder, TokenizerLike, encoder_of
from tokviz.encoding.sources import Source, named_tokenizers
from tokviz.encoding.splitting import check_text
from tokviz.errors import TokvizError
from tokviz.training.arguments import whole_number
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun

MOST_SIDES = 3


class Placed(NamedTuple):
    """Each token, with the characters that it covers."""

    tokens: list[str]
    ids: list[int]
    offsets: list[tuple[int, int]]


@dataclass(frozen=True, eq=False, repr=False)
class Side:
    """What one tokenizer makes of a document. The [CLS] and [SEP] that it would add are left out."""

    text: str
    source: TokenizerLike
    step: int | None  # of a run

    @cached_property
    def encoder(self) -> Encoder:
        return encoder_of(self.source, self.step)

    @cached_property
    def placed(self) -> Placed:
        if quick := self._by_the_library():
            return quick
        pieces = [piece for piece in self.encoder.pieces(self.text) if piece.id is not None]
        return Placed(
            [piece.token for piece in pieces],
            [piece.id or 0 for piece in pieces],
            [(piece.start, piece.end) for piece in pieces],
        )

    def _by_the_library(self) -> Placed | None:
        """Ten times quicker than tracing. But after a character that got no token, its offsets are wrong."""
        encoder = self.encoder
        is_cut_short = isinstance(self.source, Run) and self.step != len(self.source.steps)
        if is_cut_short or isinstance(encoder, SentencePieceEncoder):
            return None
        tokenizer = encoder.variant()
        tokenizer.post_processor = None  # it may trim the spaces from the offsets
        try:
            encoding = tokenizer.encode(self.text)
        except Exception:  # the library has no exception of its own. Tracing says what is wrong
            return None
        ids, offsets = encoding.ids, encoding.offsets
        neighbours = pairwise([(0, 0), *offsets, (len(self.text), 0)])
        if any(self.text[end:start].strip() for (_, end), (start, _) in neighbours if end < start):
            return None
        tokens = {id_: str(tokenizer.id_to_token(id_)) for id_ in set(ids)}
        tokens |= {id_: token for token, id_ in encoder.added.items()}
        return Placed([tokens[id_] for id_ in ids], ids, offsets)

    @property
    def tokens(self) -> list[str]:
        return self.placed.tokens.copy()

    @property
    def ids(self) -> list[int]:
        return self.placed.ids.copy()

    @property
    def token_count(self) -> int:
        return len(self.placed.ids)

    @property
    def tokens_per_word(self) -> float:
        """A word is what whitespace separates."""
        return self.token_count / max(len(self.text.split()), 1)

    @property
    def bytes_per_token(self) -> float:
        return len(self.text.encode()) / max(self.token_count, 1)


@dataclass(frozen=True, eq=False, repr=False)
class Document(Drawn, Mapping[str, Side]):
    """The sides, by the names of their tokenizers."""

    text: str
    sources: Mapping[str, TokenizerLike]
    merges: int | None = None

    @cached_property
    def sides(self) -> dict[str, Side]:
        return {
            name: Side(self.text, source, step_for(source, self.merges, None))
            for name, source in self.sources.items()
        }

    def __getitem__(self, name: str) -> Side:
        return self.sides[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.sources)

    def __len__(self) -> int:
        return len(self.sources)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {side.token_count:,}" for name, side in self.items())

    def _repr_mimebundle_(self, **options: object) -> object:
        return views().document_widget(self)._repr_mimebundle_(**options)


def document(text: str, tokenizers: Mapping[str, Source], *, merges: int | None = None) -> Document:
    """Colour the tokens of a whole text, which keeps its lines.

    Args:
        text: Up to 100,000 characters.
        tokenizers: One to three, by name, as for `compare`.
        merges: Use only this many merges of each run.
    """
    check_text(text)
    if isinstance(tokenizers, Mapping) and len(tokenizers) > MOST_SIDES:
        raise TokvizError(
            "A document has room for {most} tokenizers. Leave some out, or use compare.", most=MOST_SIDES
        )
    # A tokenizer can be changed in place, so the document keeps it as it is now.
    sources = {
        name: each if isinstance(each, Run | UnigramRun) else encoder_of(each)
        for name, each in named_tokenizers(tokenizers).items()
    }
    return Document(text, sources, None if merges is None else whole_number("merges", merges))
