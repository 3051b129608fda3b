"""Practice sheets with every answer prepared, so that a page can mark them."""

from dataclasses import replace
from typing import Any

from tokviz.classroom.homework.marking import mark
from tokviz.classroom.homework.worksheets import Sheet, sheet_for
from tokviz.training.merging.textbook import pair_counts
from tokviz.views.reports.worksheets import sheet_html

SHEETS = 5  # by each score


def practice_data(script: str, first_score: str) -> list[dict[str, Any]]:
    scores = sorted(("frequency", "likelihood"), key=lambda score: score != first_score)
    return [
        _prepared(replace(sheet_for("practice", seed, script, score), student=""))
        for score in scores
        for seed in range(SHEETS)
    ]


def _prepared(sheet: Sheet) -> dict[str, Any]:
    run, feedback = sheet.run, []
    for done, right in enumerate(run.merges):
        pairs = [(pair.left, pair.right) for pair in pair_counts(run.state(done).words)]
        wrong = (pair for pair in pairs if pair != right)
        feedback.append([[*pair, str(mark(run, [*run.merges[:done], pair]).feedback)] for pair in wrong])
    return {
        "html": sheet_html(sheet, blanks=False),
        "solution": sheet_html(sheet, key=True),
        "merges": run.merges,
        "feedback": feedback,
        "tokens": sheet.tokens,
    }
