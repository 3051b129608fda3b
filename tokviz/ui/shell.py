"""What surrounds every page."""

from collections.abc import Callable
from copy import copy
from pathlib import Path

import streamlit as st

from tokviz.caching import once
from tokviz.classroom.scenes.scene import PAGES, Page
from tokviz.errors import TokvizError
from tokviz.paths import ROOT
from tokviz.serving.door import is_forwarded
from tokviz.ui.ahead import prepare_next_cards
from tokviz.ui.guide import show_guide
from tokviz.ui.notices import problem
from tokviz.ui.panels.comparison import comparison_controls
from tokviz.ui.panels.exercises import exercise_controls
from tokviz.ui.panels.languages import languages_controls
from tokviz.ui.sidebar.corpus import corpus_controls
from tokviz.ui.sidebar.invitation import invite_button
from tokviz.ui.sidebar.settings import one_tokenizer, two_scores
from tokviz.ui.sidebar.unigram import unigram_controls
from tokviz.ui.state.navigation import arrive, read_language, write_address
from tokviz.ui.state.runs import leave_jobs
from tokviz.ui.state.sharing import in_turn
from tokviz.ui.state.visit import visit
from tokviz.views.assets import FILES, script
from tokviz.views.headings import TITLES
from tokviz.wording import N_, speaking

CSS = "\n".join(
    file.read_text("utf-8")
    for file in (
        FILES["headings.css"],
        *map(Path(__file__).with_name, ("shell.css", "frame.css", "pages.css")),
    )
)
ICON, LOGO = (FILES[name].read_text("utf-8") for name in ("icon.svg", "logo.svg"))

SECTIONS: dict[str, tuple[Page, ...]] = {
    N_("Training"): ("merges", "scores", "unigram", "vocabulary", "corpus"),
    N_("Tokenizing"): ("pipeline", "compare", "languages"),
    N_("Practice"): ("exercises", "pretrain"),
}
# The sidebar's controls that apply to each page.
CONTROLS: dict[Page, Callable[[], None]] = {
    "merges": one_tokenizer,
    "scores": two_scores,
    "unigram": unigram_controls,
    "vocabulary": one_tokenizer,
    "corpus": lambda: None,
    "pipeline": one_tokenizer,
    "compare": comparison_controls,
    "languages": languages_controls,
    "exercises": exercise_controls,
    "pretrain": one_tokenizer,
}


@once
def _page(name: Page, title: str) -> st.Page:
    """Streamlit looks for its file each time that one is made. It also marks the one in use, so take a copy."""
    return st.Page(ROOT / "pages" / f"{name}.py", title=title)


def main() -> None:
    st.set_page_config(page_title="tokviz", page_icon=ICON, layout="wide")
    st.logo(LOGO, icon_image=ICON, size="large")
    st.html(f"<style>{CSS}</style>")
    st.components.v2.component("tokviz_tab", js=script("streamlit_tab.js"))(key="tab")
    if is_forwarded(st.context.headers):  # a traceback would show this computer's folders
        st.set_option("client.showErrorDetails", "none")
    now = visit()
    read_language()
    with speaking(now.language):
        pages = {name: copy(_page(name, str(TITLES[name][0]))) for name in PAGES}
        sections = {str(title): [pages[name] for name in names] for title, names in SECTIONS.items()}
    page = st.navigation(sections, position="top")
    arrive(next(name for name in PAGES if pages[name] is page))
    if now.scene.page != now.page:
        st.switch_page(pages[now.scene.page], query_params=st.query_params.to_dict())
    with in_turn():
        show_guide()
        with st.sidebar:
            corpus_controls()
            CONTROLS[now.scene.page]()
            invite_button()
        try:
            write_address()
            if "address" in now.refusals:
                problem(now.refusals["address"][0])
            page.run()
        except TokvizError as error:
            st.space("xsmall")
            problem(error)
        prepare_next_cards()
    now.drawn = now.showing
    leave_jobs()
