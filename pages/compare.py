"""The controls of Compare."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.encoding.document import MOST_SIDES
from tokviz.encoding.short_list import LLMS
from tokviz.screens.common import AS_ADDED, CHARACTERS, OURS, TRAINED_HERE, UNIGRAM, WORDS
from tokviz.screens.pages.compare_document import side_by_side
from tokviz.screens.pages.compare_rows import ROW_LABELS, ROWS, Parameters, label_of
from tokviz.ui.controls import (
    Group,
    bound,
    by_label,
    menu,
    search_box,
    segments,
    sentence_box,
    show_groups,
    tokenizer_menu,
)
from tokviz.ui.frame import framed_page
from tokviz.ui.parts.choosing import hub_hint, upload_button
from tokviz.ui.parts.downloads import file_button
from tokviz.ui.sidebar.settings import STOPS, all_kinds, settings_of
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.sources import VisitorsSources, ask_for, other_names
from tokviz.views.downloads import workbook
from tokviz.wording import _

own = scene().of(Parameters)


def choices_of_rows() -> None:
    rows = bound("rows", held=lambda chosen: [row for row in ROWS if row in chosen])
    st.pills(_("Kinds of tokenizer"), ROWS, selection_mode="multi", format_func=by_label(ROW_LABELS), **rows)
    ours = [OURS, AS_ADDED] if scene().extended else [OURS]
    offered = [*ours, UNIGRAM, WORDS, CHARACTERS, *other_names()]
    tokenizer_menu(
        _("Also compare"), "also", offered, placeholder=_("GPT-2, whole words, …"), help=hub_hint()
    )
    upload_button("also")
    is_sized = own.rows or OURS in own.also or WORDS in own.also
    unit = partial(segments, _("Give all tokenizers the same number of"), "equalised", STOPS)
    show_groups(Group(more=[unit] if is_sized else []), *settings_of_rows(own))


def settings_of_rows(shown: Parameters) -> list[Group]:
    """Beside the kinds, Unigram follows their size, and has no settings."""
    names = [name for name in shown.also if name != UNIGRAM or not shown.rows]
    return [all_kinds(shown.rows), *settings_of(names)]


def size_slider(place: DeltaGenerator, low: int, size: int, high: int) -> None:
    labels = {
        "merges": _("Merges for each tokenizer trained here"),
        "vocab_size": _("Entries for each tokenizer trained here"),
    }
    if low < high:
        place.slider(labels[own.equalised], low, high, **bound("compared_size", size))


def llms_button() -> None:
    """One click swaps the rows that are trained here for today's LLMs, and another swaps them back."""

    def show_llms() -> None:
        ask_for(*LLMS)
        change({"rows": (), "also": tuple(LLMS)})

    if own.rows:
        st.button(_("Today's LLMs"), on_click=show_llms)
    else:
        st.button(_("The four kinds"), on_click=change, args=[{"rows": ROWS, "also": ()}])


def wasted_controls(labels: dict[str, str], frame: Callable[[], Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        menu(_("Tokenizer"), "wasted_in", labels, label_visibility="collapsed")
        search_box("wasted_query")
        file_button(_("Download all"), lambda: workbook(frame(), "wasted"), "wasted-entries.xlsx")


def choice_of_sides() -> None:
    """One menu holds both the kinds and the others."""

    def chosen() -> None:
        ask_for(*(names := st.session_state.sides))
        rows = tuple(row for row in ROWS if row in names)
        if names and not rows and own.rows == ROWS:  # they give way here, and stay for the other views
            rows = ROWS
        change({"rows": rows, "also": tuple(name for name in names if name not in ROWS)})

    shown, sources = side_by_side(own), VisitorsSources()
    offered = [OURS, *other_names(), *TRAINED_HERE, *ROWS, UNIGRAM, WORDS, CHARACTERS, *shown.also]
    labels = {name: label_of(name, sources) for name in offered}
    st.multiselect(
        _("Tokenizers"),
        list(labels),
        format_func=by_label(labels),
        max_selections=MOST_SIDES,
        accept_new_options=True,
        select_all=False,
        wrap=True,
        placeholder=hub_hint(),
        label_visibility="collapsed",
        key=bound("also", (*shown.rows, *shown.also), key="sides")["key"],
        on_change=chosen,
    )
    upload_button("also")


if own.compare_view == "document":
    with st.sidebar:
        show_groups(*settings_of_rows(side_by_side(own)))
    with framed_page() as page:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            choice_of_sides()
        page.show()
else:
    with st.sidebar:
        choices_of_rows()
    with framed_page() as page:
        with st.container(horizontal=True, vertical_alignment="center"):
            if own.compare_view == "corpus":
                st.number_input(
                    _("Context limit, in tokens"), 1, 10**9, step=64, width=200, **bound("context")
                )
            else:
                sentence_box()
            slider = st.container(key="size")
            llms_button()
        page.show(size=partial(size_slider, slider), wasted=wasted_controls)
