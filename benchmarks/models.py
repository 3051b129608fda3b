"""What a language model adds to the wait."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import tokviz
from benchmarks.report import ratio, seconds, table
from tokviz.models.weights import has_torch

PROMPT = "The students opened their books and read about"


def measure(corpora: list[Path]) -> None:
    rows = [*(_next() if has_torch() else ()), *(row for path in corpora for row in _counting(path))]
    table("Language models", ["What", "Measured", "Must"], rows)


def _paired(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    return list(map(median, zip(*([seconds(work) for work in works] for _ in range(repeats)), strict=True)))


def _next() -> Iterator[list[str]]:
    import torch
    from transformers import AutoModelForCausalLM

    model = tokviz.language_model("GPT-2", show_progress=False)
    network, ids = AutoModelForCausalLM.from_pretrained(model.name), torch.tensor([model.prompt_ids(PROMPT)])
    with torch.inference_mode():
        ours, forward = _paired(partial(model.next, PROMPT), partial(network, ids), repeats=21)
    yield [
        "`next` / GPT-2's forward pass",
        f"{1000 * ours:.0f} / {1000 * forward:.0f} ms, {ratio(ours, forward, 1.5)}",
        "1.5×",
    ]


def _counting(path: Path) -> Iterator[list[str]]:
    whole = tokviz.read_corpus(path)
    per_byte = whole.characters / sum(len(text.encode()) for text in whole.texts)
    small, large = (whole.within(int(size * per_byte)) for size in (10**6, 10**7))
    train = partial(tokviz.train, small, "byte", merges=5000)
    runs = [train() for _ in range(5)]  # a new one each time, as a student has
    ours, training = _paired(lambda: tokviz.language_model(runs.pop(), small), train)
    yield [
        f"The counting model / its tokenizer's 5,000 merges, on 1 MB ({path.name})",
        f"{ours:.2f} / {training:.2f} s, {ratio(ours, training, 1)}",
        "1×",
    ]
    works = [partial(tokviz.language_model, train(), corpus) for corpus in (small, large)]
    (less, more), peaks = _paired(*works, repeats=3), list(map(_peak, works))
    yield [
        f"10 MB / 1 MB: time, Python's memory ({path.name})",
        f"{ratio(more, less, 12)}, {ratio(peaks[1], peaks[0], 12)}",
        "12×",
    ]


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
