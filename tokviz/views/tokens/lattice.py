"""A word as Unigram sees it: every piece that fits, and the best few ways through them."""

from collections.abc import Callable
from html import escape
from math import floor, log
from random import Random

from tokviz.encoding.models.model import Part
from tokviz.encoding.models.splits import Segmentation, count_of, ranked, sampled
from tokviz.encoding.models.unigram import Arrival, UnigramTrace
from tokviz.wording import _, ngettext

RANKED = 3
SAMPLES, ALPHA = 12, 0.2
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

Chip = Callable[[Part, str], str]


def probability(score: float) -> str:
    """From its log, to three figures. It may be too small for a float."""
    digits, shift = f"{10 ** (score / log(10) % 1):.2e}".split("e")
    power = floor(score / log(10)) + int(shift)
    if power >= -4:
        return f"{float(digits) * 10**power:.{max(2 - power, 0)}f}"
    return f"{digits}·10{str(power).translate(SUPERSCRIPT)}"


def lattice_html(trace: UnigramTrace, chip: Chip) -> str:
    best = ranked(trace, RANKED)
    title = ngettext("{n:,} possible split", "The best of {n:,} possible splits", count_of(trace))
    rows = "".join(f"<li>{_working(each, chip)}</li>" for each in best)
    splits = f'<div><small>{title}</small><ol class="tv-splits">{rows}</ol></div>'
    return f'<div class="tv-unigram">{_grid(trace, best[0], chip)}{splits}</div>'


def samples_html(trace: UnigramTrace, chip: Chip) -> str:
    """`explorer.js` shows them one by one."""
    if count_of(trace) == 1:
        return ""
    chance = Random(0)
    draws = (sampled(trace, ALPHA, chance).pieces for _draw in range(SAMPLES))
    items = "".join(f"<li>{''.join(chip(way.part, '') for way in each)}</li>" for each in draws)
    summary = _("Sample other splits")
    meaning = _(
        "A model can be trained on a random split each time. This is called subword regularization. Here a split is "
        "drawn in proportion to its probability to the power {alpha}.",
        alpha=ALPHA,
    )
    body = f"<summary>{summary}</summary><p>{escape(meaning)}</p><ul>{items}</ul>"
    return f'<details class="tv-samples">{body}</details>'


def _grid(trace: UnigramTrace, best: Segmentation, chip: Chip) -> str:
    """A column for each character. The browser stacks the pieces, shortest first."""
    ways = sorted(
        (way for ways in trace.arrivals for way in ways),
        key=lambda way: (way.part.end - way.part.start, way.part.start),
    )
    cells = ""
    for way in ways:
        place = f"{way.part.start + 1}/{way.part.end + 1}"
        look = "tv-on-path" if way in best.pieces else ""
        if way.part.end - way.part.start > 1:
            look += " tv-wide"
        cells += f'<span class="{look}" style="grid-column:{place}">{_with_probability(way, chip)}</span>'
    return f'<div class="tv-lattice" tabindex="0">{cells}</div>'


def _working(split: Segmentation, chip: Chip) -> str:
    terms = "<i>×</i>".join(f"<span>{_with_probability(way, chip)}</span>" for way in split.pieces)
    return f"{terms}<b>= {probability(split.score)}</b>"


def _with_probability(way: Arrival, chip: Chip) -> str:
    return f"{chip(way.part, '')}<small>{probability(way.score)}</small>"
