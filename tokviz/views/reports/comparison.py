"""A comparison as static HTML: the tokens aligned on the text, then each tokenizer's figures."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable
from html import escape
from itertools import takewhile
from operator import add, eq

from tokviz.encoding.comparison import Comparison, Row
from tokviz.limits import DRAWN_CHARACTERS
from tokviz.views.labels import score_label
from tokviz.views.markup import framed, id_list, named, notes_html, table
from tokviz.views.tokens.alignment import Block, blocks_of
from tokviz.views.tokens.faces import direction, literal_face, piece_face
from tokviz.wording import N_, _, counted, ngettext

LISTED_CHARACTERS = 8
HEADINGS = (
    *(N_("Tokenizer"), N_("Score"), N_("Vocabulary size")),
    *(N_("Tokens"), N_("Unknown"), N_("Decoding gives")),
)
CHANGES: list[tuple[str, Callable[[str], str]]] = [
    (N_("case is lost:"), str.lower),
    (N_("spacing changes:"), lambda text: "".join(text.split())),
    (N_("case and spacing change:"), lambda text: "".join(text.lower().split())),
]


def comparison_html(comparison: Comparison, spelled: bool = False) -> str:
    """With `spelled`, byte tokens are written as the library writes them."""
    rows = [list[str](HEADINGS), *map(_figures, comparison.rows)]
    if {row.score for row in comparison.rows} <= {None, "frequency"}:
        rows = [[name, *rest] for name, _score, *rest in rows]
    figures = table(rows[0], rows[1:], named("figures", _("The table of numbers")))
    notes = notes_html(f"{row.name}: {note}" for row in comparison.rows for note in row.notes)
    return framed(_aligned(comparison, spelled) + figures + notes)


def ids_html(comparison: Comparison) -> str:
    """What each tokenizer's model receives."""
    rows = (
        [escape(str(row.name)), f"<b>{row.token_count:,}</b>", id_list(row.ids)] for row in comparison.rows
    )
    return framed(table([_("Tokenizer"), _("Tokens"), _("Ids")], rows, named("tokens", _("The comparison"))))


def _aligned(comparison: Comparison, spelled: bool) -> str:
    text, rows = comparison.text[:DRAWN_CHARACTERS], comparison.rows
    blocks = blocks_of(text, [row.pieces for row in rows])
    # Only the browser knows how many lines the blocks wrap into, so the names are written once for each
    # block, and those that no line needs are clipped.
    names = [f"<b>{escape(str(row.name))}</b>" for row in rows]
    counts = [f"<i>{row.token_count:,}</i><em>{counted(row.token_count, 'token')}</em>" for row in rows]
    title, unit, attributes = _("Text"), _("tokens"), named("tokens", _("The comparison"))
    first = _margin(f"{title} <i>{unit}</i>", *map(add, names, counts))
    margin = first + _margin(title, *names) * (len(blocks) - 1)
    # A line breaks between words, and inside one only if that alone is too wide.
    words: list[str] = []
    for block in blocks:
        if not words or text[block.start].isspace():
            words.append("")
        words[-1] += _block(block, text, rows, spelled)
    grid = "".join(f'<div class="tv-blocks">{word}</div>' for word in words)
    length = max(len(text), *(2 * row.token_count for row in rows))  # roughly, in narrow characters
    html = (
        f'<div class="tv-aligned" style="--rows:{len(rows)};--length:{length}"{attributes}>'
        f'<div class="tv-names" aria-hidden="true">{margin}</div>'
        f'<div class="tv-blocks" dir="{direction(text)}">{grid}</div></div>'
    )
    if len(comparison.text) > len(text):
        drawn = _(
            "The first {n:,} of {total:,} characters are drawn.", n=len(text), total=len(comparison.text)
        )
        covered = _("The numbers below count all of them.")
        html += f'<p class="tv-quiet">{drawn} {covered}</p>'
    return html


def _margin(*lines: str) -> str:
    return f"<div>{''.join(f'<span>{line}</span>' for line in lines)}</div>"


def _block(block: Block, text: str, rows: list[Row], spelled: bool) -> str:
    lines = block.lines()
    items = [
        f'<span class="tv-character" style="grid-area:1/{lines[at]}/auto/{lines[at + 1]}">'
        f"{literal_face(text[at]).html()}</span>"
        for at in range(block.start, block.end)
    ]
    for cell in block.cells:
        piece = cell.piece
        token = piece_face(piece, rows[cell.row].notation).html(f"tv-is-{piece.fate}", spelled)
        items.append(
            f'<span class="tv-cell" style="grid-area:{cell.row + 2}/{lines[cell.start]}/auto/{lines[cell.end]}">'
            f"{token}<small>{'–' if piece.id is None else piece.id}</small></span>"
        )
    return f'<div class="tv-block">{"".join(items)}</div>'


def _figures(row: Row) -> list[str]:
    vocabulary = f"<b>{row.vocab_size:,}</b>"
    if row.merge_count is not None and row.base_size is not None:
        repeats = row.base_size + row.merge_count - row.vocab_size
        terms = _("{base:,} base + {merges}", base=row.base_size, merges=counted(row.merge_count, "merge"))
        vocabulary += f" = {terms}"
        if repeats:
            vocabulary += " − " + _("{n:,} made twice", n=repeats)
    return [
        escape(str(row.name)),
        escape(str(score_label(row.score or "–"))),
        vocabulary,
        f"<b>{row.token_count:,}</b>",
        _unknowns(row),
        _decoding(row),
    ]


def _unknowns(row: Row) -> str:
    blamed: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for piece in row.pieces:
        if piece.fate in ("unknown", "dropped"):
            blamed[str(piece.reason)] |= dict.fromkeys(
                piece.unseen or (piece.token if piece.id is None else "")
            )
    html = f"<b>{row.unknown_count:,}</b>"
    if row.dropped_count:
        html = ngettext(
            "{unknown}, and {n:,} character dropped",
            "{unknown}, and {n:,} characters dropped",
            row.dropped_count,
            unknown=html,
        )
    for reason, characters in list(blamed.items())[:4]:
        chips = [literal_face(character).html() for character in list(characters)[:LISTED_CHARACTERS]]
        more = " …" if len(characters) > LISTED_CHARACTERS else ""
        html += f' <span class="tv-blame">{" ".join(chips)}{more} <span class="tv-quiet">{escape(reason)}</span></span>'
    return html


def _decoding(row: Row) -> str:
    if row.round_trip:
        return '<span class="tv-good">✓</span> ' + _("the same text") + _quoted(row)
    if unicodedata.normalize("NFC", row.decoded) == unicodedata.normalize("NFC", row.text):
        looks_alike = _("text that looks the same, but has other code points")
        return f'<span class="tv-bad">✗</span> {looks_alike}' + _quoted(row)
    for change, without in CHANGES:
        if without(row.decoded) == without(row.text):
            return f'<span class="tv-bad">✗</span> {change}' + _quoted(row)
    return '<span class="tv-bad">✗</span>' + _quoted(row)


def _quoted(row: Row) -> str:
    difference = sum(takewhile(bool, map(eq, row.text, row.decoded)))
    start = 0 if difference < 45 or row.round_trip else difference - 20  # keep it in view
    shown = (
        ("…" if start else "")
        + row.decoded[start : start + 60]
        + ("…" if len(row.decoded) > start + 60 else "")
    )
    return f' <span class="tv-decoded">{escape(shown)}</span>'
