"""A run as data frames."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from tokviz.training.runs.run import Run


def steps_frame(run: Run) -> pd.DataFrame:
    steps, tokens = run.steps, np.array(run.tokens, dtype=object)
    parts = {"left": steps.column("left"), "right": steps.column("right"), "token": steps.made}
    readable = run.pipeline.notation.readable
    score_type = np.int64 if run.settings.score == "frequency" else np.float64
    return pd.DataFrame(
        {
            "step": np.arange(1, len(steps) + 1),
            "left": tokens[steps.column("left")],
            "right": tokens[steps.column("right")],
            "token": tokens[steps.made],
            "id": steps.made,
            "count": steps.column("count"),
            "left_count": steps.column("left_count"),
            "right_count": steps.column("right_count"),
            "score": np.array([winner.score for winner in steps.winners()], score_type),
            "saved": steps.column("saved"),
            "forced": np.isin(np.arange(1, len(steps) + 1), list(steps.forced)),
            **{f"{name}_text": list(map(readable, tokens[ids])) for name, ids in parts.items()},
        }
    )


def growth_frame(run: Run) -> pd.DataFrame:
    # Σ c·ln(c/N) is Σ c·ln c − N·ln N, and a merge changes only three of the counts c.
    steps = run.steps
    counts = run.spelling.token_counts(len(run.tokens))
    in_use, weight = sum(map(bool, counts)), math.fsum(map(_c_log_c, counts))
    rows = [(in_use, weight)]
    columns = (steps.column("left"), steps.column("right"), steps.made, steps.column("saved"))
    for left, right, token, saved in zip(*(column.tolist() for column in columns), strict=True):
        for changed, change in ((left, -saved), (right, -saved), (token, saved)):
            old, new = counts[changed], counts[changed] + change
            in_use += bool(new) - bool(old)
            weight += _c_log_c(new) - _c_log_c(old)
            counts[changed] = new
        rows.append((in_use, weight))
    totals = steps.totals.tolist()
    return pd.DataFrame(
        {
            "step": np.arange(len(rows)),
            "vocab_size": run.vocab_sizes,
            "tokens": totals,
            "tokens_in_use": [in_use for in_use, _ in rows],
            "log_likelihood": [weight - _c_log_c(n) for (_, weight), n in zip(rows, totals, strict=True)],
        }
    )


def _c_log_c(count: int) -> float:
    return count * math.log(count) if count else 0.0
