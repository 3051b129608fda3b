"""Taking a run away."""

from functools import partial

import streamlit as st

from tokviz.training.caching import once_per_run
from tokviz.training.export import tokenizer_files
from tokviz.training.run import Run
from tokviz.training.storage import run_bytes
from tokviz.ui.notices import remark
from tokviz.views.downloads import steps_workbook, tokenizer_zip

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
        for label, name, make, detail in DOWNLOADS:
            st.download_button(label, partial(make, run), name, on_click="ignore", width="stretch")
            remark(" ".join([detail, *(_left_out(run) if make is tokenizer_zip else [])]))


@once_per_run
def _left_out(run: Run) -> list[str]:
    return tokenizer_files(run)[1]
