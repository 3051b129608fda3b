"""A small BERT: what its parameters go to, what it trains on and what it guesses."""

from html import escape

from tokviz.bert.bert import Bert
from tokviz.bert.examples import Ids
from tokviz.bert.masking import Batch, Treatment
from tokviz.bert.recipe import Recipe
from tokviz.encoding.encoder import encoder_of
from tokviz.views.markup import COLOURS, budget_bar, framed, named
from tokviz.views.tokens.faces import Face, id_face
from tokviz.wording import N_, _, counted

DRAWN_ROWS = 4
DRAWN_PLACES = 128
DRAWN_MASKS = 3
TREATMENTS = {Treatment.MASKED: N_("masked"), Treatment.REPLACED: N_("replaced"), Treatment.KEPT: N_("kept")}


def parameters_html(recipe: Recipe, vocab_size: int) -> str:
    parts = recipe.parameters(vocab_size)
    total = sum(parts.values())
    terms = {
        "vocabulary": _("{n:,} for vocabulary", n=parts["vocabulary"]),
        "positions": _("{n:,} for positions", n=parts["positions"]),
        "layers": _("{n:,} for layers", n=parts["layers"]),
        "output": _("{n:,} for output", n=parts["output"]),
    }
    added_up, bar = budget_bar(
        {terms[part]: (parts[part], colour) for part, colour in zip(parts, COLOURS, strict=True)}, total
    )
    share = _(
        "The {entries:,} vocabulary entries have {each:,} parameters each. "
        "Together they are {share:.0%} of the model.",
        entries=vocab_size,
        each=recipe.hidden_size + 1,
        share=parts["vocabulary"] / total,
    )
    words = f'<b>{counted(total, "parameter")}</b> = {added_up}. <span class="tv-quiet">{share}</span>'
    return framed(f'<div class="tv-budget"><p>{words}</p><div>{bar}</div></div>')


def batch_html(batch: Batch, ids: Ids) -> str:
    """A few rows, lined up as the tensor's are, and a count of the whole batch."""
    rows, width = batch.input_ids.shape
    counts = {
        "masked": _("{n:,} masked", n=(batch.treatments == Treatment.MASKED).sum()),
        "replaced": _("{n:,} replaced at random", n=(batch.treatments == Treatment.REPLACED).sum()),
        "kept": _("{n:,} kept unchanged", n=(batch.treatments == Treatment.KEPT).sum()),
        "padding": _("{n:,} padding tokens", n=(batch.attention_mask == 0).sum()),
    }
    marked = {
        treatment: f'<span class="tv-treatment tv-{treatment}">{count}</span>'
        for treatment, count in counts.items()
    }
    summary = _(
        "The batch has {rows:,} × {width:,} positions, including {padding}. "
        "{chosen:,} tokens are chosen: {masked}, {replaced}, {kept}. "
        "The model must predict the original of each. "
        "A position with the label −100 is not part of the loss.",
        rows=rows,
        width=width,
        chosen=len(batch.answers),
        **marked,
    )
    # The shortest row that has each treatment: few columns then show everything, padding too.
    shortest = batch.attention_mask.sum(axis=1).argsort(kind="stable").tolist()
    telling = [
        next((row for row in shortest if treatment in batch.treatments[row]), 0) for treatment in TREATMENTS
    ]
    drawn = sorted(list(dict.fromkeys([*telling, *range(rows)]))[:DRAWN_ROWS])
    bodies = "".join(_row(batch, row, ids) for row in drawn)
    shown = {"drawn": len(drawn), "rows": counted(rows, "row")}
    part = _("The table shows {drawn} of {rows}.", **shown)
    if width > DRAWN_PLACES:
        part = _(
            "The table shows the first {places} positions of {drawn} of {rows}.", places=DRAWN_PLACES, **shown
        )
    attributes = named(picture=_("The batch"))
    return framed(
        f'<p>{summary}</p><div class="tv-scroll" tabindex="0"{attributes}>'
        f'<table class="tv-batch">{bodies}</table></div>'
        f'<p class="tv-quiet">{part}</p>',
        "bert",
    )


def _row(batch: Batch, row: int, ids: Ids) -> str:
    inputs, seen, labels, treatments = (
        array[row, :DRAWN_PLACES].tolist()
        for array in (batch.input_ids, batch.attention_mask, batch.labels, batch.treatments)
    )
    kinds = [
        f"tv-{Treatment(treatment).name.lower()}" if treatment else "" if is_text else "tv-padding"
        for treatment, is_text in zip(treatments, seen, strict=True)
    ]
    lines = {
        _("Row {number}", number=row + 1): [
            f"{_face(each, ids).html()}<small>{each}</small>" for each in inputs
        ],
        "labels": [
            f"{_face(label, ids).html()}<small>{label} ({TREATMENTS[treatment]})</small>"
            if treatment
            else "<small>−100</small>"
            for label, treatment in zip(labels, treatments, strict=True)
        ],
    }
    html = ""
    for name, values in lines.items():
        cells = "".join(f'<td class="{kind}">{value}</td>' for kind, value in zip(kinds, values, strict=True))
        html += f'<tr><th scope="row">{name}</th>{cells}</tr>'
    return f"<tbody>{html}</tbody>"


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
        title = _("Mask {number}", number=number)
        caption = f"<small>{title}</small>" if len(masks) > 1 else ""
        columns += f"<div>{caption}<ol>{lines}</ol></div>"
    remarks = []
    if len(masks) > DRAWN_MASKS:
        remarks.append(_("Only the first {drawn} of {n:,} masks are shown.", drawn=DRAWN_MASKS, n=len(masks)))
    if len(row) > (most := bert.recipe.max_length):
        remarks.append(
            _(
                "This text has {n:,} tokens, but the model was trained on rows of at most {most:,}.",
                n=len(row),
                most=most,
            )
        )
    return framed(
        f'<div class="tv-heap">{chips}</div><div class="tv-fillings">{columns}</div>'
        f'<p class="tv-quiet">{escape(" ".join(remarks))}</p>',
        "bert",
    )


def _face(token_id: int, ids: Ids) -> Face:
    return id_face(token_id, encoder_of(ids.run))
