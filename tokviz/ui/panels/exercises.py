"""The parts of the Exercises page."""

import io
import secrets
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.classroom.homework.answer_columns import AnswerColumns
from tokviz.classroom.homework.class_marks import ClassMarker, read_answers
from tokviz.classroom.homework.names import Columns, class_list, likeliest_name_columns, read_class_list
from tokviz.classroom.homework.sheet_marks import OUT_OF, mark_sheet
from tokviz.classroom.homework.worksheets import Sheet, sheet_for
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.ui.controls import bound, private_text, segments, uploader
from tokviz.ui.notices import notice, remark
from tokviz.ui.panels.checking import checking_controls
from tokviz.ui.parts.downloads import file_button
from tokviz.ui.sidebar.settings import SCORES
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.sharing import OWN_COPY, allowance
from tokviz.ui.state.uploads import find, text_of
from tokviz.ui.state.visit import remembered
from tokviz.views.downloads import workbook
from tokviz.views.reports.marks import marks_html
from tokviz.views.reports.worksheets import SCRIPTS, sheet_html, worksheet_page
from tokviz.wording import _, joined, language, ngettext


def exercise_controls() -> None:
    if scene().exercises_view == "check":
        checking_controls()
        return
    segments(_("Letters"), "script", SCRIPTS)
    segments(_("Score"), "sheet_score", {name: SCORES[name] for name in ("frequency", "likelihood")})


def show_practice() -> None:
    sheet = _practice_sheet()
    st.html(sheet_html(sheet, blanks=False))
    form = st.form(f"answer {sheet.counts}", border=False, enter_to_submit=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        merges = st.text_input(_("Your merges"), placeholder="a + b, ab + c, …")
        encoding = st.text_input(_("The word's tokens"), placeholder=_("With spaces between them"), width=260)
        handed_in = st.form_submit_button(_("Check my answer"), type="primary")
    st.button(_("Another exercise"), on_click=change, args=[{"practice": secrets.randbelow(10**9)}])
    if handed_in:
        result = mark_sheet(sheet, merges, encoding)
        notice(
            joined([_("Marks: {marks} of {out_of}.", marks=result.marks, out_of=OUT_OF), result.feedback]),
            "tv-source",
        )
        with st.expander(_("The solution, step by step")):
            st.html(sheet_html(sheet, key=True))


def _practice_sheet() -> Sheet:
    shown = scene()
    sheet = remembered("practice", sheet_for, "practice", shown.practice, shown.script, shown.sheet_score)
    return replace(sheet, student="")


def show_making() -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        if (marker := _class_controls()) is None:
            # At random: a fixed one would show every student the answer key.
            st.button(
                _("Choose a seed for me"), on_click=change, args=[{"sheet_seed": secrets.randbelow(10**6)}]
            )
            right.info(
                _(
                    "Enter a seed: any number that your students do not know. "
                    "Each student then gets a different sheet, like this one."
                )
            )
            right.container(border=True).html(sheet_html(_practice_sheet()))
            return
        made = marker.homework
        label = ngettext("{n:,} sheet, to print", "{n:,} sheets, to print", len(made.sheets))
        file_button(label, partial(worksheet_page, made), "sheets.html", type="primary", width="stretch")
        file_button(_("Answer key"), partial(worksheet_page, made, True), "key.html", width="stretch")
        remark(
            _(
                "Write down the seed {seed}, the letters and the score. "
                "You need the same settings for marking.",
                seed=made.seed,
            )
        )
    right.container(border=True).html(sheet_html(made.sheets[0]))


def show_marking() -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        marker = _class_controls()
    with right:
        label = _("The answers: a spreadsheet with a row for each student, such as a form's export")
        uploader(label, "answers", _use_answers, limits.SMALL_TABLE_BYTES)
        if id := scene().answers:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(find(id).name)
                st.button(_("Remove"), on_click=change, args=[{"answers": None}], type="tertiary")
        if marker is None:
            st.info(_("First enter the seed that made the sheets."))
        if marker is None or id is None:
            return
        table = _answers(find(id))
        columns = _answer_columns(table, remembered("columns", ClassMarker.columns, marker, table, {}))
    frame = remembered(f"marks in {language()}", ClassMarker.marks, marker, table, columns)
    with right:
        file_button(_("Download the marks"), partial(workbook, frame, _("Marks")), "marks.xlsx")
    st.html(marks_html(frame))


def _use_answers(upload: Upload) -> dict[str, Any]:
    _answers(upload)
    return {"answers": upload.id}


def _answers(upload: Upload) -> Columns:
    table = remembered("answers", lambda it: read_answers(it.only_file()), upload)
    _check_size(max(map(len, table.values()), default=0))
    return table


def _answer_columns(table: Columns, guessed: AnswerColumns) -> AnswerColumns:
    labels = {
        "student": _("Columns with the names"),
        "merges": _("Columns with the merges"),
        "encoding": _("Columns with the word's tokens"),
    }
    return AnswerColumns(
        **{
            role: _columns(labels[role], f"{role}_columns", table, titles)
            for role, titles in asdict(guessed).items()
        }
    )


def _columns(label: str, name: str, table: Columns, guessed: list[str]) -> list[str]:
    chosen = (
        guessed if scene().get(name) is None else [title for title in scene().get(name) if title in table]
    )
    return st.multiselect(label, list(table), **bound(name, chosen))


def _class_controls() -> ClassMarker | None:
    shown, students = scene(), []
    st.number_input(
        _("Seed"), 0, 10**9, None, help=_("A different number gives different sheets."), **bound("sheet_seed")
    )
    hint = _("Type one name on each line, or paste cells from a spreadsheet. Then click outside this box.")
    private_text(_("The class list"), "class_list", placeholder=hint, height=150)
    if names := text_of(shown.class_list):
        table = read_class_list(io.BytesIO(names.encode()))
        columns = likeliest_name_columns(table)
        if len(table) > 1:
            columns = _columns(_("Name columns of the class list"), "name_columns", table, columns)
        students = class_list(table, columns).names
    _check_size(len(students))
    if shown.sheet_seed is None:
        return None
    return remembered("marker", ClassMarker, shown.sheet_seed, students, shown.script, shown.sheet_score)


def _check_size(students: int) -> None:
    """A class that no copy of tokviz takes is refused later, with the remedy for that."""
    if limits.STUDENTS >= students > allowance().students:
        limit = _("A shared app allows each visitor {most:,} students.", most=allowance().students)
        raise TokvizError(joined([limit, OWN_COPY]))
