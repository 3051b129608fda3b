"""Some texts as tokens, at several sizes of one run."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from tokviz.encoding.encoder import encoder_of, without_cache
from tokviz.models.counting import end_to_end
from tokviz.models.kneser_ney import Ids
from tokviz.training.requests import AnyRun
from tokviz.training.runs.run import Run


def token_counts(
    run: AnyRun, training: list[str], rest: list[str], steps: list[int]
) -> dict[int, list[tuple[int, int]]]:
    """For each step or round, the tokens of both parts, and how many of those are unknown."""
    unknown = run.vocab.get(run.pipeline.spec["model"]["unk_token"], -1)
    counts = {}
    for step, _size, ids, lengths in encodings_by_step(run, [*training, *rest], steps):
        parts = np.split(ids, [lengths[: len(training)].sum()])
        counts[step] = [(len(part), int(np.count_nonzero(part == unknown))) for part in parts]
    return counts


def encodings_by_step(run: AnyRun, texts: list[str], steps: list[int]) -> Iterator[tuple[int, int, Ids, Ids]]:
    """Each step with its vocabulary's size, the ids, and the texts' lengths. BPE encodes only once."""
    if not (isinstance(run, Run) and _can_be_undone(run)):
        split = encoder_of(run).splitter.words_of(texts)  # the same at every size
        for step in steps:
            tokenizer = without_cache(run.tokenizer(step))
            yield step, tokenizer.get_vocab_size(), *end_to_end(_ids(split, tokenizer))
        return
    ids, lengths = end_to_end(encoder_of(run).ids(texts))
    text_of = np.repeat(np.arange(len(texts)), lengths)
    parents = [run.steps.column(side) for side in ("left", "right")]
    for step in sorted(steps, reverse=True):
        size = int(run.vocab_sizes[step])
        while len(late := np.flatnonzero(ids >= size)):  # each goes back to the pair that made it
            left, right = (side[ids[late] - run.base_size] for side in parents)
            ids[late] = right
            ids, text_of = np.insert(ids, late, left), np.insert(text_of, late, text_of[late])
        yield step, size, ids.copy(), np.bincount(text_of, minlength=len(texts))


def _ids(split: list[list[tuple[str, bool]]], tokenizer: Tokenizer) -> list[list[int]]:
    """Each distinct word is encoded once."""
    model = tokenizer.model
    ids_of: dict[tuple[str, bool], list[Any]] = {}
    for word, is_added in set().union(*split):
        ids = [tokenizer.token_to_id(word)] if is_added else [token.id for token in model.tokenize(word)]
        ids_of[word, is_added] = ids
    return [list(chain.from_iterable(map(ids_of.__getitem__, words))) for words in split]


def _can_be_undone(run: Run) -> bool:
    """Whether a token in a text tells which merges made it. WordPiece matches, and does not merge."""
    model = run.pipeline.spec["model"]
    each_is_new = len(run.tokens) == run.base_size + len(run.steps)
    return model["type"] == "BPE" and each_is_new and not model.get("ignore_merges") and not run.added_tokens
