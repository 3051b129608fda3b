"""How a run's vocabulary grew, as figures."""

from __future__ import annotations  # plotly loads go.Figure when it is first named, which is slow

import numpy as np
import plotly.graph_objects as go

from tokviz.analysis.learned import KINDS_OF_ENTRY, kinds_by_step
from tokviz.caching import once_for_each_and_language
from tokviz.training.runs.run import Run
from tokviz.views.charts.style import label, styled, thinned
from tokviz.views.labels import score_label
from tokviz.views.markup import COLOURS, GREY, PALE_GREY
from tokviz.views.tokens.of_a_run import token_faces
from tokviz.wording import N_, _

FEW_POINTS = 60


@once_for_each_and_language
def growth_figures(run: Run) -> dict[str, go.Figure]:
    """Vocabulary size, corpus length and the winning score, by step."""
    scores = np.array([np.nan, *(float(winner.score) for winner in run.steps.winners())])
    score = _("count") if run.settings.score == "frequency" else score_label(run.settings.score_name)
    entries, tokens = _("{number} entries", number="%{y:,}"), _("{number} tokens", number="%{y:,}")
    return {
        N_("Vocabulary size"): _with_kinds(_by_step(run, run.vocab_sizes, entries, GREY), run),
        N_("Corpus length in tokens"): _by_step(run, run.steps.totals, tokens, COLOURS[1]),
        N_("Winning {score}", score=score): _by_step(
            run, scores, label(score) + " %{y:,.6~r}", COLOURS[2], log=_spreads_widely(scores[1:])
        ),
    }


def _with_kinds(figure: go.Figure, run: Run) -> go.Figure:
    """Under the line of the size, what it is made of."""
    steps, colours = (
        thinned(len(run.steps)),
        dict[str, str](zip(KINDS_OF_ENTRY, [PALE_GREY, *COLOURS[::-1], GREY], strict=True)),
    )
    figure.update_traces(showlegend=False)
    if old := run.pipeline.pretrained_size:  # or what is new would be a thin line on top
        figure.update_yaxes(range=[old - (len(run.tokens) - old) / 10, len(run.tokens)])
    for kind, counts in kinds_by_step(run).items():
        area = {"stackgroup": "kinds", "mode": "none", "fillcolor": colours[kind], "hoverinfo": "skip"}
        figure.add_scatter(x=steps, y=counts[steps], name=label(kind), **area)
    legend = {"x": -0.2, "traceorder": "reversed"}
    return figure.update_layout(showlegend=True, legend=legend)


def _spreads_widely(values: np.ndarray) -> bool:
    return bool(len(values) and 0 < values.min() < values.max() / 50)


def _by_step(run: Run, values: np.ndarray, hover: str, colour: str, log: bool = False) -> go.Figure:
    steps, faces, last = thinned(len(run.steps)), token_faces(run), len(run.steps)
    made = [f": {label(faces[run.steps.made[step - 1]].text)}" if step else "" for step in steps]
    merge = _("Merge {step}", step="%{x:,}")
    figure = go.Figure(
        go.Scatter(
            x=steps,
            y=values[steps],
            customdata=made,
            mode="lines+markers",  # only a marker can be clicked
            line={"color": colour, "width": 2.5 if _is_smooth(values) else 1},
            marker={"size": 5, "opacity": int(len(steps) <= FEW_POINTS)},
            hovertemplate=f"{merge}%{{customdata}}<br>{hover}<extra></extra>",
        )
    )
    styled(figure, 210).update_layout(hovermode="closest", hoverdistance=-1)
    figure.update_xaxes(
        title=_("Merges"), tickformat=",d", dtick=1 if last < 8 else None, rangemode="nonnegative"
    )
    if log:
        figure.update_yaxes(
            type="log", dtick=1, exponentformat="e" if np.nanmax(values) <= 1 else "SI", title=_("Log scale")
        )
    else:
        figure.update_yaxes(rangemode="tozero")
    return figure


def _is_smooth(values: np.ndarray) -> bool:
    changes = np.diff(values[1:])
    return len(values) <= FEW_POINTS or bool(np.all(changes >= 0) or np.all(changes <= 0))
