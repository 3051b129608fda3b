"""How large should a vocabulary be? What it saves on text that it was not trained on."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import nan
from threading import Condition
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from tokviz.analysis.bits import bits_by_step
from tokviz.analysis.token_counts import token_counts
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.sources import CorpusLike, with_warnings
from tokviz.encoding.comparison import UNIGRAM_AT_EVERY_SIZE, line_up, step_for
from tokviz.encoding.encoder import encoder_of
from tokviz.errors import TokvizError
from tokviz.training.merging.settings import Settings
from tokviz.training.requests import AnyRun, Request, fulfilled, size_of
from tokviz.training.runs.run import Run
from tokviz.wording import listed

if TYPE_CHECKING:
    import pandas as pd

HELD_OUT_SHARE = 0.1
MERGES = 16_000
POINTS = 12
MEASURED_CHARACTERS = 100_000  # of each part
COUNTED_CHARACTERS = 300_000  # of the training part, that the counting model learns from
UNIGRAM = "unigram"

Wanted = dict[str, tuple[Request, Sequence[str]]]  # by name: a training, and the tokens to add after it


class Row(NamedTuple):
    split: str
    merges: int
    vocab_size: int
    tokens_per_word: float
    unknown_rate: float
    bits_per_token: float = nan
    bits_per_byte: float = nan
    note: str = ""  # why the held-out text has no bits


def held_out(
    corpus: CorpusLike,
    *,
    like: Mapping[str, AnyRun] | None = None,
    merges: int = MERGES,
    min_frequency: int = 2,
    strip_accents: bool | None = None,
    seed: int = 0,
    unigram: bool = False,
) -> pd.DataFrame:
    """What each vocabulary size gives, for the library's four kinds, and for the settings of each run in `like`.

    Duplicate texts are removed, and a tenth of the rest is held out from training. Each kind is measured from
    its own base vocabulary up to `merges` merges. The columns are `kind` and those of `Row`.
    """
    like = {} if like is None else like
    if not isinstance(like, Mapping) or not all(isinstance(run, AnyRun) for run in like.values()):
        raise TokvizError("Give like as runs by name, as in {'mine': run}.")
    training, rest = split(with_warnings(corpus), seed)
    own = {name: (run.settings, getattr(run, "added_tokens", ())) for name, run in like.items()}
    wanted = wanted_curves(merges, min_frequency, strip_accents, unigram, own)
    runs = [fulfilled(training, request) for request in trainings_for(wanted, merges)]
    return curves(wanted, runs, training, rest, merges)


def wanted_curves(
    merges: int, min_frequency: int, strip_accents: bool | None, unigram: bool, own: Wanted
) -> Wanted:
    kinds = [
        each for each in line_up(merges, min_frequency, strip_accents).values() if each.score == "frequency"
    ]
    usual: Wanted = {each.kind: (each, ()) for each in kinds}
    if unigram:
        usual[UNIGRAM] = UNIGRAM_AT_EVERY_SIZE, ()
    if taken := usual.keys() & own.keys():
        raise TokvizError("{names} already names a curve. Give your run another name.", names=listed(taken))
    return usual | own


def trainings_for(wanted: Wanted, merges: int = MERGES) -> list[Request]:
    """One training passes through every smaller size, and curves with the same settings share it."""
    return list(dict.fromkeys(_lengthened(request, merges) for request, _added in wanted.values()))


def _lengthened(request: Request, merges: int) -> Request:
    """Unigram's rounds depend on its size, and some scores are too slow to go further than they were asked."""
    if not isinstance(request, Settings) or request.score not in ("frequency", "likelihood"):
        return request
    return replace(request, merges=merges, vocab_size=None) if size_of(request) <= merges else request


def split(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus]:
    """The training part and the held-out part, each shuffled. No text is in both.

    A corpus of one text, as a file of code is, is cut after each line.
    """
    if len(corpus.texts) == 1 and not corpus.counts:
        corpus = replace(corpus, texts=re.split(r"(?<=\n)", corpus.texts[0]), sources=None)
    counts: Counter[str] = Counter()
    for text, count in zip(corpus.texts, corpus.counts or (), strict=False):
        counts[text.strip()] += count
    firsts: dict[str, str] = {}
    for text in filter(str.strip, corpus.texts):
        firsts.setdefault(text.strip(), text)
    texts = list(firsts.values())
    if len(texts) < 2:
        raise TokvizError(
            "A held-out test needs at least two different texts. Put each sentence on its own line."
        )
    random.Random(seed).shuffle(texts)
    cut = max(round(HELD_OUT_SHARE * len(texts)), 1)

    def part(kept: list[str]) -> Corpus:
        weights = corpus.counts and [counts[text.strip()] for text in kept]
        return replace(corpus, texts=kept, counts=weights, sources=None)

    return part(texts[cut:]), part(texts[:cut])


