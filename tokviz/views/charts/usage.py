"""How much a vocabulary's entries are used, as figures."""

from __future__ import annotations  # plotly loads go.Figure when it is first named, which is slow

from collections import Counter

import plotly.graph_objects as go

from tokviz.caching import once_for_each_and_language
from tokviz.training.runs.run import Run
from tokviz.views.charts.style import label, styled, thinned
from tokviz.views.markup import COLOURS
from tokviz.views.tokens.of_a_run import final_spelling, token_faces
from tokviz.wording import N_, _

LONGEST_BAR = 16


@once_for_each_and_language
def usage_figures(run: Run) -> dict[str, go.Figure]:
    counts = final_spelling(run).token_counts(len(run.tokens))
    return {
        N_("Tokens defined and in use"): _in_use(run),
        N_("Lengths of tokens"): _lengths(run, counts),
        N_("Count against rank"): _rank_frequency(run, counts),
    }


def _in_use(run: Run) -> go.Figure:
    growth, figure = run.growth().iloc[thinned(len(run.steps))], go.Figure()
    for column, name, line in (
        ("vocab_size", _("defined"), {"color": COLOURS[0], "dash": "dash"}),
        ("tokens_in_use", _("in use"), {"color": COLOURS[1]}),
    ):
        figure.add_scatter(
            x=growth["step"], y=growth[column], name=name, line=line, mode="lines" if run.steps else "markers"
        )
    figure.update_xaxes(title=_("Merges"), tickformat=",d", dtick=1 if len(run.steps) < 8 else None)
    return styled(figure.update_yaxes(rangemode="tozero"), 210, legend=True).update_layout(
        hovermode="x unified"
    )


def _lengths(run: Run, counts: list[int]) -> go.Figure:
    notation, entries, uses = run.pipeline.notation, Counter[int](), Counter[int]()
    for token, count in list(zip(run.tokens, counts, strict=True))[len(run.settings.special_tokens) :]:
        length = min(len(notation.bare(token) or token), LONGEST_BAR)
        entries[length] += 1
        uses[length] += count
    figure = go.Figure()
    for name, tally, colour in (
        (_("of the entries"), entries, COLOURS[0]),
        (_("of the corpus"), uses, COLOURS[1]),
    ):
        shares = [n / (tally.total() or 1) for n in tally.values()]
        figure.add_bar(x=list(tally), y=shares, name=name, marker_color=colour)
    ticks = [1, *range(2, LONGEST_BAR + 1, 1 if max(entries, default=0) < 9 else 2)]
    texts = [f"{tick}+" if tick == LONGEST_BAR else str(tick) for tick in ticks]
    figure.update_xaxes(
        title=_("Bytes") if notation.byte_level else _("Characters"),
        tickvals=ticks,
        ticktext=texts,
        tickangle=0,
    )
    return styled(figure.update_yaxes(tickformat=".0%"), 210, legend=True)


def _rank_frequency(run: Run, counts: list[int]) -> go.Figure:
    used = sorted((token for token, count in enumerate(counts) if count), key=lambda token: -counts[token])
    ranks, faces = thinned(len(used) - 1) if used else [], token_faces(run)
    hover = _("rank {rank}, count {count}", rank="%{x:,}", count="%{y:,}")
    figure = go.Figure(
        go.Scatter(
            x=[rank + 1 for rank in ranks],
            y=[counts[used[rank]] for rank in ranks],
            customdata=[label(faces[used[rank]].text) for rank in ranks],
            mode="markers",
            marker={"color": COLOURS[2], "size": 5},
            hovertemplate=f"%{{customdata}}<br>{hover}<extra></extra>",
        )
    )
    figure.update_xaxes(
        type="log", title=_("Rank (log scales)"), tickformat=",~g", dtick=1 if len(used) > 50 else "D2"
    )
    return styled(
        figure.update_yaxes(type="log", tickformat=",.9~r", dtick=1 if max(counts, default=0) > 50 else "D2"),
        210,
    )
