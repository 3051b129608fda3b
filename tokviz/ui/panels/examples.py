"""The menus of lessons and textbooks, and the note that says what to notice."""

from collections.abc import Mapping

import streamlit as st

from tokviz.classroom.lessons import LESSONS
from tokviz.classroom.textbooks import TEXTBOOKS
from tokviz.ui.notices import note_row
from tokviz.ui.state.navigation import change, open_example, scene
from tokviz.wording import _


def lessons_button() -> None:
    beliefs = {
        name: f"“{lesson.belief}”" for name, lesson in LESSONS.items() if lesson.scene.page == scene().page
    }
    if beliefs:
        _examples_button(_("Try this"), "try_this", beliefs, ":material/lightbulb:")


def textbooks_button() -> None:
    titles = {name: str(book.title) for name, book in TEXTBOOKS.items()}
    _examples_button(_("Textbooks"), "textbook", titles, ":material/menu_book:")


def _examples_button(label: str, key: str, titles: Mapping[str, str], icon: str) -> None:
    def chosen() -> None:
        open_example(st.session_state[key])

    st.menu_button(
        label,
        list(titles),
        format_func=titles.__getitem__,
        icon=icon,
        type="tertiary",
        key=key,
        on_click=chosen,
    )


def show_lesson() -> int:
    """The note stays while the user varies the example's settings. Returns how many notes it takes."""
    lesson = LESSONS.get(scene().example or "")
    if lesson is None or lesson.scene.page != scene().page:
        return 0
    with note_row(f"“{lesson.belief}”? {lesson.observation}", "tv-lesson"):
        st.button(_("Close"), on_click=change, args=[{"example": None}], type="tertiary")
    return 1
