"""Results as Markdown tables, ready for the manual."""

import time
from collections.abc import Callable, Iterable, Sequence


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it has been measured."""
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def against(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} **missed**"


def ratio(ours: float, other: float, most: float) -> str:
    value = ours / max(other, 1e-9)
    return against(f"{value:.2f}×" if most < 10 else f"{value:.1f}×", value <= most)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    _result = work()  # freeing it is not timed
    return time.perf_counter() - start
