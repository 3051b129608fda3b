"""What kind of thing each entry of a run is."""

import numpy as np

from tokviz.training.merging.alphabet import Counts
from tokviz.training.runs.run import Run
from tokviz.wording import N_

KINDS_OF_ENTRY = OLD, PART, CHARACTER, PIECE, WORD, SPECIAL = (
    N_("Pretrained"),
    N_("Parts of characters"),
    N_("Single characters"),
    N_("Word pieces"),
    N_("Whole words"),
    N_("Special tokens"),
)


def kinds_by_step(run: Run) -> dict[str, Counts]:
    """How many entries of each kind there are after each number of merges. Kinds that never occur are left out."""
    notation, specials = run.pipeline.notation, set(run.settings.whole_tokens)
    bare = [notation.bare(token) for token in run.tokens]
    words = set(bare).intersection(run.words)

    def kind_of(token: str, spelled: str) -> str:
        text = notation.text_of(spelled)
        if token in specials:
            return SPECIAL
        if text is None:
            return PART
        if len(text) <= 1:
            return CHARACTER
        return (
            WORD if spelled in words and token == notation.marked(spelled, first=True, last=True) else PIECE
        )

    kinds = np.array([KINDS_OF_ENTRY.index(kind) for kind in map(kind_of, run.tokens, bare)], np.int64)
    kinds[: run.pipeline.pretrained_size] = KINDS_OF_ENTRY.index(OLD)
    totals = (np.cumsum([0, *(kinds == at)])[run.vocab_sizes] for at in range(len(KINDS_OF_ENTRY)))
    return {kind: its for kind, its in zip(KINDS_OF_ENTRY, totals, strict=True) if its[-1]}
