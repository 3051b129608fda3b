"""A right answer gets full marks or none, and the whole class decides which columns hold the answers."""

import io
import random
from contextlib import suppress
from functools import cache

import pytest

import tokviz
from tests.corpus.saving import as_csv, named
from tokviz import TokvizError
from tokviz.homework.answer_columns import ColumnsError
from tokviz.homework.sheet_marks import mark_sheet
from tokviz.views.downloads import workbook
from tokviz.views.terminal import frame_csv

NAMES = [f"Student {first}{last}" for first in "ABCDE" for last in "uvwxyz"]
# a and b are the merge, c and d a pair that it beat, and n its number.
DRESSES = [
    *("{a}+{b}", "{a} {b}", "({a}, {b})", "{a}-{b} {count}", "{n}. {a} + {b}", "{letter}) {a}+{b}"),
    *("{a}+{b} (7+17=24)", "{a}+{b} = {a}{b}", "{a}{b}", "{a}+{b}: {count}", "{a}+{b}{particle}"),
    *(
        "{n}. {a}+{b} appears {count} times, so merge {a}+{b}",
        "{a}+{b} ({count}) is higher than {c}+{d} (16)",
    ),
    *("({a},{b})={count}, ({c},{d})=13 -> merge ({a},{b})", "not {c}+{d} but {a}+{b}", "{c}+{d} < {a}+{b}"),
    *("I'd merge {a} and {b} as it is best", "then {a} goes with {b}", "so a pair is {a}+{b}, isn't it"),
    *(
        "the next one beats {c}+{d}",
        "the two that are left",
        "{a}+{b} beats {c}{d}",
        "{a}+{b} or {c}+{d}? The first",
    ),
    *(
        "{a}+{b}{particle} {count}번",
        "{a}+{b}{particle} {count}",
        "{a}와 {b}{particle} 병합",
        "다시 세면 {a}+{b}",
    ),
    *(
        "{a}하고 {b}",
        "{c}+{d}보다 {a}+{b}{particle} 많다",
        "{n}번째는 {a}+{b}{particle}",
        "{a}{particle} {b}",
    ),
]
PARTICLES = ["가", "이", "를", "은", "도", "로", "다", "고", "나", "라고", "입니다", "니까", "마저"]
AROUND = [
    "{}",
    "{}",
    "My merges: {}",
    "{}\nThank you",
    "답은 {} 입니다",
    "{} (no ties)",
    "I did it as in class. {}",
]
ENCODINGS = [
    *(
        "{tokens}",
        "{word} = {tokens}",
        "{letters} -> {tokens}",
        "{tokens}{particle}",
        "{tokens} (not {letters})",
    ),
    *(
        "I get {commas}, as it is",
        "{word}{particle} {tokens}{particle} 됩니다",
        "{first} and the rest as letters",
    ),
    *("{letters} becomes {first} and so on", "{particled}", "{word} is {commas} and so {first} is a token"),
]


@cache
def sheets(script="latin"):
    return tokviz.worksheet(7, NAMES, script=script).sheets


def dressed(sheet, dice):
    dresses, lines = dice.sample(DRESSES, dice.choice([1, 1, 2, 4])), []
    for step in sheet.run.steps:
        winner, rival = step.candidates[:2]
        values = {
            "a": winner.left,
            "b": winner.right,
            "c": rival.left,
            "d": rival.right,
            "count": winner.count,
        }
        values |= {"n": step.number, "letter": "abcd"[step.number - 1], "particle": dice.choice(PARTICLES)}
        lines.append(dice.choice([*dresses, "{a}+{b}"]).format(**values))
    merges = dice.choice(AROUND).format(dice.choice([", ", "\n", "; ", " ", ". "]).join(lines))
    encoding = dice.choice(ENCODINGS).format(
        tokens=" ".join(sheet.tokens),
        commas=", ".join(sheet.tokens),
        particled=" ".join(token + dice.choice(PARTICLES) for token in sheet.tokens),
        first=max(sheet.tokens, key=len),
        letters=" ".join(sheet.word),
        word=sheet.word,
        particle=dice.choice(PARTICLES),
    )
    return merges, encoding


@pytest.mark.parametrize("script", ["latin", "hangul"])
def test_a_right_answer_in_any_dress_gets_full_marks_or_none(script):
    dice, parts = random.Random(script), []
    for sheet in sheets(script) * 40:
        result = mark_sheet(sheet, *(typed := dressed(sheet, dice)))
        parts.append((result.merges and result.merges.marks, result.encoding_mark))
        assert parts[-1] in [(4, 1), (4, None), (None, 1), (None, None)], (typed, sheet)
    assert parts.count((4, 1)) > len(parts) / 10  # refusing everything would pass the rest


