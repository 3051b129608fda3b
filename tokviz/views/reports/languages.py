"""How many tokens languages need: a chart of premiums, a table, and one sentence as tokens in each."""

from collections.abc import Mapping
from html import escape

import plotly.graph_objects as go
import regex
from plotly.subplots import make_subplots

from tokviz.analysis.languages import Languages
from tokviz.encoding.encoder import Encoder
from tokviz.encoding.pieces import Piece
from tokviz.views.charts.style import COLOURS, label, styled
from tokviz.views.markup import framed, named, table
from tokviz.views.tokens.faces import direction, piece_face
from tokviz.views.tokens.letters import under
from tokviz.wording import N_, _, counted

DRAWN_CHARACTERS = 200
NARROWEST_PLOT = 32  # in characters of a bar's label
NAMES = {
    **{"en": N_("English"), "ko": N_("Korean"), "ja": N_("Japanese"), "zh": N_("Chinese")},
    **{"es": N_("Spanish"), "de": N_("German"), "ru": N_("Russian"), "ar": N_("Arabic")},
    **{"hi": N_("Hindi"), "th": N_("Thai"), "vi": N_("Vietnamese"), "my": N_("Burmese")},
    **{"fr": N_("French"), "tr": N_("Turkish"), "fi": N_("Finnish"), "am": N_("Amharic")},
}


def name_of(language: str) -> str:
    return str(NAMES.get(language, language))


def premium_figure(result: Languages, only: str | None = None) -> go.Figure:
    """For each tokenizer or `only` one, on one scale. A bar is striped if over 1% of its tokens are unknown."""
    frame = result.to_frame()
    frame["text"] = [
        _with_unknowns(f"{premium:.1f}×", rate)
        for premium, rate in frame[["premium", "unknown_rate"]].to_numpy()
    ]
    room = (frame["premium"] / (1 - frame["text"].str.len() / NARROWEST_PLOT).clip(lower=0.2)).max()
    first = frame[frame["tokenizer"] == next(iter(result.encoders))]
    order = list(first.sort_values("premium", ascending=False)["language"])
    names = [only] if only else list(result.encoders)
    titles = None if only else [label(name) for name in names]
    figure = make_subplots(1, len(names), shared_yaxes=True, subplot_titles=titles, horizontal_spacing=0.02)
    count = _("{number} tokens", number="%{customdata[0]:,}")
    lost = _("{share} of characters lost", share="%{customdata[2]:.1%}")
    hover = f"{count}, {_unknown('%{customdata[1]:.1%}')}<br>{lost}<extra></extra>"
    for column, name in enumerate(names, 1):
        rows = frame[frame["tokenizer"] == name].set_index("language").loc[order]
        bars = go.Bar(
            x=rows["premium"],
            y=list(range(len(order))),  # places, since plotly would take a name such as 007 for a number
            orientation="h",
            text=list(rows["text"]),
            textposition="outside",
            textfont={"size": 13},
            cliponaxis=False,
            marker={
                "color": COLOURS[list(result.encoders).index(name) % 4],
                "pattern_shape": ["/" * bool(rate > 0.01) for rate in rows["unknown_rate"]],
            },
            customdata=rows[["tokens", "unknown_rate", "lost_rate"]],
            hovertemplate=hover,
        )
        figure.add_trace(bars, 1, column)
    figure.update_xaxes(range=[0, room], visible=False, fixedrange=True)
    figure.update_yaxes(
        tickvals=list(range(len(order))),
        ticktext=[label(name_of(each)) for each in order],
        showgrid=False,
        tickfont={"size": 14},
        fixedrange=True,
    )
    figure.update_annotations(font_size=15)
    return styled(figure, 40 + 27 * len(order)).update_layout(
        margin_t=0 if only else 30, uniformtext={"minsize": 12, "mode": "show"}
    )


def mixture_figure(result: Languages, share: int) -> go.Figure:
    """`result` has two languages, and a tokenizer for each share of the one that is not its base."""
    frame = result.to_frame()
    rows = frame[frame["language"] != result.base]
    shares, other = rows["tokenizer"].astype(int), label(name_of(rows["language"].iloc[0]))
    point = _("{premium}× at {share}%", premium="%{y:.2f}", share="%{x}")
    figure = go.Figure(
        go.Scatter(
            x=shares,
            y=rows["premium"],
            customdata=rows["unknown_rate"],
            mode="lines+markers",
            line={"color": COLOURS[0], "width": 2.5},
            marker={"size": [15 if each == share else 6 for each in shares], "opacity": 1},
            hovertemplate=f"{point}, {_unknown('%{customdata:.0%}')}<extra></extra>",
        )
    )
    figure.add_hline(1, line={"dash": "dot", "width": 1, "color": "grey"})
    figure.update_xaxes(title=_("Share of {language} in the training text", language=other), ticksuffix="%")
    figure.update_yaxes(title=_("Premium of {language}", language=other), ticksuffix="×", rangemode="tozero")
    return styled(figure, 250)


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
            f"<b>{premium:.2f}×</b>",
            _percent(lost),
            f"{characters:.2f}",
            f"{size:.2f}",
        ]
        for language, name, tokens, premium, unknown, lost, characters, size in result.to_frame().itertuples(
            index=False
        )
    ]
    return framed(
        table(headings, rows, named(picture=_("The table of languages")))
        + "".join(f'<p class="tv-quiet">{escape(str(note))}</p>' for note in result.notes)
    )


def sentence_html(texts: dict[str, str], encoder: Encoder) -> str:
    rows = []
    for language, text in texts.items():
        encoded = encoder.pieces(text)
        pieces = [piece for piece in encoded if piece.id is not None]
        unknown = sum(piece.fate == "unknown" for piece in pieces) / (len(pieces) or 1)
        count = _with_unknowns(counted(len(pieces), "token"), unknown)
        name = f'{escape(name_of(language))} <span class="tv-quiet">{count}</span>'
        rows.append([name, _tokens(text, language, encoded, encoder)])
    return framed(table((), rows, named("tokens", _("The sentence in each language"))))


def _tokens(text: str, language: str, encoded: list[Piece], encoder: Encoder) -> str:
    """Tokens can separate a letter from its vowel sign, or into bytes. The whole letter then stands above them."""
    edges = {match.end() for match in regex.finditer(r"\X", text)}
    pieces = [piece for piece in encoded if piece.start < DRAWN_CHARACTERS]
    html, start = "", 0
    chips: list[str] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        start = start if chips else piece.start
        chips.append(piece_face(piece, encoder.model.notation).html(f"tv-is-{piece.fate}"))
        if following is None or (piece.end in edges and following.start >= piece.end):
            is_unclear = len(chips) > 1 or piece.fate == "unknown"
            html, chips = html + under(text[start : piece.end] * is_unclear, chips), []
    whole = escape(text[:DRAWN_CHARACTERS]) + "…" * (len(text) > DRAWN_CHARACTERS)
    opening = f'<div dir="{direction(text)}" lang="{escape(language)}">'
    return f'{opening}<p>{whole}</p><div class="tv-letters">{html}</div></div>'


def _with_unknowns(figure: str, rate: float) -> str:
    return f"{figure}, {_unknown(_percent(rate))}" if rate > 0 else figure


def _unknown(share: str) -> str:
    return _("{share} unknown", share=share)


def _percent(rate: float) -> str:
    return f"{rate:.1%}" if 0 < rate < 0.01 else f"{rate:.0%}"
