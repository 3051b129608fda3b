"""Training beside `tokenizers` and two other trainers, and against a tenth of the text."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.one_training import ENTRIES
from benchmarks.report import ratio, table
from tokviz.training.pipeline.kinds import LIBRARY_KINDS

SECONDS = 300  # allowed for one training
RIVALS = {"byte": ["rustbpe"], "sentencepiece": ["sentencepiece"]}  # other trainers that are like a kind
ALLOWED = {("en", "rustbpe"): 1.4}  # times a rival's, where that is not 1
CASES = [*((kind, "frequency") for kind in LIBRARY_KINDS), ("wordpiece", "likelihood")]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    entries: float


def measure(corpora: list[Path], repeats: int) -> None:
    results: dict[tuple[Path, str], dict[str, Cost]] = {}

    def costs(path: Path, kind: str, *trainers: str) -> dict[str, Cost]:
        """The medians of runs taken in turn, so that a slow spell of the machine slows them all."""
        rounds = [{trainer: _cost(path, trainer, kind) for trainer in trainers} for _ in range(repeats)]
        return {
            name: Cost(*map(median, zip(*(each[name] for each in rounds), strict=True))) for name in trainers
        }

    def beside_the_library() -> Iterator[list[str]]:
        for path in corpora:
            for kind, score in CASES:
                if (path, kind) not in results:
                    scores = [each for other, each in CASES if other == kind]
                    results[path, kind] = costs(path, kind, *scores, "library", *RIVALS.get(kind, ()))
                mine, theirs = results[path, kind][score], results[path, kind]["library"]
                assert mine.entries == theirs.entries, (
                    "the corpus is too small for both to fill the vocabulary"
                )
                yield [
                    path.name,
                    _name(kind, score),
                    f"{mine.seconds:.2f} / {theirs.seconds:.2f}",
                    ratio(mine.seconds, theirs.seconds, 0.6 if score == "frequency" else 0.9),
                    f"{mine.megabytes:.0f} / {theirs.megabytes:.0f}",
                    ratio(mine.megabytes, theirs.megabytes, 1.5),
                ]

    def beside_rivals() -> Iterator[list[str]]:
        for path in corpora:
            for kind, [rival] in RIVALS.items():
                mine, theirs = results[path, kind]["frequency"], results[path, kind][rival]
                times = f"{mine.seconds:.2f} / {theirs.seconds:.2f}"
                most = ALLOWED.get((path.name, rival), 1)
                yield [path.name, f"{kind} / {rival}", times, ratio(mine.seconds, theirs.seconds, most)]

    def beside_a_tenth() -> Iterator[list[str]]:
        for path in corpora:
            for kind, score in CASES:
                cells = [path.name, _name(kind, score)]
                for spaces in ("kept", "removed"):
                    whole = (
                        results[path, kind][score]
                        if spaces == "kept"
                        else _cost(path, score, kind, 1, spaces)
                    )
                    tenth = _cost(path, score, kind, 10, spaces)
                    cells += [
                        ratio(whole.seconds, tenth.seconds, 12),
                        ratio(whole.megabytes, tenth.megabytes, 12),
                    ]
                yield [*cells, f"{whole.seconds:.1f} s, {whole.megabytes:.0f} MB"]

    headings = ["Corpus", "Kind", "Seconds", "Ratio", "Megabytes", "Ratio"]
    table(f"Training {ENTRIES:,} entries: tokviz / the library", headings, beside_the_library())
    table("Beside other trainers", ["Corpus", "Kind / trainer", "Seconds", "Ratio"], beside_rivals())
    headings = [
        "Corpus",
        "Kind",
        "Time",
        "Memory",
        "Time, no spaces",
        "Memory, no spaces",
        "All of it, no spaces",
    ]
    table("Ten times the text", headings, beside_a_tenth())


def _cost(path: Path, trainer: str, kind: str, every: int = 1, spaces: str = "kept") -> Cost:
    command = [sys.executable, "-m", "benchmarks.one_training", trainer, kind, str(path), str(every), spaces]
    seconds, size, entries = json.loads(subprocess.check_output(command, timeout=SECONDS))
    return Cost(seconds, size / 1e6, entries)


def _name(kind: str, score: str) -> str:
    return kind if score == "frequency" else f"{kind}, {score}"
