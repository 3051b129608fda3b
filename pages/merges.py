"""One merge at a time."""

import streamlit as st

from tokviz.classroom.textbooks import TEXTBOOKS
from tokviz.ui.notices import heading
from tokviz.ui.panels.code import code_button
from tokviz.ui.panels.downloads import download_button
from tokviz.ui.panels.lessons import lessons_button, show_lesson
from tokviz.ui.panels.player import show_player
from tokviz.ui.panels.run_notes import describe, show_notes, show_origin
from tokviz.ui.state.choices import open_textbook
from tokviz.ui.state.runs import chosen_run

run = chosen_run()
with heading("Merges", describe(run)):
    lessons_button("Merges")
    books = {book.title: book for book in TEXTBOOKS.values()}
    st.menu_button(
        "Textbooks",
        list(books),
        icon=":material/menu_book:",
        type="tertiary",
        key="textbook",
        on_click=lambda: open_textbook(books[st.session_state.textbook]),
    )
    code_button()
    download_button(run)
show_player(run, notes=show_lesson("Merges") + show_origin(run) + show_notes(run))
