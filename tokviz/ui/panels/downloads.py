"""Taking a run away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from tokviz.training.runs.caching import once_per_run
from tokviz.training.runs.export import tokenizer_files
from tokviz.training.runs.run import Run
from tokviz.training.runs.storage import run_bytes
from tokviz.ui.notices import remark
from tokviz.ui.state.sharing import charged
from tokviz.views.downloads import steps_workbook, tokenizer_zip
from tokviz.views.offline import run_page

DOWNLOADS = [
    ("The tokenizer", "tokenizer.zip", tokenizer_zip, "Unzip it for tokenizers or transformers."),
    (
        "The run",
        "run.json",
        run_bytes,
        "Upload it to open it again. It holds every distinct word of the corpus.",
    ),
    ("The table of steps", "steps.xlsx", steps_workbook, "A row for each merge."),
]


def download_button(run: Run) -> None:
    with st.popover(
        "Download", icon=":material/download:", type="tertiary", key="downloads", on_change="rerun"
    ) as menu:
        if not menu.open:
            return
        page = partial(run_page, run, [st.session_state.sentence])
        st.download_button(
            "The player, offline", charged(page), "merges.html", on_click="ignore", width="stretch"
        )
        remark("One file for a lectern or a course site. It holds a sample of the corpus's words.")
        for label, name, make, detail in DOWNLOADS:
            st.download_button(label, charged(partial(make, run)), name, on_click="ignore", width="stretch")
            remark(" ".join([detail, *(_left_out(run) if make is tokenizer_zip else [])]))


def page_button(make: Callable[[], bytes], name: str) -> None:
    """Download the view as one HTML file."""
    meaning = "This view as one file that works offline"
    st.download_button(
        "Download",
        charged(make),
        name,
        help=meaning,
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )


@once_per_run
def _left_out(run: Run) -> list[str]:
    return tokenizer_files(run)[1]