@pytest.mark.parametrize("script", ["latin", "hangul"])
def test_a_clean_wrong_answer_is_marked_as_its_pairs_are(script):
    dice, refused = random.Random(script), 0
    for sheet in sheets(script) * 5:
        pairs = dice.sample(
            [(it.left, it.right) for step in sheet.run.steps for it in step.candidates[:3]], 4
        )
        result = mark_sheet(sheet, "\n".join(f"{n}. {a} + {b} (9)" for n, (a, b) in enumerate(pairs, 1)), "")
        refused += result.marks is None
        assert result.marks in (None, tokviz.mark(sheet.run, pairs).marks)
    assert refused <= (3 if script == "hangul" else 0)  # a token that is a right one and a particle


@pytest.mark.parametrize("script", ["latin", "hangul"])
@pytest.mark.parametrize("form", ["{0}\n{1}", "{0} / {1}", "{1}\n{0}"])
def test_so_does_one_that_has_both_parts_in_one_box(script, form):
    dice, columns = random.Random(form), {"merges": "0", "encoding": "0"}
    rows = [[sheet.student, form.format(*dressed(sheet, dice))] for sheet in sheets(script) * 5]
    frame = tokviz.mark_class(
        named(as_csv([["Name", "0"], *rows]), "a.csv"), 7, NAMES, script=script, columns=columns
    )
    assert set(frame["merges_marks"].dropna()) <= {4}
    assert set(frame["encoding_marks"].dropna()) <= {1}


def test_a_last_merge_that_spells_the_word_is_not_taken_for_its_tokens():
    [sheet] = tokviz.worksheet(5, ["S185"], script="hangul").sheets
    typed = ", ".join(f"{a}+{b}={a}{b}" for a, b in sheet.run.merges)
    assert (typed[-8:], sheet.word) == ("시+로도=시로도", "시로도시로도")
    rows = [["Name", "0"], [sheet.student, f"{typed} / 시로도 시로도"]]
    columns = {"merges": "0", "encoding": "0"}
    frame = tokviz.mark_class(
        named(as_csv(rows), "a.csv"), 5, [sheet.student], script="hangul", columns=columns
    )
    assert frame["cause"][0] == "unreadable"


def test_typed_merges_are_never_cut_to_length():
    run = tokviz.textbook("hf-course-bpe")
    with pytest.raises(TokvizError, match="4 pairs, but the question asks for 3"):
        tokviz.mark(run, "u+g beats p+u, then u+n, then h+ug")


def test_a_particle_that_is_a_syllable_of_the_sheet():
    sheet = next(each for each in sheets("hangul") if "가" in "".join(each.counts))
    first, *others = merges_of(sheet)
    result = mark_sheet(sheet, ", ".join([f"{first}가 21", *others]), " ".join(sheet.tokens))
    assert (result.marks, result.encoding_mark) == (None, 1)
    assert "with an ending" in result.feedback


def merges_of(sheet):
    return [f"{a}+{b}" for a, b in sheet.run.merges]


def line_of(sheet, name=None):
    merges, tokens = ", ".join(merges_of(sheet)), " ".join(sheet.tokens)
    return f"tokviz[{sheet.student if name is None else name} | {merges} | {sheet.word} = {tokens}]"


def marked(headings, cells, students=NAMES, of=None, **arguments):
    rows = [[name, *cells(sheet)] for name, sheet in zip(NAMES, of or sheets(), strict=True)]
    return tokviz.mark_class(named(as_csv([["Name", *headings], *rows]), "a.csv"), 7, students, **arguments)


def plainly(sheet):
    return ", ".join(merges_of(sheet)), " ".join(sheet.tokens)


def test_one_student_who_types_everything_in_the_first_box_changes_no_other_mark():
    def cells(sheet):
        boxes = [plainly(sheet)[0], "", "", ""] if sheet == sheets()[3] else merges_of(sheet)
        return *boxes, plainly(sheet)[1], "t+u was hard" if sheet == sheets()[5] else ""

    assert set(marked([*"1234", "Tokens", "Comments"], cells)["marks"]) == {5}


def test_a_left_and_a_right_box_for_each_merge():
    def cells(sheet):
        boxes = [box for step in sheet.run.steps for box in (step.left, step.right, step.count)]
        return *boxes, plainly(sheet)[1]

    assert set(marked([f"Box {n}" for n in range(13)], cells)["marks"]) == {5}


