"""`tokviz site`, `tokviz worksheet` and `tokviz mark`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tokviz
from tokviz.cli.corpus_flags import Encoding
from tokviz.cli.helping import described
from tokviz.cli.output import Overwrite, check_outputs, file_option, note
from tokviz.errors import TokvizError
from tokviz.homework.answer_columns import AnswerColumns, ColumnsError
from tokviz.homework.names import class_list, read_class_list
from tokviz.homework.worksheets import new_seed
from tokviz.views.downloads import workbook
from tokviz.views.terminal import frame_csv, printable, printable_csv
from tokviz.wording import N_, _, counted, joined, listed, ngettext
from tokviz.writing import write_file, write_files

Seed = Annotated[int | None, Option(help=N_("A different number gives different sheets. Random by default."))]
Students = Annotated[Path | None, Option(help=N_("The class list: a name on each line, or a table."))]
NameColumns = Annotated[
    list[str] | None,
    Option(
        "--students-column",
        help=N_("The class list's column of names. Repeat the flag to join several columns."),
    ),
]
Script = Annotated[str, Option(help=N_("The letters of the words: latin or hangul."))]
Score = Annotated[str, Option(help=N_("The score of a pair: frequency or likelihood."))]


@described(
    N_("Write the course as a website, which students open with nothing to install."),
    "tokviz site public",
    "tokviz site public --course my-class.md",
)
def site(
    folder: Annotated[Path, Argument(help=N_("The folder for index.html and its parts."))],
    course: Annotated[Path | None, Option(help=N_("A Markdown file with your own course."))] = None,
    repository: Annotated[
        str | None, Option(help=N_("The address at which students can get the app."))
    ] = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
) -> None:
    read = tokviz.course(course, encoding=encoding)
    note(*read.notes)
    for text in read.to_site(folder, overwrite=overwrite, repository=repository):
        note(text)
    note(_("Wrote the site. Open {page}, or publish the whole folder.", page=folder / "index.html"))


@described(
    N_("Make a different exercise for each student, an answer page and a key."),
    "tokviz worksheet --students class.txt --script hangul --out homework",
)
def worksheet(
    seed: Seed = None,
    students: Students = None,
    script: Script = "latin",
    score: Score = "frequency",
    out: Annotated[Path, Option(help=N_("The folder for the sheets, the answer page and the key."))] = Path(
        "worksheet"
    ),
    name_columns: NameColumns = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
) -> None:
    # It loads plotly, which would slow every command.
    from tokviz.views.reports.worksheets import answer_page, worksheet_page

    sheets, answering, key = out / "sheets.html", out / "answer-page.html", out / "key.html"
    check_outputs([sheets, answering, key], [students], overwrite)
    names = _names(students, name_columns, encoding)
    made = tokviz.worksheet(new_seed() if seed is None else seed, names, script=script, score=score)
    pages = {sheets: worksheet_page(made), answering: answer_page(made), key: worksheet_page(made, key=True)}
    write_files(pages, overwrite, finished=seed is None)
    note(
        ngettext(
            "For the students: {n:,} sheet in {sheets}, and the answer page {answering}. For you only: {key}.",
            "For the students: {n:,} sheets in {sheets}, and the answer page {answering}. For you only: {key}.",
            len(made.sheets),
            sheets=sheets,
            answering=answering,
            key=key,
        ),
        made.reminder,
    )


@described(
    N_("Mark a class's worksheets, or check one list of merges against a saved run."),
    "tokviz mark answers.xlsx --seed 7 --students class.txt --out marks.xlsx",
    "tokviz mark answers.csv --seed 7 --columns student=이름 --columns merges=Q1",
    "tokviz mark answers.xlsx --seed 7 --readings marks.xlsx --out final.xlsx",
    "tokviz mark run.json merges.txt --ties greatest",
)
def mark(
    file: Annotated[Path, Argument(help=N_("A spreadsheet of a class's answers, or a saved run."))],
    merges: Annotated[
        Path | None, Argument(help=N_("A file of one student's merges, if the first file is a saved run."))
    ] = None,
    seed: Annotated[
        int | None, Option(help=N_("The seed of the sheets. It is at the top of key.html."))
    ] = None,
    students: Students = None,
    script: Script = "latin",
    score: Score = "frequency",
    ties: Annotated[
        str | None, Option(help=N_("With a saved run, the answer must follow this tie rule."))
    ] = None,
    out: Annotated[Path | None, file_option(N_("Write a class's marks here, as .xlsx or .csv."))] = None,
    columns: Annotated[
        list[str] | None,
        Option(
            "--columns",
            "--column",
            help=N_("student=HEADING, merges=HEADING or encoding=HEADING. You can repeat the flag."),
        ),
    ] = None,
    name_columns: NameColumns = None,
    encoding: Encoding = None,
    readings: Annotated[
        Path | None, Option(help=N_("An earlier table of marks, in which you have typed your own readings."))
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    if merges and out:
        raise TokvizError(
            "--out is only for a class's marks. The mark for one list of merges is printed. Remove --out."
        )
    if merges:
        marking = tokviz.mark(tokviz.load(file), merges, ties=ties)
        marks = _("Marks: {marks} of {out_of}.", marks=marking.marks, out_of=len(marking.right))
        print(printable(f"{marks} {marking.feedback}"))
        return
    if seed is None:
        raise TokvizError(
            "To mark a class, give the same --seed, --script and --score that made its worksheets."
        )
    if out and out.suffix.lower() not in ("", ".csv", ".xlsx"):
        raise TokvizError("The marks can be written as .xlsx or .csv. Change the end of {out}.", out=out)
    check_outputs([out], [file, students, readings], overwrite)
    names, wanted = _names(students, name_columns, encoding), _wanted(columns or [])
    try:
        frame = tokviz.mark_class(
            file,
            seed,
            names,
            script=script,
            score=score,
            columns=wanted,
            readings=readings,
            encoding=encoding,
        )
    except ColumnsError as question:
        flags = _("Use --columns student=HEADING, --columns merges=HEADING or --columns encoding=HEADING.")
        raise TokvizError(joined([question.args[0], flags])) from question
    note(joined([AnswerColumns(**frame.attrs["columns"]).note, _("To choose other columns, use --columns.")]))
    if unread := sum(frame["cause"] == "unreadable"):
        note(
            _(
                "No mark yet for {rows}. In the table of marks, fill in their empty cells under merges_read, "
                "encoding_read and student_read. Then mark again, with --readings and that table.",
                rows=counted(unread, "row"),
            )
        )
    if out:
        write_file(
            out,
            workbook(frame, _("Marks"))
            if out.suffix.lower() == ".xlsx"
            else frame_csv(frame).encode("utf-8-sig"),
            overwrite,
        )
        note(_("Wrote {out}, with marks for {rows}.", out=out, rows=counted(frame["marks"].count(), "row")))
    else:
        sys.stdout.write(printable_csv(frame))


def _names(students: Path | None, columns: list[str] | None, encoding: str | None) -> list[str]:
    if students is None:
        return []
    table = read_class_list(students, encoding, note)
    found = class_list(table, columns or ())
    if len(table) > 1:
        note(
            _(
                "Read the class list's names from {columns}: {names}. "
                "To choose other columns, use --students-column.",
                columns=listed(found.columns),
                names=listed(found.names, 2),
            )
        )
    return found.names


def _wanted(flags: list[str]) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for role, sign, heading in (flag.partition("=") for flag in flags):
        if not sign:
            raise TokvizError(
                "--columns {role} does not say what the column holds. Write it as student={role}.", role=role
            )
        wanted.setdefault(role, []).extend([heading] if heading else [])
    return wanted
