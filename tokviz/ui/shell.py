"""What surrounds every page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError
from tokviz.paths import ROOT
from tokviz.ui.notices import problem
from tokviz.ui.panels.exercises import exercise_controls
from tokviz.ui.panels.languages import languages_controls
from tokviz.ui.sidebar import settings as sidebar
from tokviz.ui.sidebar.corpus import pick_corpus
from tokviz.ui.sidebar.invitation import invite_button
from tokviz.ui.state import choices, links
from tokviz.ui.state import sharing as room
from tokviz.ui.state.runs import leave_jobs

HERE = Path(__file__).parent

# Each page's script and title, and the sidebar's controls that apply to it.
PAGES: dict[str, tuple[str, Callable[[Corpus], None]]] = {
    "Merges": ("merges.py", sidebar.one_tokenizer),
    "Scores": ("scores.py", sidebar.two_scores),
    "Pipeline": ("pipeline.py", sidebar.one_tokenizer),
    "Vocabulary": ("vocabulary.py", sidebar.one_tokenizer),
    "Compare": ("compare.py", sidebar.all_kinds),
    "Languages": ("languages.py", languages_controls),
    "Pretrain": ("pretrain.py", sidebar.one_tokenizer),
    "Exercises": ("exercises.py", exercise_controls),
    "Corpus": ("corpus.py", lambda _: None),
}


def main() -> None:
    st.set_page_config(page_title="tokviz", page_icon=HERE / "icon.svg", layout="wide")
    st.logo(str(HERE / "logo.svg"), icon_image=str(HERE / "icon.svg"), size="large")
    st.html(HERE / "shell.css")
    pages = [st.Page(ROOT / "pages" / script, title=title) for title, (script, _) in PAGES.items()]
    page = st.navigation(pages, position="top")
    with room.fair_share():
        _draw(page)


def _draw(page: StreamlitPage) -> None:
    if change := st.session_state.pop("before_controls", None):  # once drawn, a control cannot be set
        change()
    with st.sidebar:
        links.read_sample()
        corpus = pick_corpus()
        choices.prepare(corpus)
        links.read_settings()
        controls = PAGES[page.title][1]
        if "opened" in st.session_state:
            sidebar.opened_run(controls is sidebar.one_tokenizer, page.title)
        if "opened" not in st.session_state or controls is not sidebar.one_tokenizer:
            controls(corpus)
        invite_button()
    links.write_address()
    try:
        page.run()
    except TokvizError as error:
        st.space("xsmall")
        problem(error)
    leave_jobs()
