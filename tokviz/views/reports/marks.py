"""A class's marks, as a table to read."""

from html import escape

import pandas as pd

from tokviz.views.markup import framed, table

UNMARKED = {"unreadable": "Check by hand", "no-answer": "No answer"}


def marks_html(frame: pd.DataFrame) -> str:
    """Rows that need the lecturer come first."""
    rows = [
        [
            escape(row["student"]),
            f"<mark>{UNMARKED[row['cause']]}</mark>"
            if pd.isna(row["marks"])
            else f"{row['marks']} of {row['out_of']}",
            escape(row["feedback"]),
        ]
        for row in sorted(frame.to_dict("records"), key=lambda row: row["cause"] != "unreadable")
    ]
    return framed(table(("Student", "Mark", "Feedback"), rows), "marks")
