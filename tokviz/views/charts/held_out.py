"""What a vocabulary of each size gives on text that it was not trained on, as figures."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING, Any

import plotly.graph_objects as go

from tokviz.analysis.held_out import UNIGRAM
from tokviz.training.pipeline.kinds import KINDS, LIBRARY_KINDS
from tokviz.views.charts.style import label, styled
from tokviz.views.markup import COLOURS, GREY
from tokviz.wording import N_, _

if TYPE_CHECKING:
    import pandas as pd

USUAL_COLOURS = dict(zip([*LIBRARY_KINDS, UNIGRAM], [*COLOURS, "#9b59d0"], strict=True))
OWN_COLOURS = (GREY, "#b8860b", "#2a9fd6")
TITLES = {
    "tokens_per_word": N_("Tokens per word"),
    "unknown_rate": N_("Unknown tokens"),
    "bits_per_token": N_("Bits per token"),
    "bits_per_byte": N_("Bits per byte"),
}


def curve_title(kind: str) -> str:
    return str(KINDS[kind].title if kind in LIBRARY_KINDS else "Unigram" if kind == UNIGRAM else kind)


def held_out_figures(frame: pd.DataFrame) -> dict[str, go.Figure]:
    """One's own curve is drawn wider, with a diamond at the size that was asked for."""
    own = [kind for kind in frame["kind"].unique() if kind not in USUAL_COLOURS]
    colours = USUAL_COLOURS | dict(zip(own, cycle(OWN_COLOURS)))
    figures: dict[str, go.Figure] = {}
    for column, title in TITLES.items():
        figure = go.Figure()
        for (kind, split), points in frame.dropna(subset=column).groupby(["kind", "split"], sort=False):
            mark = frame.attrs.get("sizes", {}).get(kind) if kind in own else None
            figure.add_scatter(**_trace(points, column, colours[str(kind)], split == "held-out", mark))
        figure.update_xaxes(title=_("Vocabulary size"), tickformat=",d")
        if column == "tokens_per_word":  # or the bytes' first point would press all the rest flat
            figure.update_yaxes(
                type="log", title=_("Log scale"), tickvals=[1, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 20, 50]
            )
        elif column == "unknown_rate":
            figure.update_yaxes(
                tickformat=".2~%", rangemode="nonnegative", autorangeoptions={"include": [0, 0.01]}
            )
        else:
            figure.update_yaxes(rangemode="tozero")
        figures[title] = styled(figure, 350, legend=True)
    return figures


def _trace(
    points: pd.DataFrame, column: str, colour: str, is_held_out: bool, mark: int | None
) -> dict[str, Any]:
    point = {"value": "%{y:.2%}" if column == "unknown_rate" else "%{y:.2f}", "size": "%{x:,}"}
    where = (
        _("held-out: {value} at {size} entries", **point)
        if is_held_out
        else _("training: {value} at {size} entries", **point)
    )
    unknown, name = (
        _("{share} unknown", share="%{customdata:.2%}"),
        label(curve_title(points["kind"].iloc[0])),
    )
    is_marked = [size == mark for size in points["vocab_size"]]
    solid = {"width": 2.5 if mark is None else 4}
    return {
        "x": points["vocab_size"],
        "y": points[column],
        "customdata": points["unknown_rate"],
        "name": name,
        "meta": [str(points["kind"].iloc[0]), points["split"].iloc[0]],
        "legendgroup": name,
        "showlegend": is_held_out,
        "mode": "lines+markers" if is_held_out else "lines",
        "line": {"color": colour, **(solid if is_held_out else {"width": 1.5, "dash": "dot"})},
        "marker": {
            "size": [16 if each else 6 for each in is_marked],
            "symbol": ["diamond" if each else "circle" for each in is_marked],
            "opacity": 1,
            "line": {"width": 0},
        },
        "hovertemplate": f"{where}<br>{unknown}",
    }
