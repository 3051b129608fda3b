"""Taking a run or a view away."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from tokviz.caching import once_for_each
from tokviz.training.runs.export import tokenizer_files
from tokviz.training.runs.run import Run
from tokviz.training.runs.storage import run_bytes
from tokviz.ui.notices import remark
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.sharing import charged
from tokviz.views.downloads import steps_workbook, tokenizer_zip
from tokviz.views.offline import run_page
from tokviz.wording import _, joined


def file_button(label: str, make: Callable[[], bytes], name: str, **look: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, charged(make), name, on_click="ignore", **look)


def page_button(make: Callable[[], bytes], name: str) -> None:
    meaning = _("This view as one file that works offline")
    file_button(_("Download"), make, name, help=meaning, icon=":material/download:", type="tertiary")


def download_button(run: Run) -> None:
    menu = st.popover(
        _("Download"), icon=":material/download:", type="tertiary", key="downloads", on_change="rerun"
    )
    if not menu.open:
        return
    ending = "-what-if" * bool(run.steps.forced)
    with menu:
        page = partial(run_page, run, [setup().sentence])
        file_button(_("The player, offline"), page, f"merges{ending}.html", width="stretch")
        remark(_("One file for a lectern or a course site. It holds a sample of the corpus's words."))
        file_button(
            _("The tokenizer"), partial(tokenizer_zip, run), f"tokenizer{ending}.zip", width="stretch"
        )
        remark(joined([_("Unzip it for tokenizers or transformers."), *_left_out(run)]))
        file_button(_("The run"), partial(run_bytes, run), f"run{ending}.json", width="stretch")
        remark(_("Upload it to open it again. It holds every distinct word of the corpus."))
        file_button(
            _("The table of steps"), partial(steps_workbook, run), f"steps{ending}.xlsx", width="stretch"
        )
        remark(_("A row for each merge."))


@once_for_each
def _left_out(run: Run) -> list[str]:
    return tokenizer_files(run)[1]
