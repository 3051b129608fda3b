"""Worksheets and their key, to print."""

from html import escape

from tokviz.homework.worksheets import MERGES, Sheet, Worksheet, encoded
from tokviz.training.merging.steps import Candidate
from tokviz.training.pipeline.vocabulary import UNMARKED
from tokviz.views.assets import styles
from tokviz.views.html_file import html_file
from tokviz.views.labels import score_label
from tokviz.views.tokens.faces import face_of
from tokviz.wording import N_, _, joined, language

SCRIPTS = {"latin": N_("Latin"), "hangul": N_("Hangul")}
RULES = {
    "frequency": N_(
        "At each step, count the pairs of adjacent tokens inside the words. "
        "Merge the pair with the highest count."
    ),
    "likelihood": N_(
        "At each step, score each pair of adjacent tokens a, b inside the words: count(ab) / (count(a) × count(b)). "
        "Count a and b as the words are split at that step. Merge the pair with the highest score."
    ),
}


def worksheet_page(worksheet: Worksheet, key: bool = False) -> bytes:
    body = "".join(map(_key if key else _questions, worksheet.sheets))
    html, score = f"<style>{styles('worksheet.css')}</style>{body}", score_label(worksheet.score)
    if not key:
        return html_file(_("Worksheets"), _("by {score}", score=score), html)
    detail = _(
        "seed {seed}, {script}, by {score}",
        seed=worksheet.seed,
        script=SCRIPTS[worksheet.script],
        score=score,
    )
    return html_file(_("Answer key"), detail, html)


def answer_page(worksheet: Worksheet) -> bytes:
    """It has only what the printed sheets have."""
    sheets = [
        {
            "student": sheet.student,
            "html": _questions(sheet, blanks=False),
            "letters": "".join(sorted(set("".join(sheet.counts)))),
            "word": sheet.word,
        }
        for sheet in worksheet.sheets
    ]
    css = styles("worksheet.css", "entry.css")
    no_script = _("This page needs JavaScript. Download it, and open it in a browser.")
    body = f"<main></main><style>{css}</style><noscript>{no_script}</noscript>"
    detail = _("Enter your answer, and copy it as one line")
    return html_file(_("Homework"), detail, body, {"sheets": sheets, "merges": MERGES}, "answer_page.js")


def homework_html(worksheet: Worksheet) -> str:
    """For the lecturer's notebook: the seed, and the first sheet."""
    return f'<p class="tv"><b>{worksheet.reminder}</b></p>{sheet_html(worksheet.sheets[0])}'


def sheet_html(sheet: Sheet, key: bool = False, blanks: bool = True) -> str:
    return f"<div><style>{styles('worksheet.css')}</style>{_key(sheet) if key else _questions(sheet, blanks)}</div>"


def _questions(sheet: Sheet, blanks: bool = True) -> str:
    words = "".join(f"<li>{count}× {_chips(tuple(word))}</li>" for word, count in sheet.counts.items())
    title = _("Train a tokenizer by hand: {student}", student=escape(sheet.student) or "<u></u>")
    corpus = _("A corpus has these words. The number before each word says how often it occurs.")
    merging = _("Find the first {n} merges.", n=MERGES), RULES[sheet.score], _("There are no ties.")
    encoding = _(
        "Apply your merges, in order, to the new word {word}. What are its tokens?",
        word=_chips(tuple(sheet.word)),
    )
    blank, room = _("count or score"), _("Space for your calculations:")
    name_line = merge_lines = last_line = ""
    part = "" if blanks else ' data-part="sheet"'  # a card can frame the one for practice
    if blanks:
        name_line = f"<h2>{title}</h2>"
        merge_lines = "<ol>" + f"<li><u></u> + <u></u> <i>{blank}</i> <u></u></li>" * MERGES + "</ol>"
        last_line = f'<p><u class="tv-long-blank"></u></p><p class="tv-quiet">{room}</p>'
    return f"""<article class="tv tv-sheet"{part} lang="{language()}">{name_line}
<p>{corpus}</p><ul>{words}</ul>
<p><b>1.</b> {joined(merging)}</p>{merge_lines}
<p><b>2.</b> {encoding}</p>
{last_line}</article>"""


def _key(sheet: Sheet) -> str:
    rows = ""
    for step in sheet.run.steps:
        state = sheet.run.state(step.number - 1)
        words = " ".join(f"<span>{count}× {_chips(word)}</span>" for word, count in state.words.items())
        winner, *others = (_working(pair, sheet.score) for pair in step.candidates[:4])
        beaten = _("is higher than {others}", others="; ".join(others))
        result = f'<b>{winner}</b> <span class="tv-quiet">{beaten}</span>'
        rows += f'<li><div class="tv-state">{words}</div>{result}</li>'
    stages = dict.fromkeys(encoded(sheet.word, sheet.run.merges[:count]) for count in range(MERGES + 1))
    title = f"<h2>{escape(sheet.student)}</h2>" if sheet.student else ""
    encoding = " → ".join(map(_chips, stages))
    body = f"{title}<ol>{rows}</ol><p>{encoding}</p>"
    return f'<article class="tv tv-sheet tv-key" lang="{language()}">{body}</article>'


def _working(pair: Candidate, score: str) -> str:
    ratio = f" / ({pair.left_count} × {pair.right_count}) = {pair.score}" if score == "likelihood" else ""
    return f"{pair.left} + {pair.right}: {pair.count}{ratio}"


def _chips(tokens: tuple[str, ...]) -> str:
    return f'<span class="tv-spelled">{"".join(face_of(token, UNMARKED).html() for token in tokens)}</span>'
