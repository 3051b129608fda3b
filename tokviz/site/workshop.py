"""What the browser needs to fill pages by itself. `web/live/live_types.js` gives the shapes."""

import json
from itertools import product
from typing import Any

import pandas as pd
from plotly.offline import get_plotlyjs

from tokviz import limits
from tokviz.analysis import held_out
from tokviz.caching import once
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.samples import SAMPLES, sample
from tokviz.courses.reading import opening_scene
from tokviz.encoding.short_list import NAMED
from tokviz.models.model import CHANGES_TEXT, HAS_UNKNOWNS
from tokviz.screens.defaults import is_korean, suggestions
from tokviz.screens.pages import PAGES
from tokviz.screens.pages.compare_document import FIRST_DOCUMENT
from tokviz.screens.pages.compare_rows import ROW_LABELS
from tokviz.screens.pages.vocabulary_size import ABOUT_BITS, ABOUT_HELD_OUT, YOURS
from tokviz.screens.sources import LABELS
from tokviz.site.parts import Parts
from tokviz.site.vocabularies import Vocabularies
from tokviz.training.merging.ties import TIE_WORDS
from tokviz.training.pipeline.kinds import KINDS, LIBRARY_KINDS
from tokviz.training.train import train
from tokviz.views.assets import script
from tokviz.views.blocks import prose_html
from tokviz.views.charts.held_out import TITLES, curve_title, held_out_figures
from tokviz.views.describing.stages import known_stages
from tokviz.views.labels import score_label
from tokviz.views.reports.kinds import kinds_html
from tokviz.views.static import plain_figure

VIEWS = {
    "merges": ["steps"],
    "scores": ["steps"],
    "vocabulary": ["growth", "size"],
    "pipeline": ["stages"],
    "compare": ["sentence", "document"],
}
OUR_SAMPLES = [name for name in SAMPLES if not name.startswith("python")]


def live_data(parts: Parts, vocabularies: Vocabularies) -> dict[str, Any]:
    """In the reader's language."""
    return {
        "pages": {name: _page(name) for name in VIEWS},
        "labels": _said(LABELS | ROW_LABELS),
        "aliases": {listed.name: label for label, listed in NAMED.items()},
        "vocabularies": {name: vocabularies.parts[name] for name in NAMED if name in vocabularies.parts},
        "leftOut": _said(vocabularies.left_out),
        "titles": {
            "samples": _said({name: SAMPLES[name] for name in OUR_SAMPLES}),
            "kinds": _said({name: kind.title for name, kind in KINDS.items()}),
            "scores": _said({name: score_label(name) for name in ("frequency", "likelihood")}),
            "ties": _said({name: title for name, (title, _rule) in TIE_WORDS.items()}),
        },
        "tieRules": _said({name: rule for name, (_title, rule) in TIE_WORDS.items()}),
        "kindsHtml": {"true": kinds_html(), "false": kinds_html(strip_accents=False)},
        "sizes": _sizes(),
        "firstSample": opening_scene().sample,
        "firstDocument": str(FIRST_DOCUMENT),
        "limits": {
            "bytes": limits.SITE_CORPUS_BYTES,
            "merges": limits.SITE_MERGES,
            "characters": limits.SENTENCE_CHARACTERS,
        },
        "workshop": parts.add(workshop_data()),
        "plotly": parts.add_script(get_plotlyjs()),
    }


@once
def workshop_data() -> dict[str, Any]:
    """It serves every language."""
    return {
        "known": known_stages(),
        "kinds": {name: _kind(name) for name in KINDS},
        "samples": {
            name: {"texts": sample(name).texts, "suggested": _suggested(sample(name))} for name in OUR_SAMPLES
        },
        "worker": script("worker.js").replace("\nexport ", "\n"),  # a worker from a blob cannot be a module
    }


def _suggested(corpus: Corpus) -> dict[str, Any]:
    return {**suggestions(corpus), "isKorean": is_korean(corpus)}


def _kind(name: str) -> dict[str, Any]:
    """A training only has to put its vocabulary and merges into this tokenizer."""
    tokenizer = json.loads(train("a", name, merges=0).tokenizer().to_str())
    return {
        "tokenizer": tokenizer,
        "specials": KINDS[name].special_tokens,
        "alphabet": KINDS[name].initial_alphabet,
    }


def _sizes() -> dict[str, Any]:
    """Figures with every curve, in which the browser replaces two points by those that it measures."""
    names = [*LIBRARY_KINDS, str(YOURS)]
    rows = [
        (name, *held_out.Row(split, size, size, 1, 0, 1, 1))
        for name, split, size in product(names, ("training", "held-out"), (0, 1))
    ]
    frame = pd.DataFrame(rows, columns=["kind", *held_out.Row._fields])
    frame.attrs["sizes"] = {str(YOURS): 1}
    figures = held_out_figures(frame)
    return {
        "figures": [[column, str(title), plain_figure(figures[title])] for column, title in TITLES.items()],
        "titles": {name: curve_title(name) for name in names},
        "losses": _said({"unknowns": HAS_UNKNOWNS, "changes": CHANGES_TEXT}),
        "aboutHeldOut": prose_html(ABOUT_HELD_OUT),
        "aboutBits": prose_html(ABOUT_BITS),
        "merges": held_out.MERGES,
        "measured": held_out.MEASURED_CHARACTERS,
    }


def _page(name: str) -> dict[str, Any]:
    page = PAGES[name]
    views = {
        each: _said({"title": view.title, "question": view.question or page.question})
        for each, view in page.views.items()
        if each in VIEWS[name]
    }
    return {"title": str(page.title), "views": views}


def _said(messages: dict[str, str]) -> dict[str, str]:
    return {name: str(message) for name, message in messages.items()}
