"""What BPE and WordPiece share: merges train them, and each new token takes the next id."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tokviz.encoding.models.model import NEVER_SEEN, Model, Pair, Part
from tokviz.training.runs.run import Run
from tokviz.wording import N_, Message


@dataclass(frozen=True, eq=False, kw_only=True)
class MergingModel(Model):
    # Only a run knows these.
    merges: Sequence[Pair] = ()
    sizes: Sequence[int] = ()  # of the vocabulary, after 0, 1, 2, … merges
    alphabet_was_limited: bool = False  # then a character that it lacks may well have been seen

    def trained_by(self, run: Run) -> Self:
        limited = run.settings.limit_alphabet is not None
        return replace(self, merges=run.merges, sizes=run.vocab_sizes.tolist(), alphabet_was_limited=limited)

    def at(self, step: int) -> Self:
        return replace(self, ids=_FirstIds(self.ids, self.sizes[step])) if self.sizes else self

    @property
    def keeps_merges(self) -> bool:
        return bool(self.sizes)

    def origin(self, token: str) -> tuple[int, Pair] | None:
        step = self._birth(token)
        return (step, self.merges[step - 1]) if step else None

    def why_unknown(self, word: str, part: Part) -> tuple[Message, list[int]]:
        places = [
            at for at in range(part.start, part.end) if self.token_for(word, at, at + 1) not in self.ids
        ]
        if never := [at for at in places if word[at] not in self.ids]:
            return N_("not in the limited alphabet") if self.alphabet_was_limited else NEVER_SEEN, never
        # The character is known, but not with the marker that it needs here.
        if self.notation.prefix:
            return N_("never seen inside a word"), places
        return N_("never seen at the end of a word"), places

    def _birth(self, token: str) -> int:
        """The step that added the token, or 0 if none did."""
        return bisect_right(self.sizes, self.ids[token]) if token in self.ids else 0

    def _births(self, tokens: Iterable[str]) -> list[int]:
        return sorted({0, *map(self._birth, tokens)})


@dataclass(frozen=True, eq=False)
class _FirstIds(Mapping[str, int]):
    """The vocabulary when it had only `size` entries. Unlike a copy, it costs nothing to make."""

    ids: Mapping[str, int]
    size: int

    def __contains__(self, token: object) -> bool:
        return isinstance(token, str) and self.ids.get(token, self.size) < self.size

    def __getitem__(self, token: str) -> int:
        if (token_id := self.ids[token]) >= self.size:
            raise KeyError(token)
        return token_id

    def __iter__(self) -> Iterator[str]:
        return (token for token in self.ids if token in self)

    def __len__(self) -> int:
        return self.size
