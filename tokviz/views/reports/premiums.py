"""How many tokens languages need: a chart of premiums, a table, and one sentence as tokens in each."""

from collections.abc import Mapping
from html import escape
from itertools import cycle
from math import isnan
from operator import attrgetter

import regex

from tokviz.analysis.languages import Count, Languages
from tokviz.encoding.encoder import Encoder
from tokviz.encoding.pieces import Piece
from tokviz.views.markup import COLOURS, framed, named, notes_html, table
from tokviz.views.tokens.faces import direction, piece_face
from tokviz.views.tokens.letters import under
from tokviz.wording import N_, _, counted

ROW_CHARACTERS = 200
FIGURE_EMS, UNKNOWN_EMS = 2.8, 6  # the widths of what follows a bar
STRIPED_FROM = 0.01  # the shortfall that makes a bar misleading
NAMES = {
    **{"en": N_("English"), "ko": N_("Korean"), "ja": N_("Japanese"), "zh": N_("Chinese")},
    **{"es": N_("Spanish"), "de": N_("German"), "ru": N_("Russian"), "ar": N_("Arabic")},
    **{"hi": N_("Hindi"), "th": N_("Thai"), "vi": N_("Vietnamese"), "my": N_("Burmese")},
    **{"fr": N_("French"), "tr": N_("Turkish"), "fi": N_("Finnish"), "am": N_("Amharic")},
}


def name_of(language: str) -> str:
    return str(NAMES.get(language, language))


def premiums_html(result: Languages, labels: Mapping[str, str] | None = None) -> str:
    """Bars for each tokenizer, all on one scale and in the first one's order."""
    first = [row for row in result.rows if row.tokenizer == result.rows[0].tokenizer]
    order = [row.language for row in sorted(first, key=attrgetter("premium"), reverse=True)]
    # The length of 1× leaves room for the figure after every bar.
    longest: dict[float, float] = {}
    for row in result.rows:
        room = FIGURE_EMS + UNKNOWN_EMS if shortfall(row, result)[1] else FIGURE_EMS
        longest[room] = max(longest.get(room, 0), row.premium)
    units = (f"(100% - {room}em) / {max(premium, 0.01):.3f}" for room, premium in longest.items())
    scale = f' style="--unit:min({", ".join(units)})"'
    charts = ""
    for name, colour in zip(result.encoders, cycle(COLOURS)):
        rows = {row.language: row for row in result.rows if row.tokenizer == name}
        title, bars = labels[name] if labels else name, "".join(_bar(rows[each], result) for each in order)
        charts += f'<section style="--bar:{colour}"{named(picture=title)}>'
        charts += f"<h2>{escape(str(title))}</h2><dl>{bars}</dl></section>"
    return framed(f"<div{named('charts')}{scale}>{charts}</div>", "premiums")


def shortfall(row: Count, result: Languages) -> tuple[float, str]:
    """The share that makes a bar too short, and that in words. Without bytes or an unknown token, text is dropped."""
    encoder = result.encoders[row.tokenizer]
    notation = encoder.model.notation
    drops = encoder.unknown_id is None and not (notation.byte_level or notation.byte_fallback)
    rate = row.lost_rate if drops else row.unknown_rate
    words = _("{share} lost", share=_percent(rate)) if drops else unknown_share(_percent(rate))
    return rate, words if rate > 0 else ""


def premium_text(row: Count) -> str:
    return _figure(row.premium, "{:.1f}×")


def _bar(row: Count, result: Languages) -> str:
    rate, words = shortfall(row, result)
    classes = "tv-bar tv-striped" if rate > STRIPED_FROM else "tv-bar"
    bar = f'<i class="{classes}" style="width:calc({row.premium:.3f} * var(--unit))"></i>'
    figure = f"{premium_text(row)} <small>{words}</small>" if words else premium_text(row)
    return f"<dt>{escape(name_of(row.language))}</dt><dd>{bar}<span>{figure}</span></dd>"


def languages_html(result: Languages, labels: Mapping[str, str] | None = None) -> str:
    """`labels` are shown in place of the tokenizers' names."""
    headings = (
        _("Language"),
        _("Tokenizer"),
        _("Tokens"),
        _("Unknown"),
        _("Premium"),
        _("Characters lost"),
        _("Characters per token"),
        _("Bytes per token"),
    )
    rows = [
        [
            escape(name_of(language)),
            escape(str(labels[name] if labels else name)),
            f"{tokens:,}",
            _percent(unknown),
            f"<b>{_figure(premium, '{:.2f}×')}</b>",
            _percent(lost),
            _figure(characters, "{:.2f}"),
            _figure(size, "{:.2f}"),
        ]
        for language, name, tokens, premium, unknown, lost, characters, size in result.rows
    ]
    return framed(
        table(headings, rows, named(picture=_("The table of languages"))) + notes_html(result.notes)
    )


def sentence_html(texts: dict[str, str], encoder: Encoder) -> str:
    rows = []
    for language, text in texts.items():
        encoded = encoder.pieces(text)
        pieces = [piece for piece in encoded if piece.id is not None]
        unknown = sum(piece.fate == "unknown" for piece in pieces) / (len(pieces) or 1)
        count = with_unknowns(counted(len(pieces), "token"), unknown)
        name = f'{escape(name_of(language))} <span class="tv-quiet">{count}</span>'
        rows.append([name, _tokens(text, language, encoded, encoder)])
    return framed(table((), rows, named("tokens", _("The sentence in each language"))))


def _tokens(text: str, language: str, encoded: list[Piece], encoder: Encoder) -> str:
    """Tokens can separate a letter from its vowel sign, or into bytes. The whole letter then stands above them."""
    edges = {match.end() for match in regex.finditer(r"\X", text)}
    pieces = [piece for piece in encoded if piece.start < ROW_CHARACTERS]
    html, start = "", 0
    chips: list[str] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        start = start if chips else piece.start
        chips.append(piece_face(piece, encoder.model.notation).html(f"tv-is-{piece.fate}"))
        if following is None or (piece.end in edges and following.start >= piece.end):
            is_unclear = len(chips) > 1 or piece.fate == "unknown"
            html, chips = html + under(text[start : piece.end] if is_unclear else "", chips), []
    whole = escape(text[:ROW_CHARACTERS]) + ("…" if len(text) > ROW_CHARACTERS else "")
    opening = f'<div dir="{direction(text)}" lang="{escape(language)}">'
    return f'{opening}<p>{whole}</p><div class="tv-letters">{html}</div></div>'


def with_unknowns(figure: str, rate: float) -> str:
    return f"{figure}, {unknown_share(_percent(rate))}" if rate > 0 else figure


def unknown_share(share: str) -> str:
    return _("{share} unknown", share=share)


def _percent(rate: float) -> str:
    return _figure(rate, "{:.1%}" if 0 < rate < 0.01 else "{:.0%}")


def _figure(number: float, form: str) -> str:
    """A text that got no token has no ratios."""
    return "—" if isnan(number) else form.format(number)
