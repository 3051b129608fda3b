"""The menu "Try this", and the note that says what to notice."""

import streamlit as st

from tokviz.classroom.lessons import LESSONS, Lesson
from tokviz.ui.notices import note_row
from tokviz.ui.state.choices import open_example
from tokviz.ui.state.tokenizers import OURS


def lessons_button(page: str) -> None:
    lessons = {f"“{lesson.belief}”": lesson for lesson in LESSONS if lesson.page == page}
    st.menu_button(
        "Try this",
        list(lessons),
        icon=":material/lightbulb:",
        type="tertiary",
        key="try_this",
        on_click=lambda: _open(lessons[st.session_state.try_this]),
    )


def show_lesson(page: str) -> int:
    """The note stays while the user varies the example's settings. Returns how many notes it takes."""
    lesson: Lesson | None = st.session_state.get("lesson")
    if lesson is None or lesson.page != page:
        return 0
    with note_row(f"“{lesson.belief}”? {_observation(lesson.belief)}", "tv-lesson"):
        st.button("Close", on_click=st.session_state.pop, args=("lesson",), type="tertiary")
    return 1


def _open(lesson: Lesson) -> None:
    # The sidebar's values are set once the corpus has been read, and the page's own at once.
    extras = {key: value for key, value in lesson.controls.items() if "." in key}
    open_example(
        lesson.source, lesson.arguments, extras | ({"sentence": lesson.sentence} if lesson.sentence else {})
    )
    st.session_state.update(
        lesson.controls, lesson=lesson, explained=OURS, equalised="Merges", compared_for=None
    )


@st.cache_resource(show_spinner=False)
def _observation(belief: str) -> str:
    return next(lesson.observe(lesson) for lesson in LESSONS if lesson.belief == belief)
