"""A small BERT: what its parameters go to, what it trains on, how it learns and what it guesses."""

from html import escape

import plotly.graph_objects as go

from tokviz.bert.bert import Bert
from tokviz.bert.examples import Ids
from tokviz.bert.masking import Batch, Treatment
from tokviz.bert.recipe import Recipe
from tokviz.encoding.encoder import encoder_of
from tokviz.views.charts.style import COLOURS, styled
from tokviz.views.markup import budget_bar, framed
from tokviz.views.tokens.faces import Face, id_face
from tokviz.wording import counted

DRAWN_ROWS = 4
DRAWN_PLACES = 128
DRAWN_MASKS = 3
CURVE_POINTS = 150
FATES = {
    Treatment.MASKED: "masked",
    Treatment.REPLACED: "replaced at random",
    Treatment.KEPT: "kept unchanged",
}


def parameters_html(recipe: Recipe, vocab_size: int) -> str:
    parts = recipe.parameters(vocab_size)
    total = sum(parts.values())
    terms, bar = budget_bar(
        {f"for {name}": (size, colour) for (name, size), colour in zip(parts.items(), COLOURS, strict=True)},
        total,
    )
    share = f"The {vocab_size:,} entries, at {recipe.hidden_size + 1:,} each, are {parts['vocabulary'] / total:.0%}."
    return framed(
        f'<div class="tv-budget"><p><b>{total:,} parameters</b> = {terms}. <span class="tv-quiet">{share}</span></p>'
        f"<div>{bar}</div></div>"
    )


def batch_html(batch: Batch, ids: Ids) -> str:
    """A few rows, lined up as the tensor's are, and a count of the whole batch."""
    rows, width = batch.input_ids.shape
    chosen = ", ".join(
        f'<span class="tv-fate tv-{fate.name.lower()}">{(batch.fates == fate).sum():,} {words}</span>'
        for fate, words in FATES.items()
    )
    padding = f'<span class="tv-fate tv-padding">{(batch.attention_mask == 0).sum():,} of padding</span>'
    summary = (
        f"{rows:,} × {width:,} places, with {padding} and {len(batch.answers):,} chosen: {chosen}. "
        "The model must say what each chosen token was. The label −100 means that a place is not scored."
    )
    # The shortest row that has each fate: few columns then show everything, padding too.
    shortest = batch.attention_mask.sum(axis=1).argsort(kind="stable").tolist()
    telling = [next((row for row in shortest if fate in batch.fates[row]), 0) for fate in FATES]
    drawn = sorted(list(dict.fromkeys([*telling, *range(rows)]))[:DRAWN_ROWS])
    bodies = "".join(_row(batch, row, ids) for row in drawn)
    part = f"{len(drawn)} of {counted(rows, 'row')}" + f", and their first {DRAWN_PLACES} places" * (
        width > DRAWN_PLACES
    )
    return framed(
        f'<p>{summary}</p><div class="tv-scroll" tabindex="0"><table class="tv-batch">{bodies}</table></div>'
        f'<p class="tv-quiet">Drawn: {part}.</p>',
        "bert",
    )


def _row(batch: Batch, row: int, ids: Ids) -> str:
    inputs, seen, labels, fates = (
        array[row, :DRAWN_PLACES].tolist()
        for array in (batch.input_ids, batch.attention_mask, batch.labels, batch.fates)
    )
    kinds = [
        f"tv-{Treatment(fate).name.lower()}" if fate else "" if is_text else "tv-padding"
        for fate, is_text in zip(fates, seen, strict=True)
    ]
    lines = {
        f"Row {row + 1}": [f"{_face(each, ids).html()}<small>{each}</small>" for each in inputs],
        "labels": [
            f"{_face(label, ids).html()}<small>{label} ({Treatment(fate).name.lower()})</small>"
            if fate
            else "<small>−100</small>"
            for label, fate in zip(labels, fates, strict=True)
        ],
    }
    html = ""
    for name, values in lines.items():
        cells = "".join(f'<td class="{kind}">{value}</td>' for kind, value in zip(kinds, values, strict=True))
        html += f'<tr><th scope="row">{name}</th>{cells}</tr>'
    return f"<tbody>{html}</tbody>"


def loss_figure(bert: Bert) -> go.Figure:
    frame = bert.to_frame()
    batches = (
        frame[1:]
        .groupby(frame["step"][1:] // max(bert.planned_steps // CURVE_POINTS, 1))[["step", "loss"]]
        .mean()
    )
    tests = frame.dropna(subset="held_out")
    figure = go.Figure(
        [
            go.Scatter(
                x=batches["step"],
                y=batches["loss"],
                name="Training batches",
                mode="lines",
                line={"color": COLOURS[1], "width": 1.5},
            ),
            go.Scatter(
                x=tests["step"],
                y=tests["held_out"],
                name="Held-out text",
                mode="lines+markers",
                line={"color": COLOURS[0], "width": 3},
            ),
            go.Scatter(
                x=[0, bert.planned_steps],
                y=[bert.baseline] * 2,
                name="Guessing by frequency",
                mode="lines",
                line={"color": COLOURS[2], "dash": "dash"},
            ),
        ]
    )
    figure.update_traces(hovertemplate="%{y:.2f} at step %{x:,.0f}")
    figure.update_xaxes(title="Step", range=[0, bert.planned_steps * 1.01]).update_yaxes(title="Loss")
    return styled(figure, 330, legend=True)


def guesses_html(bert: Bert, text: str) -> str:
    """The text as the model gets it, and its guesses for each mask."""
    ids, vocab = bert.ids, bert.ids.run.vocab
    row = bert.row(text)
    chips = "".join(
        _face(each, ids).html("tv-new" if each == ids.mask else "") for each in row[:DRAWN_PLACES]
    )
    columns = ""
    for number, guesses in enumerate((masks := bert.fill_mask(text))[:DRAWN_MASKS], 1):
        lines = "".join(
            f"<li>{_face(vocab[token], ids).html()}<span><i style='width:{chance:.1%}'></i></span>{chance:.1%}</li>"
            for token, chance in guesses
        )
        columns += f"<div>{f'<small>Mask {number}</small>' * (len(masks) > 1)}<ol>{lines}</ol></div>"
    remarks = [f"The first {DRAWN_MASKS} of {len(masks):,} masks."] * (len(masks) > DRAWN_MASKS)
    if len(row) > bert.recipe.max_length:
        remarks.append(
            f"This is {len(row):,} tokens, and the model has seen no more than {bert.recipe.max_length:,}."
        )
    return framed(
        f'<div class="tv-heap">{chips}</div><div class="tv-guesses">{columns}</div>'
        f'<p class="tv-quiet">{escape(" ".join(remarks))}</p>',
        "bert",
    )


def _face(token_id: int, ids: Ids) -> Face:
    return id_face(token_id, encoder_of(ids.run))
