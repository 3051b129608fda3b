"""One sentence through one tokenizer, stage by stage."""

from functools import partial

import streamlit as st

from tokviz.encoding.explanation import explain
from tokviz.ui.controls import kept
from tokviz.ui.notices import heading, view_switch
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.inputs import show_inputs
from tokviz.ui.panels.lessons import lessons_button, show_lesson
from tokviz.ui.panels.player import show_explorer
from tokviz.ui.panels.run_notes import show_origin
from tokviz.ui.sentence import sentence_box, spelling_switch
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.tokenizers import OURS, hub_hint, other_names, other_tokenizer, try_again, upload_button
from tokviz.views.offline import explanation_page

with (top := heading("Pipeline", "From raw text to ids, and back")):
    lessons_button("Pipeline")
    view = view_switch("view", "Stages", "Model inputs")
    spelled = spelling_switch()
show_lesson("Pipeline")
with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
    sentence = sentence_box(labelled=False)
    name = st.selectbox(
        "Tokenizer",
        [OURS, *other_names()],
        accept_new_options=True,
        label_visibility="collapsed",
        placeholder=hub_hint(),
        on_change=try_again,
        **kept("explained"),
        width=270,
    )
    upload_button("explained", several=False)

explanation = explain(sentence, chosen_run() if name == OURS else other_tokenizer(name))
if explanation.run and explanation.run.steps.forced:
    show_origin(explanation.run)
with top:
    page_button(partial(explanation_page, explanation), "pipeline.html")
if view == "Stages":
    show_explorer(explanation, spelled)
else:
    show_inputs(explanation.encoder, sentence, spelled)
