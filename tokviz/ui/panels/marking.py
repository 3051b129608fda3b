"""Marking a class on the Exercises page: the columns, the answers that need the lecturer, and the marks."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.homework.answer_columns import AnswerColumns, pairs_on
from tokviz.homework.answers import written
from tokviz.homework.class_marks import BLANK, Marked, marked_rows, marks_frame
from tokviz.homework.class_sheets import ClassSheets
from tokviz.homework.names import Columns
from tokviz.homework.sheet_marks import OUT_OF, split_on
from tokviz.homework.submissions import READ, Readings, find_columns, read_answers, read_readings
from tokviz.homework.worksheets import MERGES
from tokviz.screens.pages.exercises import Parameters
from tokviz.screens.upload import Upload
from tokviz.ui.controls import bound, menu, uploader
from tokviz.ui.notices import notice, remark
from tokviz.ui.panels.homework import check_class_size, class_controls
from tokviz.ui.parts.downloads import file_button
from tokviz.ui.parts.encodings import encoding_controls
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.uploads import find, keep_text, text_of
from tokviz.ui.state.visit import remembered
from tokviz.views.blocks import SOURCE
from tokviz.views.downloads import workbook
from tokviz.views.markup import framed
from tokviz.views.reports.marks import marks_html, typed_html
from tokviz.wording import _, joined, language, listed


def show_marking() -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        sheets = class_controls()
    with right:
        label = _("The answers: a spreadsheet with a row for each student, such as a form's export")
        uploader(label, "answers", _use_answers, limits.SMALL_TABLE_BYTES)
        if id := scene().of(Parameters).answers:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(find(id).name)
                st.button(_("Remove"), on_click=change, args=[{"answers": None}], type="tertiary")
        encoding_controls("answers")
        if sheets is None:
            st.info(_("First enter the seed that made the sheets."))
        if sheets is None or id is None:
            return
        table = _answers(find(id), scene().of(Parameters).answers_encoding)
        if (columns := _answer_columns(sheets, table)) is None:
            return
    rows = remembered("marks", marked_rows, sheets, table, columns, _readings())
    frame = marks_frame(sheets, rows)
    unmarked = [row for row in rows if row.result.marks is None]
    with st.container(horizontal=True, vertical_alignment="center"):
        done = _(
            "Marked: {marked:,} of {answers:,} answers.", marked=len(rows) - len(unmarked), answers=len(rows)
        )
        to_do = _("The others have no single reading. Settle each one below.") if unmarked else ""
        notice(joined([done, *_attendance(frame), to_do]), "" if unmarked else SOURCE)
        file_button(_("Download the marks"), partial(workbook, frame, _("Marks")), "marks.xlsx")
    _settle(sheets, rows, unmarked)
    st.html(marks_html(frame))


def _attendance(frame: Any) -> Iterator[str]:
    if absent := list(frame["student"][frame["cause"] == "no-answer"]):
        yield _("No answer: {names}.", names=listed(absent, 3))
    named = frame["student_read"].dropna()
    if again := list(named[named.duplicated()].unique()):
        yield _("More than one answer: {names}.", names=listed(again, 3))


def _use_answers(upload: Upload) -> dict[str, Any]:
    if "answer_id" in _answers(upload):  # it is a table of marks, with the lecturer's readings
        return {"readings": keep_text(json.dumps({**_readings(), **read_readings(upload.only_file())}))}
    return {"answers": upload.id}


def _answers(upload: Upload, encoding: str | None = None) -> Columns:
    table = remembered("answers", lambda it, chosen: read_answers(it.only_file(), chosen), upload, encoding)
    check_class_size(max(map(len, table.values()), default=0))
    return table


def _answer_columns(sheets: ClassSheets, table: Columns) -> AnswerColumns | None:
    """None, while the lecturer has still to choose."""
    labels = {
        "student": _("Columns with the names"),
        "merges": _("Columns with the merges"),
        "encoding": _("Columns with the word's tokens"),
    }
    chosen = {role: scene().get(f"{role}_columns") for role in labels}
    wanted = {
        role: [each for each in titles if each in table]
        for role, titles in chosen.items()
        if titles is not None
    }
    columns, questions = remembered("columns", find_columns, sheets, table, wanted)
    for box, (role, titles) in zip(st.columns(len(labels)), asdict(columns).items(), strict=True):
        box.multiselect(labels[role], list(table), placeholder=_("None"), **bound(f"{role}_columns", titles))
    for question in questions:
        notice(str(question))
    return None if questions else columns


def _readings() -> Readings:
    readings: Readings = json.loads(text_of(scene().of(Parameters).readings) or "{}")
    return readings


def _settle(sheets: ClassSheets, rows: list[Marked], unmarked: list[Marked]) -> None:
    """One answer, to type a reading for: the one that the lecturer chose, or else the first that has no mark."""
    by_id = {row.typed.id: row for row in [*unmarked, *rows]}
    labels = {id: _label(row) for id, row in by_id.items()}
    with st.container(border=True, key="settle"):
        if unmarked:
            id = menu(_("Answer"), "settled", labels)
        else:
            id = menu(_("Read an answer differently"), "settled", labels, placeholder=_("Choose a student"))
        if row := by_id.get(id):
            typed, reading = st.columns(2, gap="medium")
            with typed:
                st.html(framed(typed_html(row.typed.merges, row.typed.encoding), "marks"))
                notice(row.result.feedback, "" if row.result.marks is None else SOURCE)
                if sheet := row.sheet:
                    remark(
                        _(
                            "The sheet's words: {words}. Its new word: {word}",
                            words=listed(sheet.counts),
                            word=sheet.word,
                        )
                    )
            with reading:
                _reading_form(sheets, row)


def _label(row: Marked) -> str:
    marks = row.result.marks
    state = _("Not marked") if marks is None else _("{marks} of {most}", marks=marks, most=OUT_OF)
    return f"{row.student or row.typed.name or '?'}: {state}"


def _reading_form(sheets: ClassSheets, row: Marked) -> None:
    id, saved, likely = row.typed.id, _readings().get(row.typed.id, {}), _likely_reading(row)
    keys = {part: f"{part} {id} {row.student} {language()}" for part in READ}
    reminder = str(_("Check these against what the student typed. Type - for a part that they left out."))

    def save() -> None:
        """Another student has another sheet, so their name is taken alone. An empty box says nothing."""
        reading = {part: (st.session_state.get(key) or "").strip() for part, key in keys.items()}
        if reading["student_read"] != row.student:
            reading = {"student_read": reading["student_read"]}
        elif not all(reading.values()):
            st.toast(reminder)
        readings = {**_readings(), id: {part: text for part, text in reading.items() if text}}
        change({"readings": keep_text(json.dumps(readings)), "settled": None})

    with st.form(f"reading {id}", border=False):
        _student_box(sheets, row, keys["student_read"])
        if row.student and row.sheet:
            for part, label, example in (
                ("merges_read", _("The merges"), "a + b, ab + c, …"),
                ("encoding_read", _("The word's tokens"), _("With spaces between them")),
            ):
                st.text_input(label, saved.get(part, likely[part]), key=keys[part], placeholder=example)
            remark(reminder)
        st.form_submit_button(_("Mark this reading"), type="primary", on_click=save)


def _student_box(sheets: ClassSheets, row: Marked, key: str) -> None:
    label = _("Whose answer is this?")
    if sheets.listed:
        index = sheets.listed.index(row.student) if row.student in sheets.listed else None
        st.selectbox(label, sheets.listed, index, key=key, placeholder=_("Choose a student"))
    else:
        st.text_input(label, row.student, key=key)


def _likely_reading(row: Marked) -> dict[str, str]:
    """To start from: what was read. Or else the pairs that the answer mentions, if they are as many as were asked."""
    if row.sheet is None:
        return {}
    merges, tokens = row.result.merges, row.result.tokens
    mentioned = list(dict.fromkeys(pairs_on(row.sheet, row.typed.merges)))
    guess = written(mentioned) if len(mentioned) >= MERGES else ""
    split = " ".join(split_on(row.sheet, row.typed.parts(row.sheet)[1]).tokens)
    return {
        "merges_read": guess if merges is None else written(merges.merges) or BLANK,
        "encoding_read": split if tokens is None else " ".join(tokens) or BLANK,
    }
