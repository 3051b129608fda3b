"""`tokviz worksheet` and `tokviz mark`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tokviz
from tokviz.classroom.class_marks import class_list
from tokviz.cli.output import note
from tokviz.errors import TokvizError
from tokviz.views.downloads import workbook
from tokviz.views.terminal import frame_csv
from tokviz.wording import counted
from tokviz.writing import write_file, write_files

Seed = Annotated[int, Option(help="Another number gives other sheets.")]
Students = Annotated[Path | None, Option(help="The class list: a name on each line, or a table.")]
Script = Annotated[str, Option(help="latin or hangul.")]
Score = Annotated[str, Option(help="frequency or likelihood.")]


def worksheet(
    seed: Seed = 0,
    students: Students = None,
    script: Script = "latin",
    score: Score = "frequency",
    out: Annotated[Path, Option(help="The folder for sheets.html and key.html.")] = Path("worksheet"),
) -> None:
    """Make a different exercise for each student, and a worked key.

    \b
    Example:
      tokviz worksheet --seed 7 --students class.txt --script hangul --out homework
    """
    from tokviz.views.worksheets import worksheet_page  # it loads plotly, which would slow every command

    made = tokviz.worksheet(seed, class_list(students) if students else (), script=script, score=score)
    write_files({out / "sheets.html": worksheet_page(made), out / "key.html": worksheet_page(made, key=True)})
    note(
        f"Wrote {counted(len(made.sheets), 'sheet')} to {out / 'sheets.html'}, and the answers to {out / 'key.html'}."
    )


def mark(
    file: Annotated[Path, Argument(help="A spreadsheet of a class's answers, or a saved run.")],
    merges: Annotated[Path | None, Argument(help="After a saved run: one student's merges.")] = None,
    seed: Annotated[int | None, Option(help="As given to tokviz worksheet.")] = None,
    students: Students = None,
    script: Script = "latin",
    score: Score = "frequency",
    ties: Annotated[str | None, Option(help="With a saved run, demand this tie rule.")] = None,
    out: Annotated[Path | None, Option(help="Write a class's marks here, as .xlsx or .csv.")] = None,
) -> None:
    """Mark a class's worksheets, or one list of merges against a saved run.

    \b
    Examples:
      tokviz mark answers.xlsx --seed 7 --students class.txt --out marks.xlsx
      tokviz mark run.json merges.txt --ties greatest
    """
    if merges:
        marking = tokviz.mark(tokviz.load(file), merges, ties=ties)
        print(f"{marking.marks} of {len(marking.right)}. {marking.feedback}")
        return
    if seed is None:
        raise TokvizError(
            "Marking a class needs the --seed of its worksheets. Give it, with the same --script and --score."
        )
    frame = tokviz.mark_class(
        file, seed, class_list(students) if students else (), script=script, score=score
    )
    if out:
        write_file(
            out,
            workbook(frame, "Marks")
            if out.suffix.lower() == ".xlsx"
            else frame_csv(frame).encode("utf-8-sig"),
        )
    else:
        sys.stdout.write(frame_csv(frame))
