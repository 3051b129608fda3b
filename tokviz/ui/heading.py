"""The first row of every page."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.classroom.scenes.scene import Page
from tokviz.ui.parts.examples import try_this_button
from tokviz.ui.state.navigation import scene
from tokviz.wording import N_

# Each page's title, and the question that it answers.
TITLES: dict[Page, tuple[str, str]] = {
    "merges": (N_("Merges"), N_("How does a tokenizer learn its tokens?")),
    "scores": (N_("Scores"), N_("Which pair should be merged first?")),
    "unigram": (N_("Unigram"), N_("Which pieces does the corpus need least?")),
    "vocabulary": (N_("Vocabulary"), N_("What was learned, and how much is enough?")),
    "corpus": (N_("Corpus"), N_("What text does the tokenizer learn from?")),
    "pipeline": (N_("Pipeline"), N_("How does a sentence become ids?")),
    "compare": (N_("Compare"), N_("How do tokenizers differ on one sentence?")),
    "languages": (N_("Languages"), N_("How many tokens does each language need?")),
    "exercises": (N_("Exercises"), N_("Can you train a tokenizer by hand?")),
    "pretrain": (N_("Pretrain"), N_("What does a model learn from the tokens?")),
}


def heading(*details: str) -> DeltaGenerator:
    """Returns the place for the page's buttons. On a narrow screen they go under the title."""
    title, question = map(str, TITLES[scene().page])
    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", key="heading"):
        st.html(
            f'<div class="tv-heading"><h1>{escape(title)}</h1> <b>{escape(question)}</b>'
            f"<span>{escape(' · '.join(map(str, details)))}</span></div>"
        )
        with (
            buttons := st.container(
                horizontal=True, vertical_alignment="center", width="content", key="tools"
            )
        ):
            try_this_button()
    return buttons
