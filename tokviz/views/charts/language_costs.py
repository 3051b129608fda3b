"""What languages cost, as plotly figures."""

from __future__ import annotations  # plotly loads go.Figure when it is first named, which is slow

import plotly.graph_objects as go

from tokviz.analysis.languages import Languages
from tokviz.views.charts.style import label, styled
from tokviz.views.markup import COLOURS
from tokviz.views.reports.premiums import STRIPED_FROM, name_of, premium_text, shortfall, unknown_share
from tokviz.wording import _

NARROWEST_PLOT = 32  # in characters of a bar's label


def premium_figure(result: Languages) -> go.Figure:
    """The bars of `premiums_html`, for `tokviz.figures`."""
    from plotly.subplots import make_subplots  # slow to import

    frame = result.to_frame()
    frame["shortfall"], words = zip(*(shortfall(row, result) for row in result.rows), strict=True)
    frame["text"] = [
        f"{premium_text(row)}, {said}" if said else premium_text(row)
        for row, said in zip(result.rows, words, strict=True)
    ]
    room = (frame["premium"] / (1 - frame["text"].str.len() / NARROWEST_PLOT).clip(lower=0.2)).max()
    first = frame[frame["tokenizer"] == next(iter(result.encoders))]
    order = list(first.sort_values("premium", ascending=False)["language"])
    names = list(result.encoders)
    titles = [label(name) for name in names]
    figure = make_subplots(1, len(names), shared_yaxes=True, subplot_titles=titles, horizontal_spacing=0.02)
    count = _("{number} tokens", number="%{customdata[0]:,}")
    lost = _("{share} of characters lost", share="%{customdata[2]:.1%}")
    hover = f"{count}, {unknown_share('%{customdata[1]:.1%}')}<br>{lost}<extra></extra>"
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
                "color": COLOURS[(column - 1) % len(COLOURS)],
                "pattern_shape": ["/" if rate > STRIPED_FROM else "" for rate in rows["shortfall"]],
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
        margin_t=30, uniformtext={"minsize": 12, "mode": "show"}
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
            hovertemplate=f"{point}, {unknown_share('%{customdata:.0%}')}<extra></extra>",
        )
    )
    figure.add_hline(1, line={"dash": "dot", "width": 1, "color": "grey"})
    figure.update_xaxes(title=_("Share of {language} in the training text", language=other), ticksuffix="%")
    figure.update_yaxes(title=_("Premium of {language}", language=other), ticksuffix="×", rangemode="tozero")
    return styled(figure, 250)
