"""The controls of Languages."""

from contextlib import suppress
from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.screens.common import OURS, TRAINED_HERE, UNIGRAM
from tokviz.screens.pages.languages import Parameters, chosen_table
from tokviz.screens.upload import Upload
from tokviz.ui.controls import bound, menu, show_groups, tokenizer_menu, uploader
from tokviz.ui.frame import framed_page
from tokviz.ui.parts.choosing import hub_hint
from tokviz.ui.parts.encodings import encoding_controls
from tokviz.ui.sidebar.settings import settings_of
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.sources import VisitorsSources, other_names
from tokviz.views.reports.premiums import name_of
from tokviz.wording import _

own = scene().of(Parameters)


def choices_of_text() -> None:
    if own.languages_view != "mix":
        meaning = _("The first three are trained here, with 2,000 merges on the everyday samples.")
        offered = [*TRAINED_HERE, OURS, UNIGRAM, *other_names()]
        tokenizer_menu(_("Tokenizers"), "counting", offered, help=meaning, placeholder=hub_hint())
    with suppress(TokvizError):  # the page says why
        chosen = chosen_table(own, VisitorsSources())
        menu(_("Base language"), "base", {name: name_of(name) for name in chosen.sentences}, chosen.base)
    with st.expander(_("Use your own sentences")):
        uploader(_("A table with a column for each language"), "parallel", use, limits.SMALL_TABLE_BYTES)
    encoding_controls("parallel")
    if own.parallel:
        st.button(_("Back to the built-in sentences"), on_click=change, args=[{"parallel": None}])


def use(upload: Upload) -> dict[str, Any]:
    chosen_table(Parameters(parallel=upload.id), VisitorsSources())  # it may refuse
    return {"parallel": upload.id}


def row_menus(texts: dict[int, str], tokenizers: dict[str, str]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        menu(_("Sentence"), "row", texts)
        menu(_("Tokenizer"), "counted_by", tokenizers)


def mix_controls(others: dict[str, str]) -> None:
    with st.container(horizontal=True):
        menu(_("Mixed with the base language"), "mixed_with", others, width=220)
        st.slider(_("Its share of the training text"), 0, 100, step=10, format="%d%%", **bound("share"))


with st.sidebar:
    choices_of_text()
    show_groups(*settings_of(scene().needs))
with framed_page() as page:
    page.show(row=row_menus, mix=mix_controls)
