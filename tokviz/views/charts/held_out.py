"""What a vocabulary of each size saves on text that it was not trained on, as figures."""

import pandas as pd
import plotly.graph_objects as go

from tokviz.training.pipeline.kinds import KINDS
from tokviz.views.charts.style import COLOURS, styled


def held_out_figures(frame: pd.DataFrame) -> dict[str, go.Figure]:
    figures = {}
    for column, title in {"tokens_per_word": "Tokens per word", "unknown_rate": "Unknown tokens"}.items():
        figure, number = go.Figure(), ".2f" if column == "tokens_per_word" else ".2%"
        for colour, (kind, rows) in zip(COLOURS, frame.groupby("kind", sort=False), strict=False):
            for split, points in rows.groupby("split"):
                is_held_out = split == "held-out"
                figure.add_scatter(
                    x=points["vocab_size"],
                    y=points[column],
                    customdata=points["unknown_rate"],
                    name=KINDS[str(kind)].title,
                    legendgroup=str(kind),
                    showlegend=is_held_out,
                    mode="lines+markers" if is_held_out else "lines",
                    line={
                        "color": colour,
                        **({"width": 2.5} if is_held_out else {"width": 1.5, "dash": "dot"}),
                    },
                    hovertemplate=f"{split}: %{{y:{number}}} at %{{x:,}} entries<br>%{{customdata:.2%}} unknown",
                )
        figure.update_xaxes(title="Vocabulary size", tickformat=",d")
        figure.update_yaxes(
            tickformat=".2~f" if column == "tokens_per_word" else ".2~%",
            range=[0, max(frame[column].max() * 1.05, 0.01)],
        )
        if column == "tokens_per_word":  # or the bytes' first point would press all the rest flat
            figure.update_yaxes(
                type="log", range=None, title="Log scale", tickvals=[1, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 20, 50]
            )
        figures[title] = styled(figure, 390, legend=True)
    return figures
