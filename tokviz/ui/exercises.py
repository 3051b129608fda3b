"""The parts of the Exercises page."""

import secrets
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from tokviz import limits
from tokviz.classroom.class_marks import OUT_OF, mark_class, mark_sheet
from tokviz.classroom.worksheets import Worksheet, sheet_for, worksheet
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading import read_table
from tokviz.ui.controls import kept
from tokviz.ui.memory import remembered
from tokviz.ui.notices import notice, remark
from tokviz.ui.room import allowance, charged, check_count
from tokviz.views.downloads import workbook
from tokviz.views.worksheets import sheet_html, worksheet_page
from tokviz.wording import counted


def exercise_controls(_: Corpus) -> None:
    for label, key, options in (
        ("Letters", "script", ["latin", "hangul"]),
        ("Score", "sheet_score", ["frequency", "likelihood"]),
    ):
        st.segmented_control(
            label,
            options,
            default=options[0],
            format_func=str.capitalize,
            required=True,
            width="stretch",
            **kept(key),
        )


def show_practice() -> None:
    state = st.session_state
    number = state.setdefault("practice", 0)
    sheet = remembered("practice", sheet_for, "practice", number, state.script, state.sheet_score)
    st.html(sheet_html(sheet, blanks=False))
    form = st.form(f"answer {sheet.counts}", border=False, enter_to_submit=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        merges = st.text_input("Your merges", placeholder="a + b, ab + c, …")
        encoding = st.text_input("The word's tokens", placeholder="With spaces between them", width=260)
        handed_in = st.form_submit_button("Mark it", type="primary")
    st.button("Another one", on_click=lambda: state.update(practice=secrets.randbelow(10**9)))
    if handed_in:
        result = mark_sheet(sheet, merges, encoding)
        notice(f"{result.marks} of {OUT_OF}. {result.feedback}", "tv-source")
        with st.expander("The worked answer"):
            st.html(sheet_html(replace(sheet, student=""), key=True))


def show_making() -> None:
    left, right = st.columns([1, 2], gap="large")
    with left:
        made = remembered("worksheet", _worksheet, *_class_controls())
        if st.session_state.get("class_given"):
            _downloads(made)
    right.container(border=True).html(sheet_html(made.sheets[0]))


def _downloads(made: Worksheet) -> None:
    st.download_button(
        f"{counted(len(made.sheets), 'sheet')}, to print",
        charged(partial(worksheet_page, made)),
        "sheets.html",
        type="primary",
        on_click="ignore",
        width="stretch",
    )
    st.download_button(
        "The worked key",
        charged(partial(worksheet_page, made, True)),
        "key.html",
        on_click="ignore",
        width="stretch",
    )
    remark(f"Note the seed {made.seed}, the letters and the score: marking needs the same.")


def show_marking() -> None:
    left, right = st.columns([1, 2], gap="large")
    with left:
        seed, students, script, score = _class_controls()
    label = "The answers: a spreadsheet with the columns student, merges and encoding"
    if file := right.file_uploader(label, max_upload_size=limits.SMALL_TABLE_BYTES // 10**6, key="answers"):
        st.session_state.answers_file = file
    if not st.session_state.get("class_given"):
        right.info(
            "First give the seed that made the sheets. With another, every answer would be marked wrong."
        )
    elif file := st.session_state.get("answers_file"):
        frame = remembered(
            "marks",
            _marks,
            file,
            seed,
            students,
            script,
            score,
        )
        right.download_button(
            "The marks", charged(partial(workbook, frame, "Marks")), "marks.xlsx", on_click="ignore"
        )
        st.dataframe(
            frame,
            hide_index=True,
            placeholder="",
            column_config={"feedback": st.column_config.TextColumn(width=1200)},
        )


def _class_controls() -> tuple[int, list[str], str, str]:
    state = st.session_state
    state.setdefault("sheet_seed", secrets.randbelow(10**6))  # not one that a student's own visit would show
    # In a form, so that what is on offer below is always for the list that was handed in.
    with st.form("class", border=False):
        seed = st.number_input(
            "Seed", 0, 10**9, help="Another number gives other sheets.", **kept("sheet_seed")
        )
        names = st.text_area(
            "The class list", placeholder="One name on each line", height=150, **kept("class_list")
        )
        if st.form_submit_button("Use this seed and list", width="stretch"):
            state.class_given = True
    students = [name.strip() for name in names.splitlines() if name.strip()]
    check_count(len(students), allowance().students, "students")
    return seed, students, st.session_state.script, st.session_state.sheet_score


def _worksheet(seed: int, students: list[str], script: str, score: str) -> Worksheet:
    return worksheet(seed, students, script=script, score=score)


def _marks(file: UploadedFile, seed: int, students: list[str], script: str, score: str) -> pd.DataFrame:
    rows = max(map(len, read_table(file, limits.SMALL_TABLE_BYTES).values()), default=0)
    check_count(rows, allowance().students, "students")
    return mark_class(file, seed, students, script=script, score=score)
