"""Marking a class in the app."""

import pytest

import tokviz
from tests.corpus.saving import as_csv
from tests.ui.pages import click, new_visitor, text_of, upload, visit

NAMES = ["Ann", "Bo", "Cy"]


@pytest.fixture
def rows():
    sheets = tokviz.worksheet(7, NAMES).sheets
    return [[it.student, ", ".join(map("+".join, it.run.merges)), " ".join(it.tokens)] for it in sheets]


def marking(monkeypatch, rows):
    visit(app := new_visitor(monkeypatch), "exercises")
    app.segmented_control(key="exercises_view").set_value("mark").run()
    app.text_area(key="class_list").set_value("\n".join(NAMES)).run()
    app.number_input(key="sheet_seed").set_value(7).run()
    upload(app, "answers", "answers.csv", as_csv(rows))
    return app


def test_the_lecturer_settles_each_unmarked_answer_in_turn(monkeypatch, rows):
    right = rows[0][1]
    rows[0][1], rows[2][0] = f"{right}, as I said: {right}", "Cyrus"
    app = marking(monkeypatch, [["Name", "Q1", "Q2"], *rows])
    assert "Marked: 1 of 3 answers." in text_of(app)
    assert "No answer: 'Cy'." in text_of(app)
    assert "8 pairs, but the question asks for 4" in text_of(app)
    assert app.text_input[0].value == right.replace("+", " + ")

    app.text_input[0].set_value("nonsense")
    click(app, "Mark this reading")
    assert "Marked: 1 of 3 answers." in text_of(app)
    app.text_input[0].set_value(right.rpartition(",")[0])
    click(app, "Mark this reading")
    assert "Marked: 2 of 3 answers." in text_of(app)
    assert "4 of 5" in text_of(app)

    next(box for box in app.selectbox if box.label == "Whose answer is this?").set_value("Cy")
    click(app, "Mark this reading")
    assert "Marked: 3 of 3 answers." in text_of(app)
    assert "No answer" not in text_of(app)


def test_two_columns_of_merges_are_a_question(monkeypatch, rows):
    app = marking(monkeypatch, [["Name", "Q1", "Q2", "Working"], *([*row, f"{row[1]} (9)"] for row in rows)])
    assert "more than one place: 'Q1', 'Working'" in text_of(app)
    assert "of 5" not in text_of(app)
    app.multiselect(key="merges_columns").set_value(["Q1"]).run()
    assert "Marked: 3 of 3 answers." in text_of(app)


def test_a_list_of_merges_is_not_compared_with_a_sample(monkeypatch):
    visit(app := new_visitor(monkeypatch), "exercises")
    app.segmented_control(key="exercises_view").set_value("check").run()
    app.text_area(key="own_merges").set_value("[(b'a', b'b')]").run()
    assert "Which text did your program train on?" in text_of(app)
