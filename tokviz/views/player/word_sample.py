"""The words that the player can show: the commonest, and a few that each merge touches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tokviz.training.merging.alphabet import WALL
from tokviz.training.runs.run import Run

BUDGET = 300_000  # symbols in all
COMMONEST = 60
PER_STEP = (4, 3, 2, 1)  # the most that the budget allows
LONG = 48  # a word of more symbols is sent only as excerpts
EXCERPTS_PER_STEP = 3
REACH = 8  # tokens on each side of the pair in an excerpt

Indexes = NDArray[np.intp]
Json = dict[str, Any]


def word_sample(run: Run) -> Json:
    """Whole words serve every step, since their `joins` say when each boundary goes. An excerpt serves one."""
    walls, counts = run.spelling.walls, run.spelling.counts
    lengths = np.diff(walls) - 1
    is_long = lengths > LONG
    by_merit = np.lexsort((-counts, lengths == 1, is_long))  # one symbol alone shows nothing
    by_merit = by_merit[lengths[by_merit] > 0]
    steps, words, places = _touches(run, by_merit)
    turn = np.arange(len(steps)) - np.searchsorted(steps, steps)  # 0 for the best word of each step

    commonest = by_merit[:COMMONEST]
    for most in PER_STEP:
        whole = np.zeros_like(is_long)
        whole[words[turn < most]] = whole[commonest] = True
        whole &= ~is_long
        excerpted = np.flatnonzero((turn < min(most, EXCERPTS_PER_STEP)) & is_long[words])
        if lengths[whole].sum() + 2 * REACH * len(excerpted) <= BUDGET:
            break

    def entry(word: int) -> Json:
        span = slice(walls[word] + 1, walls[word + 1])
        symbols, joins = run.spelling.symbols[span].tolist(), run.joins[span].tolist()
        return {"count": int(counts[word]), "symbols": symbols, "joins": joins}

    # Where a tie goes to the pair seen first, the words must be read in the corpus's order.
    in_order = np.flatnonzero(whole) if run.settings.ties == "first" else by_merit[whole[by_merit]]
    openings = [_excerpt(run, word, walls[word] + 1, 0) for word in commonest[is_long[commonest]]]
    return {
        "distinct": len(by_merit),
        "touched": np.bincount(steps, minlength=len(run.steps) + 1)[1:].tolist(),
        "whole": [entry(word) for word in in_order],
        "excerpts": openings + [_excerpt(run, words[at], places[at], int(steps[at])) for at in excerpted],
    }


def _touches(run: Run, by_merit: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """Each step and word that it touches, with one place where: by step, and then best word first."""
    merit = np.zeros(len(run.spelling.counts), np.intp)
    merit[by_merit] = np.arange(len(by_merit))
    places = np.flatnonzero(run.joins)
    words = np.searchsorted(run.spelling.walls, places) - 1
    steps = run.joins[places].astype(np.intp)
    _, first = np.unique(steps * len(merit) + merit[words], return_index=True)
    return steps[first], words[first], places[first]


def _excerpt(run: Run, word: int, place: int, step: int) -> Json:
    """The tokens around a place, as they stood just before the step."""
    opening, closing = run.spelling.walls[word : word + 2]
    radius = 8 * REACH
    while True:  # tokens can be long, so widen the view until it holds enough of them
        low, high = max(place - radius, opening + 1), min(place + radius, closing)
        joins = run.joins[low : high + 1]
        starts = low + np.flatnonzero((joins == 0) | (joins >= step))
        at = int(np.searchsorted(starts, place))
        if (at >= REACH or low == opening + 1) and (len(starts) - at > REACH or high == closing):
            break
        radius *= 4
    starts = starts[max(at - REACH, 0) : at + REACH + 1]

    inner = run.joins[starts[0] : starts[-1]]
    latest = np.maximum.reduceat(np.where(inner < step, inner, 0), starts[:-1] - starts[0]).tolist()
    symbols = [
        run.steps.made[made - 1] if made else run.spelling.symbols[start]
        for made, start in zip(latest, starts, strict=False)
    ]
    return {
        "count": int(run.spelling.counts[word]),
        "symbols": [int(symbol) for symbol in symbols],
        "joins": [0, *np.where(run.joins[starts[1:-1]] == step, step, 0).tolist()],
        "step": step,
        "cutLeft": bool(starts[0] > opening + 1),
        "cutRight": bool(run.spelling.symbols[starts[-1]] != WALL),
    }
