"""A class's marks, as a table to read."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from tokviz.views.markup import framed, table
from tokviz.wording import N_, _, language

if TYPE_CHECKING:
    import pandas as pd

WITHOUT_MARKS = {"unreadable": N_("Check by hand"), "no-answer": N_("No answer")}


def marks_html(frame: pd.DataFrame) -> str:
    """Rows that need the lecturer come first."""
    rows = [
        [
            escape(row["student"]),
            f"<mark>{WITHOUT_MARKS[row['cause']]}</mark>"
            if row["cause"] in WITHOUT_MARKS
            else _("{marks} of {most}", marks=row["marks"], most=row["out_of"]),
            escape(str(row["feedback"])),
        ]
        for row in sorted(frame.to_dict("records"), key=lambda row: row["cause"] != "unreadable")
    ]
    headings = _("Student"), _("Marks"), _("Feedback")
    return framed(table(headings, rows, f' lang="{language()}"'), "marks")
