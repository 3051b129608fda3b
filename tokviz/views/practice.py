"""Practice sheets with every answer prepared, so that a page can mark them."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import product
from typing import Any

from tokviz.homework.marking import mark
from tokviz.homework.mistakes import Tally
from tokviz.homework.typed_text import Pair
from tokviz.homework.worksheets import MERGES, SEEDS, Sheet, sheet_for
from tokviz.views.blocks import Practice
from tokviz.views.reports.worksheets import sheet_html
from tokviz.wording import _

SHEETS = 5  # by each score


def practice_sheet(practice: Practice) -> Sheet:
    return replace(sheet_for("practice", practice.seed, practice.script, practice.score), student="")


def answered_html(practice: Practice) -> str:
    """Only Python can read an answer in free text, so it is shown as it was typed."""
    boxes = {_("Your merges"): practice.merges, _("The word's tokens"): practice.tokens}
    lines = "".join(f"<p>{label}: <b>{escape(text)}</b></p>" for label, text in boxes.items() if text)
    sheet = sheet_html(practice_sheet(practice), blanks=False)
    return f'{sheet}<div class="tv-prose">{lines}</div>' if lines else sheet


def practice_data(first: Practice) -> list[dict[str, Any]]:
    scores = sorted(("frequency", "likelihood"), key=lambda score: score != first.score)
    others = [
        Practice(first.script, score, (first.seed + later) % SEEDS)
        for score in scores
        for later in range(SHEETS)
    ]
    return list(map(_prepared, [first, *others[1:]]))


def _prepared(practice: Practice) -> dict[str, Any]:
    sheet = practice_sheet(practice)
    run = sheet.run
    wrong = list(_counted_once(sheet))
    for done, right in enumerate(run.merges):
        wrong += [[*run.merges[:done], pair] for pair in run.state(done).pairs if pair != right]
    return {
        "html": answered_html(practice),
        "solution": sheet_html(sheet, key=True),
        "merges": run.merges,
        "feedback": [[merges, str(mark(run, merges).feedback)] for merges in wrong],
        "tokens": sheet.tokens,
    }


def _counted_once(sheet: Sheet) -> Iterator[list[Pair]]:
    """The best pairs of the first count, in every order that their ties allow."""
    scores = Tally(sheet.run.state(0).words).scores(sheet.run.settings.score_function)
    places = [
        [pair for pair in scores if scores[pair] == best] for best in sorted(scores.values())[::-1][:MERGES]
    ]
    return (list(merges) for merges in product(*places) if len(set(merges)) == MERGES)
