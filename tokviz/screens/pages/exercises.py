"""Practice, homework and its marking. Making and marking are forms, which only the app can answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tokviz import limits
from tokviz.corpus.reading.decoding import ENCODINGS
from tokviz.homework.diagnosis import ASSIGNMENTS
from tokviz.homework.sheet_marks import OUT_OF, mark_sheet
from tokviz.screens.code import Script
from tokviz.screens.common import TEXT, Seed, UploadId
from tokviz.screens.page import TEACHING_SECTION, Page, View
from tokviz.screens.pages.exercises_check import check_blocks
from tokviz.screens.sources import Sources
from tokviz.training.files.python_text import Name, call
from tokviz.views.blocks import SOURCE, AppOnly, Blocks, Note, Practice, folded_html
from tokviz.views.practice import practice_sheet
from tokviz.views.reports.worksheets import sheet_html
from tokviz.wording import N_, _, joined


@dataclass(frozen=True)
class Parameters:
    exercises_view: Literal["practice", "make", "mark", "check"] = "practice"
    assignment: Annotated[str, ASSIGNMENTS] = "cs336"
    own_merges: UploadId | None = None
    expected_merges: Annotated[int, range(1, limits.VOCABULARY_ENTRIES + 1)] | None = None
    script: Literal["latin", "hangul"] = "latin"
    sheet_score: Literal["frequency", "likelihood"] = "frequency"
    practice: Seed = 0
    practice_merges: str = ""
    practice_tokens: str = ""
    is_checked: bool = False
    sheet_seed: Seed | None = None
    class_list: UploadId | None = None
    name_columns: tuple[str, ...] | None = None
    answers: UploadId | None = None
    answers_encoding: Annotated[str, ENCODINGS] | None = None
    student_columns: tuple[str, ...] | None = None
    merges_columns: tuple[str, ...] | None = None
    encoding_columns: tuple[str, ...] | None = None
    readings: UploadId | None = None  # the lecturer's, of answers that had no single reading
    settled: str | None = None  # the id of the answer that they are looking at

    @property
    def exercise(self) -> Practice:
        answer = self.practice_merges, self.practice_tokens, self.is_checked
        return Practice(self.script, self.sheet_score, self.practice, *answer)


def _practice(own: Parameters, sources: Sources) -> Blocks:
    yield own.exercise
    if not own.is_checked:
        return
    sheet = sources.remembered("practice", practice_sheet, own.exercise)
    result = mark_sheet(sheet, own.practice_merges, own.practice_tokens)
    if result.marks is None:
        yield Note(result.feedback)
        return
    marks = _("Marks: {marks} of {out_of}.", marks=result.marks, out_of=OUT_OF)
    yield Note(joined([marks, result.feedback]), SOURCE)
    yield folded_html(_("The solution, step by step"), sheet_html(sheet, key=True))


def _check(own: Parameters, sources: Sources) -> Blocks:
    if own.own_merges is None:
        return [AppOnly("how_to_check")]
    return check_blocks(sources, own.own_merges, own.assignment, own.expected_merges)


def _practice_code(own: Parameters, _script: Script) -> str:
    return call("tokviz.worksheet", own.practice, ["practice"], script=own.script, score=own.sheet_score)


def _check_code(own: Parameters, script: Script) -> str:
    text = script.named(
        "text",
        Name('open("corpus.txt", encoding="utf-8", newline="").read()'),
        _("What your program trained on."),
    )
    pasted = script.sources.upload(own.own_merges).text if own.own_merges else ""
    merges = script.named("merges", pasted.splitlines(), _("What it printed, or its list of pairs."))
    return call("tokviz.diagnose", text, merges, own.assignment, expected=own.expected_merges)


def _make_code(own: Parameters, script: Script) -> str:
    return call(
        "tokviz.worksheet", own.sheet_seed, _students(script), script=own.script, score=own.sheet_score
    )


def _mark_code(own: Parameters, script: Script) -> str:
    answers = script.files(own.answers) if own.answers else "answers.csv"
    return call(
        "tokviz.mark_class",
        answers,
        own.sheet_seed,
        _students(script),
        script=own.script,
        score=own.sheet_score,
    )


def _students(script: Script) -> Name:
    return script.named("students", [], _("The names on your class list."))


PAGE = Page(
    "exercises",
    TEACHING_SECTION,
    N_("Exercises"),
    N_("Can you train a tokenizer by hand?"),
    views={
        "practice": View(_practice, _practice_code, lambda _own: [], N_("Practise")),
        "check": View(
            _check, _check_code, lambda _own: [TEXT], N_("Check my BPE"), N_("Where does your BPE go wrong?")
        ),
        "make": View(
            lambda _own, _sources: [AppOnly("make")], _make_code, lambda _own: [], N_("Make homework")
        ),
        "mark": View(
            lambda _own, _sources: [AppOnly("mark")], _mark_code, lambda _own: [], N_("Mark a class")
        ),
    },
    parameters=Parameters,
    parts=("sheet",),
    lapses=(
        (("script", "sheet_score", "practice"), ("practice_merges", "practice_tokens", "is_checked")),
        (("practice_merges", "practice_tokens"), ("is_checked",)),
        (("class_list",), ("name_columns",)),
        (("answers",), ("answers_encoding",)),
        (
            ("answers", "answers_encoding"),
            ("student_columns", "merges_columns", "encoding_columns", "settled"),
        ),
    ),
    private=("sheet_seed", "class_list", "answers", "readings", "own_merges"),
    lasting=("script", "sheet_score", "name_columns", "answers_encoding"),
)
