"""The controls of Next token."""

import streamlit as st

from tokviz.models.counting import LONGEST_CONTEXT
from tokviz.models.weights import OFFERED, can_run_models, has_torch, install_command
from tokviz.screens.pages.next_token import Parameters, prompts_of
from tokviz.screens.sources import COUNTING
from tokviz.ui.controls import bound, by_label, sentence_box
from tokviz.ui.frame import framed_page
from tokviz.ui.notices import remark
from tokviz.ui.parts.choosing import hub_hint
from tokviz.ui.sidebar.settings import one_tokenizer
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sharing import is_shared
from tokviz.ui.state.sources import VisitorsSources
from tokviz.wording import _

own, sources = scene().of(Parameters), VisitorsSources()


def choice_of_model() -> None:
    if can_run_models():
        labels = {name: sources.label(name) for name in (COUNTING, *OFFERED, own.chosen)}
        chosen = bound("model", own.chosen)
        st.selectbox(
            _("Language model"),
            list(labels),
            0,
            by_label(labels),
            accept_new_options=True,
            help=hub_hint(),
            **chosen,
        )
    if own.chosen == COUNTING:
        st.slider(_("Tokens that the model looks back at"), 0, LONGEST_CONTEXT, **bound("history"))
        one_tokenizer()


def prompt_fields() -> None:
    labels = {"prompt": _("A prompt"), "other_prompt": _("Another prompt")}
    for column, (name, label), text in zip(
        st.columns(2), labels.items(), prompts_of(own, sources), strict=True
    ):
        if "\n" in text:
            column.text_area(label, height="content", **bound(name, text, key=f"{name} lines"))
        else:
            column.text_input(label, live=True, **bound(name, text))


def hint() -> None:
    if own.next_view == "guess":
        remark(_("Click a guess to append it to its prompt."))
    if not has_torch() and not is_shared():  # the command names a folder of the server
        remark(
            _(
                "For GPT-2 and other pretrained models, run: {command}",
                command=install_command("llm"),
            )
        )


with st.sidebar:
    choice_of_model()
with framed_page() as page:
    if own.next_view == "guess":
        prompt_fields()
        meaning = _("Take back the last token, and allow only the tokens that start with its text.")
        st.toggle(_("Heal the prompts"), help=meaning, **bound("heal"))
    elif own.next_view == "read":
        with st.container(horizontal=True):
            sentence_box()
    page.show(hint=hint)
