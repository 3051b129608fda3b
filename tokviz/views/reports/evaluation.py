"""An evaluation as HTML: the figures, the texts' lengths, and what lies behind them."""

from html import escape

import numpy as np

from tokviz.analysis.evaluation import Evaluation
from tokviz.views.blocks import folded_html
from tokviz.views.markup import framed, named, table
from tokviz.views.reports.sources import sources_html
from tokviz.views.reports.waste import waste_html
from tokviz.views.tokens.letters import ids_under_letters
from tokviz.wording import N_, _, shortened

HEADINGS = (
    *(N_("Tokenizer"), N_("Tokens"), N_("Tokens per word"), N_("Bytes per token"), N_("Unknown")),
    *(N_("Texts that decode unchanged"), N_("Vocabulary used")),
)
BINS = 36


def evaluation_html(evaluation: Evaluation, with_waste: bool = True) -> str:
    """A page has one table of wasted entries, with its own controls."""
    rows = [
        [
            escape(str(name)),
            f"<b>{each.tokens:,}</b>",
            *(f"{value:.2f}" for value in (each.tokens_per_word, each.bytes_per_token)),
            f"{each.unknown_rate:.2%}",
            f"{each.round_trip_rate:.1%}",
            _("{share:.1%} of {size:,}", share=each.vocab_used, size=each.vocab_size),
        ]
        for name, each in evaluation.items()
    ]
    html = table(HEADINGS, rows, named("figures", _("The table of numbers")))
    html += "".join(f'<p class="tv-caution">{escape(note)}</p>' for note in evaluation.notes)
    title = _("The words that cost most")
    details = "".join(_details(evaluation, name) for name in evaluation)
    if with_waste:
        wasted = _("Wasted entries")
        folded = (folded_html(name, waste_html(each, each_reason=3)) for name, each in evaluation.items())
        details += f"<h2>{wasted}</h2>{''.join(folded)}"
    return framed(
        f"{html}{sources_html(evaluation)}{_lengths(evaluation)}{_differences(evaluation)}<h2>{title}</h2>{details}",
        "evaluation",
        with_tables=True,
    )


def _lengths(evaluation: Evaluation) -> str:
    """A histogram for each tokenizer, on one logarithmic scale."""
    top = np.log(1.2 * max(evaluation.context, *(int(each.lengths.max()) for each in evaluation.values())))
    limit, rows = f"--limit:{100 * np.log(evaluation.context) / top:.1f}%", []
    for name, each in evaluation.items():
        counts, _edges = np.histogram(
            np.log(np.maximum(each.lengths, 1)), BINS, (0, top), weights=evaluation.corpus.counts
        )
        bars = "".join(f'<i style="height:{100 * count / counts.max():.0f}%"></i>' for count in counts)
        numbers = (
            f"{np.median(each.lengths):,.0f}",
            f"{each.lengths.max():,}",
            f"<b>{each.over_context:.1%}</b>",
        )
        rows.append([escape(str(name)), f'<span class="tv-spread" style="{limit}">{bars}</span>', *numbers])
    scale = _("From 1 token, on a log scale. The line is at {limit:,}", limit=evaluation.context)
    headings = [_("Tokenizer"), scale, _("Median"), _("Longest"), _("Texts over the limit")]
    title = _("Tokens in each text")
    return f"<h2>{title}</h2>{table(headings, rows, named('charts', title))}"


def _differences(evaluation: Evaluation) -> str:
    """Between the tokenizer that needs fewest tokens and the one that needs most."""
    names = sorted(evaluation, key=lambda name: evaluation[name].tokens)
    found = evaluation.differences(names[0], names[-1])
    rows = [
        [f'<span dir="auto">{escape(shortened(text, 160))}</span>', f"{a:,}", f"{b:,}"]
        for text, a, b in found
    ]
    title = _("The texts whose token counts differ most")
    headings = [_("Text"), escape(str(names[0])), escape(str(names[-1]))]
    html = f"<h2>{title}</h2>{table(headings, rows)}"
    if any(evaluation[name].unknown_rate for name in (names[0], names[-1])):
        caution = _("A low count can be misleading: even a very long word can become one unknown token.")
        html += f'<p class="tv-caution">{caution}</p>'
    return html if rows else ""


def _details(evaluation: Evaluation, name: str) -> str:
    encoder, words = evaluation[name].encoder, ""
    for _word, count, ids in evaluation.costliest(name):
        words += f"<li><small>{count:,} × {len(ids):,}</small>{ids_under_letters(ids[:40], encoder)}</li>"
    how = _("Each word with its count × its tokens:")
    return folded_html(name, f"<p>{how}</p><ul>{words}</ul>")
