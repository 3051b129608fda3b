"""What surrounds every page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from tokviz.classroom.scenes.scene import PAGES, Page
from tokviz.errors import TokvizError
from tokviz.paths import ROOT
from tokviz.ui.notices import problem
from tokviz.ui.panels.comparison import comparison_controls
from tokviz.ui.panels.exercises import exercise_controls
from tokviz.ui.panels.languages import languages_controls
from tokviz.ui.sidebar.corpus import corpus_controls
from tokviz.ui.sidebar.invitation import invite_button
from tokviz.ui.sidebar.settings import one_tokenizer, two_scores
from tokviz.ui.state.navigation import arrive, linked_scene, write_address
from tokviz.ui.state.runs import leave_jobs
from tokviz.ui.state.sharing import in_turn
from tokviz.ui.state.visit import visit
from tokviz.views.assets import script
from tokviz.wording import N_, speaking

HERE = Path(__file__).parent

# Each page's title, and the sidebar's controls that apply to it.
LAYOUT: dict[Page, tuple[str, Callable[[], None]]] = {
    "merges": (N_("Merges"), one_tokenizer),
    "scores": (N_("Scores"), two_scores),
    "pipeline": (N_("Pipeline"), one_tokenizer),
    "vocabulary": (N_("Vocabulary"), one_tokenizer),
    "compare": (N_("Compare"), comparison_controls),
    "languages": (N_("Languages"), languages_controls),
    "pretrain": (N_("Pretrain"), one_tokenizer),
    "exercises": (N_("Exercises"), exercise_controls),
    "corpus": (N_("Corpus"), lambda: None),
}


def main() -> None:
    st.set_page_config(page_title="tokviz", page_icon=HERE / "icon.svg", layout="wide")
    st.logo(str(HERE / "logo.svg"), icon_image=str(HERE / "icon.svg"), size="large")
    st.html(HERE / "shell.css")
    st.components.v2.component("tokviz_tab", js=script("streamlit_tab.js"))(key="tab")
    now, linked = visit(), linked_scene()
    with speaking((linked or now.scene).lang):
        pages = [st.Page(ROOT / "pages" / f"{name}.py", title=str(LAYOUT[name][0])) for name in PAGES]
    page = st.navigation(pages, position="top")
    arrive(PAGES[pages.index(page)], linked)
    with in_turn():
        with st.sidebar:
            corpus_controls()
            LAYOUT[now.scene.page][1]()
            invite_button()
        try:
            write_address()
            if "address" in now.refusals:
                problem(now.refusals["address"][0])
            page.run()
        except TokvizError as error:
            st.space("xsmall")
            problem(error)
    now.drawn_page = now.scene.page
    leave_jobs()
