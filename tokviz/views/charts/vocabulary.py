"""The vocabulary of a run: how it grew, as plotly figures, and what it holds, as a table."""

from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tokviz.analysis.entries import folded
from tokviz.caching import once_for_each_and_language
from tokviz.training.runs.run import Run
from tokviz.views.charts.style import COLOURS, label, styled, thinned
from tokviz.views.charts.usage import final_spelling
from tokviz.views.labels import score_label
from tokviz.views.player.packing import token_faces
from tokviz.views.tokens.faces import literal_face
from tokviz.wording import N_, _

FEW_POINTS = 60


@once_for_each_and_language
def growth_figures(run: Run) -> dict[str, go.Figure]:
    """Vocabulary size, corpus length and the winning score, by step."""
    scores = np.array([np.nan, *(float(winner.score) for winner in run.steps.winners())])
    score = _("count") if run.settings.score == "frequency" else score_label(run.settings.score_name)
    entries, tokens = _("{number} entries", number="%{y:,}"), _("{number} tokens", number="%{y:,}")
    return {
        N_("Vocabulary size"): _by_step(run, run.vocab_sizes, entries, COLOURS[0]),
        N_("Corpus length in tokens"): _by_step(run, run.steps.totals, tokens, COLOURS[1]),
        N_("Winning {score}", score=score): _by_step(
            run, scores, label(score) + " %{y:,.6~r}", COLOURS[2], log=_spreads_widely(scores[1:])
        ),
    }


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
            mode="lines+markers" if len(steps) <= FEW_POINTS else "lines",
            line={"color": colour, "width": 2.5 if _is_smooth(values) else 1},
            marker={"size": 5},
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


@once_for_each_and_language
def vocabulary_table(run: Run) -> pd.DataFrame:
    """A row for each token, with the step that made it, its parents and its count after the last merge."""
    texts = [face.text for face in token_faces(run)]
    lefts, rights = run.steps.column("left"), run.steps.column("right")
    specials = len(run.settings.special_tokens)

    def origin(token: int, step: int) -> str:
        if step:
            return f"{texts[lefts[step - 1]]} + {texts[rights[step - 1]]}"
        if run.pipeline.is_pretrained and token < run.pipeline.given_size:
            return _("pretrained")
        return _("special token") if token < specials else _("alphabet")

    learned = pd.DataFrame(
        {
            "id": range(len(texts)),
            "token": run.tokens,
            "reads_as": texts,
            "step": run.births,
            "made_from": [origin(token, step) for token, step in enumerate(run.births.tolist())],
            "count": final_spelling(run).token_counts(len(texts)),
        }
    )
    added = [
        (index, token, literal_face(token).text, 0, _("added token"), 0)
        for token, index in run.vocab.items()
        if index >= len(texts)
    ]
    return (
        pd.concat([learned, pd.DataFrame(added, columns=learned.columns)], ignore_index=True)
        if added
        else learned
    )


def swatches(run: Run, ids: Iterable[int]) -> list[str]:
    """Each token's colour as an image, for tables that cannot draw chips."""
    faces = token_faces(run)
    return [_swatch(faces[token].hue if token < len(faces) else None) for token in ids]


@cache
def _swatch(hue: int | None) -> str:
    colour = "oklch(70% 0 0)" if hue is None else f"oklch(72% 0.15 {hue})"
    square = f'<rect x="5" y="5" width="14" height="14" rx="4" fill="{colour}" fill-opacity=".4" stroke="{colour}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{square}</svg>'
    return f"data:image/svg+xml,{quote(svg)}"


def search(table: pd.DataFrame, query: str) -> pd.DataFrame:
    """The rows whose spelling or readable form holds the query, in any letter case, or whose id it is."""
    wanted = folded(query)
    found = [
        wanted in folded(token)
        or wanted in folded(text.replace("␣", " ").replace("▁", " "))
        or wanted in folded(text)
        for token, text in zip(table["token"], table["reads_as"], strict=True)
    ]
    is_id = table["id"].astype(str) == query.strip()
    return table[is_id | pd.Series(found, table.index, bool)]