def test_working_beside_the_answers_is_a_question():
    def cells(sheet):
        working = "; ".join(f"{it.left}+{it.right} {it.count}" for it in sheet.run.steps[0].candidates)
        return working, *plainly(sheet)

    headings = ["Show your working", "Merges", "Tokens"]
    with pytest.raises(TokvizError, match="more than one place: 'Show your working', 'Merges'"):
        marked(headings, cells)
    assert set(marked(headings, cells, columns={"merges": "Merges"})["marks"]) == {5}


def test_a_heading_counts_for_nothing():
    assert set(marked(["점수가 가장 높은 병합 4개", "Points 1: encode the word"], plainly)["marks"]) == {5}


@pytest.mark.parametrize("students", [NAMES, ()])
@pytest.mark.parametrize("cells", [plainly, lambda sheet: (line_of(sheet), "")], ids=["typed", "pasted"])
def test_homework_that_was_made_with_no_class_list(students, cells):
    frame = marked(["Q1", "Q2"], cells, students, of=tokviz.worksheet(7).sheets * 30)
    assert list(zip(frame["student"], frame["marks"], strict=True)) == [(name, 5) for name in NAMES]


@pytest.mark.parametrize("students", [NAMES, ()])
@pytest.mark.parametrize("form", ["{}", "<p>{}</p>", "Here it is: {} Thanks!", "{0}\n{0}"])
def test_lines_from_the_answer_page_need_no_other_column(students, form):
    rows = [["Time", "Paste here"], *(["13:05", form.format(line_of(sheet))] for sheet in sheets())]
    rows[1][1] = rows[1][1].replace(" ", "\n ").replace("tokviz", "Tokviz")
    frame = tokviz.mark_class(named(as_csv(rows), "a.csv"), 7, students)
    assert list(zip(frame["student"], frame["marks"], strict=True)) == [(name, 5) for name in NAMES]


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        (lambda sheet: line_of(sheet)[:-3], "changed or cut"),
        (lambda sheet: line_of(sheets()[1]), "for the sheet of 'Student Av'"),
        (lambda sheet: line_of(sheets()[1], sheet.student), "for another sheet"),
        (lambda sheet: f"{line_of(sheet)} but the last is {merges_of(sheet)[0]}", "another answer"),
    ],
)
def test_a_line_that_is_not_simply_the_students_own_gets_no_mark(pasted, reason):
    frame = marked(["Answer"], lambda sheet: [pasted(sheet) if sheet == sheets()[0] else line_of(sheet)])
    assert list(frame["marks"].fillna(-1))[:30] == [-1] + [5] * 29
    assert reason in frame["feedback"][0]


def test_some_paste_a_line_and_some_type():
    for pasting in (sheets()[:5], sheets()[5:]):
        frame = marked(
            ["Q1", "Q2"], lambda it, pasting=pasting: (line_of(it), "") if it in pasting else plainly(it)
        )
        assert set(frame["marks"]) == {5}


def test_lines_under_another_seed_are_said_not_to_fit():
    with pytest.raises(TokvizError, match="do not match these sheets"):
        marked(["Answer"], lambda sheet: [line_of(sheet)], of=tokviz.worksheet(8, NAMES).sheets)


@pytest.mark.parametrize(
    "saved",
    [
        lambda frame: frame,
        lambda frame: io.BytesIO(workbook(frame, "Marks")),
        lambda frame: named(frame_csv(frame).encode("utf-8-sig"), "marks.csv"),
    ],
    ids=["frame", "xlsx", "csv"],
)
def test_a_lecturers_readings_settle_the_rest(saved):
    ann, bo, cy, di = sheets()[:4]
    rows = [["Name", "Merges", "Tokens"], *([sheet.student, *plainly(sheet)] for sheet in sheets())]
    rows[1][1], rows[2][2], rows[3][0], rows[4][1:] = "see photo", f"{bo.word} and so on", "Cy", ["", ""]

    def marks(**arguments):
        return tokviz.mark_class(named(as_csv(rows), "a.csv"), 7, NAMES, **arguments)

    frame = marks()
    assert list(frame["marks"][:5].fillna(-1)) == [-1, -1, -1, 0, 5]
    frame.loc[0, "merges_read"] = ", ".join(merges_of(ann)[:3])
    frame.loc[1, "encoding_read"], frame.loc[2, "student_read"] = "-", cy.student
    rows[1:] = rows[:0:-1]  # a later export is in another order, and has an answer that was edited
    rows[-4] = [di.student, *plainly(di)]
    assert list(marks(readings=saved(frame))["marks"][::-1]) == [4, 4, *[5] * 28]


