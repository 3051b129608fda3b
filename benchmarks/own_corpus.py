"""Evaluating tokenizers on a corpus, and extending a large one."""

import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil

import tokviz
from benchmarks.pretrained import ENTRIES
from benchmarks.report import against, seconds, table

MERGES = 8000


def measure(corpora: list[Path]) -> None:
    gpt2 = tokviz.pretrained("openai-community/gpt2")

    def evaluating() -> Iterator[list[str]]:
        for path in corpora:
            corpus = tokviz.read_corpus(path)
            evaluate = partial(tokviz.evaluate, tokenizers={"GPT-2": gpt2})
            cells = _beside(partial(evaluate, corpus), partial(gpt2.encode_batch, corpus.texts), 1.5)
            part = corpus.texts[::10]
            longer = [" ".join([text] * 4) for text in part]
            yield [
                path.name,
                *cells,
                " / ".join(_peak(partial(evaluate, tokviz.Corpus(each))) for each in (part, longer)),
            ]

    headings = ["Corpus", "Seconds", "Ratio", "Megabytes, with a tenth / with its texts four times as long"]
    table("`evaluate` / `encode_batch`, with GPT-2", headings, evaluating())
    table(
        "Memory after evaluating a run at more and more sizes",
        ["Corpus", "Megabytes gained"],
        map(_gained, corpora),
    )
    texts = tokviz.read_corpus(corpora[0]).texts
    both_ways = [*texts, *(text[::-1] for text in texts)]  # the first corpus alone has too few pairs
    base = tokviz.train(both_ways, "byte", vocab_size=ENTRIES, min_frequency=1).tokenizer()
    corpus = tokviz.read_corpus(corpora[-1])
    extend = partial(tokviz.extend, base, corpus, merges=MERGES)
    rows = [[corpora[-1].name, *_beside(extend, partial(tokviz.train, corpus, "byte", merges=MERGES), 2)]]
    table(f"{MERGES:,} merges from {base.get_vocab_size():,} entries / from nothing", headings[:3], rows)


def _gained(path: Path) -> list[str]:
    """As when a visitor moves the slider on Compare. It is counted from the first ten sizes, and must stay level."""
    part = tokviz.Corpus(tokviz.read_corpus(path).texts[::40])
    run, held = tokviz.train(part, "byte"), []
    for merges in range(40):
        tokviz.evaluate(part, {"ours": run}, merges=25 * merges)
        held.append(psutil.Process().memory_info().rss / 1e6)
    return [path.name, against(f"{held[-1] - held[9]:.0f}", held[-1] < held[9] + 30)]


def _beside(ours: Callable[[], object], theirs: Callable[[], object], most: float) -> list[str]:
    rounds = [(seconds(ours), seconds(theirs)) for _ in range(3)]
    a, b = map(statistics.median, zip(*rounds, strict=True))
    return [f"{a:.1f} / {b:.1f}", against(f"{a / b:.2f}×", a <= most * b)]


def _peak(work: Callable[[], object]) -> str:
    tracemalloc.start()
    work()
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{peak / 1e6:.0f}"
