"""Worksheets and their key, to print."""

from html import escape

from tokviz.classroom.homework.worksheets import MERGES, Sheet, Worksheet, encoded
from tokviz.training.pipeline.vocabulary import UNMARKED
from tokviz.training.runs.steps import Candidate
from tokviz.views.assets import styles
from tokviz.views.offline import page
from tokviz.views.tokens.faces import face_of

RULES = {
    "frequency": "has the highest count",
    "likelihood": "has the highest count(ab) / (count(a) × count(b)), where a and b are counted as tokens stand now",
}


def worksheet_page(worksheet: Worksheet, key: bool = False) -> bytes:
    body = "".join(map(_key if key else _questions, worksheet.sheets))
    detail = (
        f"seed {worksheet.seed}, {worksheet.script}, by {worksheet.score}" if key else f"by {worksheet.score}"
    )
    return page("Key" if key else "Worksheets", detail, f"<style>{styles('worksheet.css')}</style>{body}")


def sheet_html(sheet: Sheet, key: bool = False, blanks: bool = True) -> str:
    return f"<div><style>{styles('worksheet.css')}</style>{_key(sheet) if key else _questions(sheet, blanks)}</div>"


def _questions(sheet: Sheet, blanks: bool = True) -> str:
    words = "".join(f"<li>{count}× {_chips(tuple(word))}</li>" for word, count in sheet.counts.items())
    title = f"<h2>Train a tokenizer by hand: {escape(sheet.student) or '<u></u>'}</h2>"
    lines = "<li><u></u> + <u></u> <i>count or score</i> <u></u></li>" * MERGES
    return f"""<article class="tv tv-sheet">{title * blanks}
<p>A corpus has these words, each as often as its number says.</p><ul>{words}</ul>
<p><b>1.</b> Make the first {MERGES} merges. Each time, take the pair of neighbours inside a word that
{RULES[sheet.score]}. There are no ties.</p>{f"<ol>{lines}</ol>" * blanks}
<p><b>2.</b> Apply your merges, in order, to the new word {_chips(tuple(sheet.word))}. What are its tokens?</p>
{'<p><u class="tv-wide"></u></p><p class="tv-quiet">Room to work:</p>' * blanks}</article>"""


def _key(sheet: Sheet) -> str:
    rows = ""
    for step in sheet.run.steps:
        state = sheet.run.state(step.number - 1)
        words = " ".join(f"<span>{count}× {_chips(word)}</span>" for word, count in state.words.items())
        winner, *others = (_working(pair, sheet.score) for pair in step.candidates[:4])
        beaten = f'<span class="tv-quiet">beats {"; ".join(others)}</span>'
        rows += f'<li><div class="tv-state">{words}</div><b>{winner}</b> {beaten}</li>'
    stages = dict.fromkeys(encoded(sheet.word, sheet.run.merges[:count]) for count in range(MERGES + 1))
    title, encoding = (
        f"<h2>{escape(sheet.student)}</h2>" * bool(sheet.student),
        " → ".join(map(_chips, stages)),
    )
    return f'<article class="tv tv-sheet tv-key">{title}<ol>{rows}</ol><p>{encoding}</p></article>'


def _working(pair: Candidate, score: str) -> str:
    ratio = f" / ({pair.left_count} × {pair.right_count}) = {pair.score}" if score == "likelihood" else ""
    return f"{pair.left} + {pair.right}: {pair.count}{ratio}"


def _chips(tokens: tuple[str, ...]) -> str:
    return f'<span class="tv-spelled">{"".join(face_of(token, UNMARKED).html() for token in tokens)}</span>'