@pytest.mark.parametrize(
    "form", ["{merges}\n{word} = {tokens}", "{merges} / {tokens}", "1. {merges}; tokens: {tokens}"]
)
def test_one_box_for_both_parts(form):
    def cells(sheet):
        return [form.format(merges=plainly(sheet)[0], tokens=plainly(sheet)[1], word=sheet.word)]

    assert set(marked(["Answer"], cells)["marks"]) == {5}


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("12", lambda it: (merges_of(it)[0], ", ".join(merges_of(it)[1:]))),
        ("12", lambda it: ("", " ; ".join(plainly(it))) if it == sheets()[0] else plainly(it)),
        ("1234", lambda it: [plainly(it)[0], "", "", ""] if it in sheets()[:16] else merges_of(it)),
        ("1243", lambda it: [merges_of(it)[at] for at in (0, 1, 3, 2)]),
        (
            "1234",
            lambda it: [*merges_of(it)[:2], "" if it == sheets()[0] else merges_of(it)[2], merges_of(it)[3]],
        ),
    ],
    ids=range(5),
)
def test_merges_that_are_not_where_the_classs_are_lose_no_mark(headings, cells):
    with suppress(ColumnsError):
        assert set(marked(list(headings), cells)["merges_marks"].dropna()) <= {4}


def test_other_columns_do_not_disturb_the_lines():
    def cells(sheet):
        line = "" if sheet == sheets()[0] else line_of(sheet)
        return "Paste the line that begins tokviz[", line, f"I counted; {merges_of(sheet)[0]} was highest"

    example = "Your line, like tokviz[Ann Lee | t+u, t+e, tu+te, n+u | tuteren = tute r e n]"
    assert set(marked(["Question", example, "Working"], cells)["marks"][1:]) == {5}


def test_a_column_of_prose_is_no_rival():
    comment = "I found this one hard but it is fun to do. " * 10
    assert set(marked(["Q1", "Q2", "Comments"], lambda sheet: (*plainly(sheet), comment))["marks"]) == {5}


def test_a_box_for_both_parts_is_parted_by_the_sheet_that_the_lecturer_names():
    rows = [["Name", "Answer"], *([it.student, "\n".join(plainly(it)).upper()] for it in sheets()[:5])]
    rows[1][0] = "Who?"
    frame = tokviz.mark_class(named(as_csv(rows), "a.csv"), 7, NAMES[:5])
    assert frame["merges_typed"][1] == rows[2][1]
    frame.loc[0, "student_read"] = NAMES[0]
    assert set(tokviz.mark_class(named(as_csv(rows), "a.csv"), 7, NAMES[:5], readings=frame)["marks"]) == {5}


def test_a_lecturers_reading_must_have_one_reading_too():
    def cells(sheet):
        return "see photo" if sheet == sheets()[0] else plainly(sheet)[0], plainly(sheet)[1]

    frame = marked(["Q1", "Q2"], cells)
    frame.loc[0, "merges_read"] = ", ".join(map("".join, sheets()[0].run.merges))
    again = marked(["Q1", "Q2"], cells, readings=frame)
    assert (again["cause"][0], "which tokens form a pair" in again["feedback"][0]) == ("unreadable", True)


def test_the_labels_of_the_two_parts_do_not_hide_a_wrong_list():
    def cells(sheet):
        return [f"Merges: {', '.join(merges_of(sheet)[:3])}\ntokens: {plainly(sheet)[1]}"]

    assert set(marked(["Answer"], cells)["marks"]) == {4}


def marks_of(name, *cells, columns=None):
    rows = [["Name", *map(str, range(len(cells)))], [name, *cells]]
    return tokviz.mark_class(named(as_csv(rows), "a.csv"), 41, [name], columns=columns)["marks"].fillna(-1)[0]


@pytest.mark.parametrize(("tokens", "marks"), [("\nso so so d", 5), ("", 4)])
def test_merges_whose_letters_spell_the_word_are_not_taken_for_its_tokens(tokens, marks):
    assert tokviz.worksheet(41, ["Sam Oh"]).sheets[0].word == "sososod"
    merges = "s+o=so\nso+l=sol\ni+d=id\nsol+id=solid"
    assert marks_of("Sam Oh", merges + tokens, columns={"merges": "0", "encoding": "0"}) == marks


def test_a_word_that_none_of_the_students_own_merges_touches_stays_in_letters():
    assert marks_of("Sam Oh", "o+l, s+ol, i+d, sol+id", "s o s o s o d") == 4
    assert marks_of("Sam Oh", "-", "s o s o s o d", columns={"merges": "0", "encoding": "1"}) == 0


def test_tokens_in_another_column_are_not_missing():
    cells = "e+n, r+e, re+s, res+en", "resureb", "I mean res u re b"
    assert marks_of("Gus Orr", *cells, columns={"merges": "0", "encoding": "1"}) == -1
