"""One sentence through one tokenizer, stage by stage."""

from functools import partial

import streamlit as st

from tokviz.classroom.scenes.scene import OURS
from tokviz.encoding.explanation import explain
from tokviz.ui.controls import sentence_box, spelling_switch, tokenizer_menu, view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.comparison import hub_hint, upload_button
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.explorer import show_explorer
from tokviz.ui.panels.inputs import show_inputs
from tokviz.ui.panels.run_notes import describe, show_what_if
from tokviz.ui.panels.unknowns import show_unknowns
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.tokenizers import label_of, other_names, tokenizer
from tokviz.views.offline import explanation_page, page
from tokviz.wording import _

name = scene().explained
with (top := heading(*(describe(chosen_run()) if name == OURS else [label_of(name)]))):
    view = view_switch("pipeline_view", {"stages": _("Stages"), "inputs": _("Model inputs")})
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    sentence = sentence_box()
    offered = [OURS, *other_names()]
    tokenizer_menu(_("Tokenizer"), "explained", offered, label_visibility="collapsed", placeholder=hub_hint())
    upload_button()

explanation = explain(sentence, tokenizer(name))
with top:
    spelled = spelling_switch(explanation.encoder.model.notation)
with st.container(key="notes"):  # always there, so that the explorer keeps its place
    if explanation.run:
        show_what_if(explanation.run)
    if name == OURS:
        show_unknowns(sentence, {name: explanation.pieces})
if view == "stages":
    show_explorer(explanation, spelled)
    download = partial(explanation_page, explanation)
else:
    download = partial(page, _("Pipeline"), _("Model inputs"), show_inputs(explanation.encoder, sentence))
with top:
    page_button(download, "pipeline.html", explanation.run)
