"""The parts of the Exercises page."""

import io
import secrets
from dataclasses import asdict, replace
from functools import partial

import streamlit as st

from tokviz import limits
from tokviz.classroom.homework.answer_columns import AnswerColumns
from tokviz.classroom.homework.class_marks import ClassMarker, read_answers
from tokviz.classroom.homework.names import Columns, class_list, likeliest_name_columns, read_class_list
from tokviz.classroom.homework.sheet_marks import OUT_OF, mark_sheet
from tokviz.classroom.homework.worksheets import Worksheet, sheet_for, worksheet
from tokviz.corpus.corpus import Corpus
from tokviz.ui.controls import kept
from tokviz.ui.notices import notice, remark
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.sharing import allowance, charged, check_count
from tokviz.views.downloads import workbook
from tokviz.views.reports.marks import marks_html
from tokviz.views.reports.worksheets import sheet_html, worksheet_page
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
    label = "The answers: a spreadsheet with a row for each student, such as a form's export"
    file = right.file_uploader(label, max_upload_size=limits.SMALL_TABLE_BYTES // 10**6, key="answers")
    if not st.session_state.get("class_given"):
        right.info("First give the seed that made the sheets.")
    elif file:
        table = remembered("answers", read_answers, file)
        check_count(max(map(len, table.values()), default=0), allowance().students, "students")
        marker = remembered("marker", ClassMarker, seed, students, script, score)
        with right:
            columns = _answer_columns(table, remembered("columns", ClassMarker.columns, marker, table, {}))
        frame = remembered("marks", ClassMarker.marks, marker, table, columns)
        right.download_button(
            "The marks", charged(partial(workbook, frame, "Marks")), "marks.xlsx", on_click="ignore"
        )
        st.html(marks_html(frame))


def _answer_columns(table: Columns, guessed: AnswerColumns) -> AnswerColumns:
    labels = {"student": "Names are in", "merges": "Merges are in", "encoding": "The word's tokens are in"}
    return AnswerColumns(
        **{
            role: st.multiselect(labels[role], list(table), titles)
            for role, titles in asdict(guessed).items()
        }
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
            "The class list",
            placeholder="One name on each line, or cells copied from a spreadsheet",
            height=150,
            **kept("class_list"),
        )
        if st.form_submit_button("Use this seed and list", width="stretch"):
            state.class_given = True
    students = []
    if names.strip():
        table = read_class_list(io.BytesIO(names.encode(errors="replace")))
        columns = likeliest_name_columns(table)
        if len(table) > 1:
            columns = st.multiselect("The list's names are in", list(table), columns)
        students = class_list(table, columns).names
    check_count(len(students), allowance().students, "students")
    return seed, students, st.session_state.script, st.session_state.sheet_score


def _worksheet(seed: int, students: list[str], script: str, score: str) -> Worksheet:
    return worksheet(seed, students, script=script, score=score)
