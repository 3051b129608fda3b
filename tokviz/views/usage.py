"""What a vocabulary's entries went to, and how much each is used."""

from collections import Counter
from html import escape

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.family import family_of
from tokviz.training.alphabet import Spelling
from tokviz.training.caching import once_per_run
from tokviz.training.kinds import KINDS
from tokviz.training.run import Run
from tokviz.views.family import family_html
from tokviz.views.figures import COLOURS, label, styled, thinned
from tokviz.views.markup import budget_bar, framed
from tokviz.views.player import token_faces

LONGEST_BAR = 16
MOST_WORDS = 10
REACH = 5  # tokens drawn on each side of the chosen one


def budget_html(run: Run) -> str:
    specials, asked = len(run.settings.special_tokens), run.settings.vocab_size
    parts = {
        "special": (specials, COLOURS[3]),
        "alphabet": (run.base_size - specials, COLOURS[1]),
        "from merges": (len(run.tokens) - run.base_size, COLOURS[0]),
        "added": (len(run.vocab) - len(run.tokens), COLOURS[2]),
    }
    scale = max(len(run.vocab), asked or 1)
    terms, bar = budget_bar(parts, scale)
    mark = "" if asked is None else f'<u style="left:{100 * asked / scale:.3f}%"></u>'
    wanted = "" if asked is None else f" ({asked:,} asked for)"
    reason = f'<span class="tv-quiet">{escape(run.stop_reason)}</span>'
    words = f"<b>{len(run.vocab):,} entries</b>{wanted} = {terms}. {reason}"
    return framed(f'<div class="tv-budget"><p>{words}</p><div>{bar}{mark}</div></div>')


@once_per_run
def final_spelling(run: Run) -> Spelling:
    return run.spelling_after(len(run.steps))


@once_per_run
def usage_figures(run: Run) -> dict[str, go.Figure]:
    counts = final_spelling(run).token_counts(len(run.tokens))
    return {
        "Tokens defined and in use": _in_use(run),
        "Lengths of tokens": _lengths(run, counts),
        "Count against rank": _rank_frequency(run, counts),
    }


def _in_use(run: Run) -> go.Figure:
    growth, figure = run.growth().iloc[thinned(len(run.steps))], go.Figure()
    for column, name, line in (("vocab_size", "defined", {"dash": "dash"}), ("tokens_in_use", "in use", {})):
        line = {"color": COLOURS[name == "in use"], **line}
        figure.add_scatter(
            x=growth["step"], y=growth[column], name=name, line=line, mode="lines" if run.steps else "markers"
        )
    figure.update_xaxes(title="Merges", tickformat=",d", dtick=1 if len(run.steps) < 8 else None)
    return styled(figure.update_yaxes(rangemode="tozero"), 210, legend=True).update_layout(
        hovermode="x unified"
    )


def _lengths(run: Run, counts: list[int]) -> go.Figure:
    notation, entries, uses = run.pipeline.notation, Counter[int](), Counter[int]()
    for token, count in list(zip(run.tokens, counts, strict=True))[len(run.settings.special_tokens) :]:
        length = min(
            len(token.removeprefix(notation.prefix).removesuffix(notation.suffix) or token), LONGEST_BAR
        )
        entries[length] += 1
        uses[length] += count
    figure = go.Figure()
    for name, tally, colour in (("of the entries", entries, COLOURS[0]), ("of the corpus", uses, COLOURS[1])):
        figure.add_bar(
            x=list(tally),
            y=[n / (tally.total() or 1) for n in tally.values()],
            name=name,
            marker_color=colour,
        )
    ticks = [1, *range(2, LONGEST_BAR + 1, 1 if max(entries, default=0) < 9 else 2)]
    texts = [f"{tick}+" if tick == LONGEST_BAR else str(tick) for tick in ticks]
    figure.update_xaxes(
        title="Bytes" if notation.byte_level else "Characters", tickvals=ticks, ticktext=texts, tickangle=0
    )
    return styled(figure.update_yaxes(tickformat=".0%"), 210, legend=True)


def _rank_frequency(run: Run, counts: list[int]) -> go.Figure:
    used = sorted((token for token, count in enumerate(counts) if count), key=lambda token: -counts[token])
    ranks, faces = thinned(len(used) - 1) if used else [], token_faces(run)
    figure = go.Figure(
        go.Scatter(
            x=[rank + 1 for rank in ranks],
            y=[counts[used[rank]] for rank in ranks],
            customdata=[label(faces[used[rank]].text) for rank in ranks],
            mode="markers",
            marker={"color": COLOURS[2], "size": 5},
            hovertemplate="%{customdata}<br>rank %{x:,}, count %{y:,}<extra></extra>",
        )
    )
    figure.update_xaxes(
        type="log", title="Rank (log scales)", tickformat=",d", dtick=1 if len(used) > 50 else "D2"
    )
    return styled(
        figure.update_yaxes(type="log", tickformat=",d", dtick=1 if max(counts, default=0) > 50 else "D2"),
        210,
    )


def held_out_figures(frame: pd.DataFrame) -> dict[str, go.Figure]:
    figures = {}
    for column, title in {"tokens_per_word": "Tokens per word", "unknown_rate": "Unknown tokens"}.items():
        figure, number = go.Figure(), ".2f" if column == "tokens_per_word" else ".2%"
        for colour, (kind, rows) in zip(COLOURS, frame.groupby("kind", sort=False), strict=False):
            for split, points in rows.groupby("split"):
                figure.add_scatter(
                    x=points["vocab_size"],
                    y=points[column],
                    customdata=points["unknown_rate"],
                    name=KINDS[str(kind)].title,
                    legendgroup=str(kind),
                    showlegend=split == "held-out",
                    mode="lines+markers" if split == "held-out" else "lines",
                    line={"color": colour, "width": 2.5}
                    if split == "held-out"
                    else {"color": colour, "width": 1.5, "dash": "dot"},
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


def token_html(run: Run, token: int) -> str:
    """One token's family tree, and the commonest words that use it."""
    if token >= len(run.tokens) or token < len(run.settings.special_tokens):
        return framed('<p class="tv-quiet">A special or added token is matched whole. No merge made it.</p>')
    tree = family_html(
        family_of(run.tokens[token], encoder_of(run).model, run), run.pipeline.notation, link=False
    )
    title, words = "Words that use it", _words(run, final_spelling(run), token)
    if not words:
        title = "Later merges absorbed it. At first it was in"
        words = _words(run, run.spelling_after(int(run.births[token])), token)
    used = f'<p><b>{title}</b></p><div class="tv-uses">{words}</div>' if words else "<p>No word uses it.</p>"
    return framed(f'<div class="tv-token-details">{tree}{used}</div>')


def _words(run: Run, spelling: Spelling, token: int) -> str:
    places, faces = np.flatnonzero(spelling.symbols == token), token_faces(run)
    words, first = np.unique(np.searchsorted(spelling.walls, places) - 1, return_index=True)
    html = ""
    for at in np.argsort(-spelling.counts[words], kind="stable")[:MOST_WORDS]:
        word, place = words[at], places[first[at]]
        start, end = spelling.walls[word] + 1, spelling.walls[word + 1]
        low, high = max(start, place - REACH), min(end, place + REACH + 1)
        chips = "".join(
            faces[symbol].html("tv-new" * (symbol == token)) for symbol in spelling.symbols[low:high].tolist()
        )
        before, after = "…" * bool(low > start), "…" * bool(high < end)
        html += f"<span><small>{spelling.counts[word]:,}×</small>{before}{chips}{after}</span>"
    return html
