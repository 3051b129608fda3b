"""One sentence through one tokenizer, stage by stage."""

from functools import partial

import streamlit as st

from tokviz.classroom.scenes.scene import OURS
from tokviz.encoding.explanation import explain
from tokviz.ui.controls import sentence_box, spelling_switch, tokenizer_menu, view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.comparison import hub_hint, upload_button
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.inputs import show_inputs
from tokviz.ui.panels.player import show_explorer
from tokviz.ui.panels.run_notes import show_what_if
from tokviz.ui.state.tokenizers import other_names, tokenizer
from tokviz.views.offline import explanation_page, page
from tokviz.wording import _

with (top := heading(_("From raw text to ids, and back"))):
    view = view_switch("pipeline_view", {"stages": _("Stages"), "inputs": _("Model inputs")})
    spelled = spelling_switch()
with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
    sentence = sentence_box(labelled=False)
    offered = [OURS, *other_names()]
    name = tokenizer_menu(
        _("Tokenizer"), "explained", offered, label_visibility="collapsed", placeholder=hub_hint(), width=270
    )
    upload_button()

explanation = explain(sentence, tokenizer(name))
if explanation.run:
    show_what_if(explanation.run)
if view == "stages":
    show_explorer(explanation, spelled)
    download = partial(explanation_page, explanation)
else:
    download = partial(page, _("Pipeline"), _("Model inputs"), show_inputs(explanation.encoder, sentence))
with top:
    page_button(download, "pipeline.html")
