"""How well the counting model predicts held-out text, at several sizes of one run."""

from typing import Any

import numpy as np

from tokviz.analysis.token_counts import encodings_by_step
from tokviz.encoding.encoder import encoder_of
from tokviz.models.counting import CONTEXT
from tokviz.models.kneser_ney import KneserNey, windows_of
from tokviz.models.model import loss_of
from tokviz.training.requests import AnyRun


def bits_by_step(
    run: AnyRun, training: list[str], rest: list[str], steps: list[int]
) -> dict[int, dict[str, Any]]:
    """For each step or round: the two figures, or a note on why there are none."""
    encoder = encoder_of(run)
    if loss := loss_of(encoder, rest, encoder.ids(rest)):
        return {step: {"note": loss} for step in steps}
    figures, byte_count = {}, sum(len(text.encode()) for text in rest)
    for step, size, ids, lengths in encodings_by_step(run, [*training, *rest], steps):
        windows, seen = windows_of(ids, lengths, CONTEXT, size), int(lengths[: len(training)].sum())
        bits = -np.log2(KneserNey(windows[:seen], np.ones(seen), size).probabilities(windows[seen:]))
        figures[step] = {
            "bits_per_token": float(bits.mean()),
            "bits_per_byte": float(bits.sum()) / byte_count,
        }
    return figures
