"""A sentence through a whole run: which tokens it has after each number of merges."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.models.bpe import trace_bpe
from tokviz.encoding.models.model import Model, Part
from tokviz.encoding.models.wordpiece import trace_wordpiece
from tokviz.encoding.pieces import Piece, added_piece, deleted_pieces, piece_of
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run


@dataclass(frozen=True)
class Life:
    """A piece is in the sentence from step `born` up to, but not at, step `gone`."""

    piece: Piece
    born: int
    gone: int


@dataclass(frozen=True)
class Timeline:
    text: str
    lives: list[Life]  # in reading order
    run: Run = field(repr=False)

    @property
    def steps(self) -> list[int]:
        """The steps at which the tokens change, starting with 0."""
        return sorted({0} | {life.born for life in self.lives})

    def at(self, step: int) -> list[Piece]:
        """What `run.tokenizer(step)` gives, without [CLS] and [SEP] and with the dropped characters."""
        added = encoder_of(self.run, step).added  # an added token's id follows the growing vocabulary
        pieces = (life.piece for life in self.lives if life.born <= step < life.gone)
        return [replace(piece, id=added[piece.token]) if piece.fate == "added" else piece for piece in pieces]


def timeline(text: str, run: Run, until: int | None = None) -> Timeline:
    """With `until`, only for the words that start before that character."""
    encoder = encoder_of(run)
    if encoder.untraceable:
        raise TokvizError(
            f"A sentence cannot be traced through a model with {' and '.join(encoder.untraceable)}. "
            "Train from a tokenizer without it."
        )
    history, split = History(encoder.model, run.vocab_sizes.tolist()), encoder.splitter.split(text)
    lives = [Life(piece, 0, history.end) for piece in deleted_pieces(text, split)]
    lives_of = cache(history.lives)
    for word in split.words:
        if until is not None and word.start >= until:
            break
        if word.added:
            lives.append(Life(added_piece(word, encoder.added), 0, history.end))
        else:
            for part, born, gone in lives_of(word.text):
                lives.append(Life(piece_of(text, word, part, history.model_at(born)), born, gone))
    return Timeline(text, sorted(lives, key=lambda life: life.piece.start), run)


class History:
    """A run's model at every step, which is far cheaper than a tokenizer for each."""

    def __init__(self, model: Model, sizes: list[int]) -> None:
        self.model, self.sizes, self.end = model, sizes, len(sizes)

    def model_at(self, step: int) -> Model:
        return replace(self.model, size=self.sizes[step], last_rank=step)

    def lives(self, word: str) -> list[tuple[Part, int, int]]:
        """Each part that the word ever has, with the steps of its coming and going, in reading order."""
        lives = []
        open_lives: dict[Part, int] = {}
        for step, gone, come in self._changes(word):
            lives += [(part, open_lives.pop(part), step) for part in gone]
            open_lives |= dict.fromkeys(come, step)
        lives += [(part, born, self.end) for part, born in open_lives.items()]
        return sorted((life for life in lives if life[1] < life[2]), key=lambda life: life[0].start)

    def _changes(self, word: str) -> Iterator[tuple[int, set[Part], set[Part]]]:
        """Each step at which the word changes, with the parts that go and the parts that come."""
        parts: set[Part] = set()
        for step, until in pairwise([*self._fresh_starts(word), self.end]):
            model = replace(self.model, size=self.sizes[step], last_rank=until - 1)
            trace = None if model.type == "WordPiece" else trace_bpe(word, model)
            fresh = set(trace.symbols if trace else trace_wordpiece(word, model).parts)
            yield step, parts - fresh, fresh - parts
            parts = fresh
            # With fewer merges, BPE makes the same ones in the same order, until it needs one that it lacks.
            for merge in trace.merges if trace else ():
                step = max(step, merge.rank)
                yield step, {merge.left, merge.right}, {merge.made}
                parts ^= {merge.left, merge.right, merge.made}

    def _fresh_starts(self, word: str) -> list[int]:
        """The steps that add a token which the model looks up directly, so that it must start over.

        WordPiece looks up every part of the word. BPE looks up only single symbols, which come with step 0
        unless a merge happens to spell one.
        """
        model = self.model
        longest = model.longest_token if model.type == "WordPiece" and len(word) <= model.longest_word else 1
        tokens = {
            model.token_for(word, start, end)
            for start in range(len(word))
            for end in range(start + 1, min(start + longest, len(word)) + 1)
        }
        return sorted(
            {0} | {bisect_right(self.sizes, model.ids[token]) for token in tokens if model.knows(token)}
        )