def curves(
    wanted: Wanted, runs: Sequence[AnyRun], training: Corpus, rest: Corpus, merges: int = MERGES
) -> pd.DataFrame:
    """`runs` are those of `trainings_for`, or the first of them.

    `attrs["sizes"]` has the size at which each training was asked to stop.
    """
    import pandas as pd

    done = dict(zip(trainings_for(wanted, merges), runs, strict=False))
    largest = max(len(run.vocab) for run in runs if isinstance(run, Run))
    rows, sizes = [], {}
    for name, (request, added) in wanted.items():
        if (run := done.get(_lengthened(request, merges))) is None:
            continue
        if isinstance(run, Run) and added:
            run = run.with_tokens(added)
        own = (
            step_for(run, getattr(request, "merges", None), request.vocab_size)
            if isinstance(run, Run)
            else None
        )
        measured = curve(run, training, rest, 0 if isinstance(run, Run) else largest, own)
        rows += [(name, *row) for row in measured]
        sizes[name] = next((row.vocab_size for row in measured if row.merges == own), len(run.vocab))
    frame = pd.DataFrame(rows, columns=["kind", *Row._fields])
    frame.attrs["sizes"] = sizes
    return frame


def _curve_key(run: AnyRun, training: Corpus, rest: Corpus, *sizes: int | None) -> object:
    return training.fingerprint, rest.fingerprint, run.settings, getattr(run, "added_tokens", ()), sizes


@cached(LRUCache(80), key=_curve_key, condition=Condition())
def curve(run: AnyRun, training: Corpus, rest: Corpus, largest: int, own: int | None) -> list[Row]:
    """It can take a second, so visitors share it. The step `own` is among its points."""
    points, rows = _points(run, largest, own), []
    steps = [step for step, _ in points]
    texts = {"training": _first(training, MEASURED_CHARACTERS), "held-out": _first(rest, MEASURED_CHARACTERS)}
    written = [sum(len(text.split()) for text in each) for each in texts.values()]
    bits = bits_by_step(run, _first(training, COUNTED_CHARACTERS), texts["held-out"], steps)
    counts = token_counts(run, texts["training"], texts["held-out"], steps)
    for step, size in points:
        for name, between_spaces, (tokens, unknowns) in zip(texts, written, counts[step], strict=True):
            figures = tokens / (between_spaces or 1), unknowns / (tokens or 1)
            row = Row(name, step if isinstance(run, Run) else 0, size, *figures)
            rows.append(row._replace(**bits[step]) if name == "held-out" else row)
    return rows


def _points(run: AnyRun, largest: int, own: int | None) -> list[tuple[int, int]]:
    """Steps or rounds with their sizes, smallest first. They are closer together where the curves bend."""
    spread = np.linspace(0, 1, POINTS) ** 2.5
    if isinstance(run, Run):
        steps = {*np.round(len(run.steps) * spread).astype(int).tolist(), own or 0}
        return [
            (step, encoder_of(run, step).vocab_size if run.added_tokens else int(run.vocab_sizes[step]))
            for step in sorted(steps)
        ]
    # Unigram has rounds far beyond the other kinds, and is measured up to the largest of their sizes.
    sizes = run.base_size + (largest - run.base_size) * spread
    return [
        (at, run.rounds[at].size)
        for at in dict.fromkeys([len(run.rounds) - 1, *map(run.round_within, sizes)])
    ]


def _first(part: Corpus, characters: int) -> list[str]:
    """The part is shuffled, so these are a random sample."""
    texts, room = [], characters
    for text in part.texts:
        texts.append(text[: min(room, MEASURED_CHARACTERS // 10)])  # so that no one text is the whole sample
        if (room := room - len(texts[-1])) <= 0:
            break
    return texts
