"""A sentence through a whole run: which tokens it has after each number of merges."""

from dataclasses import dataclass
from functools import cache

from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.models.model import Model, Part
from tokviz.encoding.pieces import Piece, added_piece, deleted_pieces, piece_of
from tokviz.training.runs.run import Run


@dataclass(frozen=True)
class Life:
    """A piece is in the sentence from step `born` up to, but not at, step `gone`."""

    piece: Piece
    born: int
    gone: int


def timeline(text: str, run: Run, until: int | None = None) -> list[Life]:
    """In reading order. With `until`, only for the words that start before that character."""
    encoder = encoder_of(run)
    split, end = encoder.splitter.split(text), len(run.steps) + 1
    lives = [Life(piece, 0, end) for piece in deleted_pieces(text, split)]
    history, model_at = cache(lambda word: lives_of(word, encoder.model, end)), cache(encoder.model.at)
    for word in split.words:
        if until is not None and word.start >= until:
            break
        if word.added:
            lives.append(Life(added_piece(word, encoder.added), 0, end))
        else:
            for part, born, gone in history(word.text):
                lives.append(Life(piece_of(text, word, part, model_at(born)), born, gone))
    return sorted(lives, key=lambda life: life.piece.start)


def lives_of(word: str, model: Model, end: int) -> list[tuple[Part, int, int]]:
    """Each part that the word ever has, with the steps of its coming and going, in reading order."""
    lives = []
    births: dict[Part, int] = {}
    for step, gone, come in model.history(word):
        lives += [(part, births.pop(part), step) for part in gone]
        births |= dict.fromkeys(come, step)
    lives += [(part, born, end) for part, born in births.items()]
    return sorted((life for life in lives if life[1] < life[2]), key=lambda life: life[0].order())
