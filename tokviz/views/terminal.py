"""Results as text: tokens in colour on a terminal, and plain in a pipe."""

from __future__ import annotations

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tokviz.encoding.comparison import Comparison
from tokviz.encoding.explanation import Explanation
from tokviz.encoding.pieces import Piece
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.downloads import blanked
from tokviz.views.player.pruning_rounds import amount
from tokviz.views.tokens.faces import HUES, Face, face_of, literal_face, piece_face
from tokviz.views.tokens.of_a_run import token_faces
from tokviz.wording import N_, _

if TYPE_CHECKING:
    import pandas as pd

BACKGROUNDS = dict(zip(HUES, (217, 223, 229, 193, 158, 159, 153, 189, 183, 218), strict=True))  # of the 256
GREY = 254
ESCAPE = re.compile(r"\x1b\[[\d;]*m")
NOT_TEXT_IN_A_SPREADSHEET = re.compile(r"[=+@\t\r-].|0\d+\Z", re.DOTALL)
FATES = {"unknown": N_("unknown"), "dropped": N_("dropped")}


def _rounds_table(run: UnigramRun, colour: bool) -> str:
    rows = [[_("round"), _("size"), _("loss"), _("removed"), ""]]
    for at, each in enumerate(run.rounds):
        dearest = " ".join(
            _token(face_of(piece, run.pipeline.notation), colour) for piece in each.removed[-3:]
        )
        rows.append([str(at), f"{each.size:,}", amount(each.loss), f"{each.removed_count:,}", dearest])
    return _table(rows, right=(0, 1, 2, 3))


def steps_table(run: Run | UnigramRun, colour: bool) -> str:
    if isinstance(run, UnigramRun):
        return _rounds_table(run, colour)
    faces, vocab = token_faces(run), run.vocab
    rows = [
        [
            str(number),
            *(_token(faces[token], colour) for token in (vocab[pair.left], vocab[pair.right], made)),
            f"{pair.count:,}",
            f"{pair.score:,}" if isinstance(pair.score, int) else f"{float(pair.score):,.6g}",
            f"{pair.saved:,}",
        ]
        for number, (pair, made) in enumerate(
            zip(run.steps.winners(), run.steps.made.tolist(), strict=True), 1
        )
    ]
    headings = [_("step"), _("left"), _("right"), _("token"), _("count"), _("score"), _("saved")]
    return _table([headings, *rows], right=(0, 4, 5, 6))


def frame_json(frame: pd.DataFrame) -> str:
    """JSON itself escapes only some of the characters that can steer a terminal."""
    text = json.dumps(frame.to_dict("records"), ensure_ascii=False, indent=1)
    return (
        "".join(each if each.isprintable() or each == "\n" else json.dumps(each)[1:-1] for each in text)
        + "\n"
    )


def frame_table(frame: pd.DataFrame) -> str:
    """Its first columns are names, and the others are numbers."""

    def cell(value: object) -> str:
        if isinstance(value, str):
            return printable(value)
        return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"

    rows = [list(map(cell, row)) for row in frame.itertuples(index=False)]
    names = len(frame.select_dtypes(exclude="number").columns)
    return _table([list(frame.columns), *rows], right=range(names, len(frame.columns)))


def printable_csv(frame: pd.DataFrame) -> str:
    """For a terminal, or for what students typed. CSV has no escapes, so other files get the text as it is."""
    cells = frame.map(lambda cell: printable(cell) if isinstance(cell, str) else cell)
    return frame_csv(cells.astype(frame.dtypes))


def frame_csv(frame: pd.DataFrame) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(frame.columns)
    for row in blanked(frame).itertuples(index=False):
        writer.writerow(_inert(str(cell)) if isinstance(cell, str) else cell for cell in row)
    return out.getvalue()


def _inert(cell: str) -> str:
    """A token that a spreadsheet would run as a formula, or rob of its zeros, gets an apostrophe in front."""
    return f"'{cell}" if NOT_TEXT_IN_A_SPREADSHEET.match(cell) else cell


def comparison_text(comparison: Comparison, colour: bool) -> str:
    rows = [
        [
            literal_face(str(row.name), 60).text.replace("␣", " "),
            str(row.token_count),
            str(row.unknown_count),
            _tokens(row.pieces, row.notation, colour),
        ]
        for row in comparison.rows
    ]
    return _table([[_("tokenizer"), _("tokens"), _("unknown"), ""], *rows], right=(1, 2))


def explanation_text(explanation: Explanation, colour: bool) -> str:
    causes = dict.fromkeys(
        printable(
            f"{FATES[piece.fate]}: {piece.reason} {piece.unseen}" if piece.fate in FATES else piece.reason
        )
        for piece in explanation.pieces
        if piece.reason
    )
    rows: list[list[str]] = [
        [_("text"), printable(explanation.text)],
        [_("added"), " ".join(map(printable, explanation.added)) or _("(none)")],
        [_("normalized"), printable(explanation.normalized)],
        [_("words"), " ".join(printable(word.text) for word in explanation.words)],
        [_("model"), _tokens(explanation.pieces, explanation.encoder.model.notation, colour)],
        *(["", cause] for cause in causes),
        [_("tokens"), " ".join(map(printable, explanation.tokens))],
        [_("ids"), " ".join(map(str, explanation.ids))],
        [_("decoded"), printable(explanation.decoded)],
        [_("round trip"), _("the same text") if explanation.round_trip else _("the text has changed")],
    ]
    return _table(rows, right=())


def printable(text: str) -> str:
    """Control characters are written out, so that no text can steer the terminal."""
    return "".join(each if each.isprintable() else literal_face(each).text for each in str(text))


def _tokens(pieces: Iterable[Piece], notation: Notation, colour: bool) -> str:
    drawn = ((piece, _token(piece_face(piece, notation), colour)) for piece in pieces)
    return " ".join(
        _("⟨dropped {token}⟩", token=token) if piece.fate == "dropped" else token for piece, token in drawn
    )


def _token(face: Face, colour: bool) -> str:
    background = GREY if face.hue is None else BACKGROUNDS[face.hue]
    return f"\x1b[38;5;16;48;5;{background}m{face.text}\x1b[0m" if colour else face.text


def _table(rows: Sequence[Sequence[str]], right: Sequence[int]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            gap + cell if at in right else cell + gap
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)


def _width(cell: str) -> int:
    """Hangul takes two columns."""
    return sum(
        1 + (unicodedata.east_asian_width(each) in "WF")
        for each in ESCAPE.sub("", cell)
        if not unicodedata.combining(each)
    )
