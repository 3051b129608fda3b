"""What the browser needs to fill pages by itself. `web/live/live_types.js` gives the shapes."""

import json
from typing import Any

from plotly.offline import get_plotlyjs

from tokviz import limits
from tokviz.caching import once
from tokviz.corpus.samples import SAMPLES, sample
from tokviz.courses.reading import opening_scene
from tokviz.encoding.short_list import NAMED
from tokviz.screens.defaults import suggestions
from tokviz.screens.pages import PAGES
from tokviz.screens.pages.compare_document import FIRST_DOCUMENT
from tokviz.screens.pages.compare_rows import ROW_LABELS
from tokviz.screens.sources import LABELS
from tokviz.site.parts import Parts
from tokviz.site.vocabularies import Vocabularies
from tokviz.training.merging.ties import TIE_WORDS
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.train import train
from tokviz.views.assets import script
from tokviz.views.describing.stages import known_stages
from tokviz.views.labels import score_label
from tokviz.views.reports.kinds import kinds_html

VIEWS = {
    "merges": ["steps"],
    "scores": ["steps"],
    "vocabulary": ["growth"],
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
            name: {"texts": sample(name).texts, "suggested": suggestions(sample(name))}
            for name in OUR_SAMPLES
        },
        "worker": script("worker.js").replace("\nexport ", "\n"),  # a worker from a blob cannot be a module
    }


def _kind(name: str) -> dict[str, Any]:
    """A training only has to put its vocabulary and merges into this tokenizer."""
    tokenizer = json.loads(train("a", name, merges=0).tokenizer().to_str())
    return {
        "tokenizer": tokenizer,
        "specials": KINDS[name].special_tokens,
        "alphabet": KINDS[name].initial_alphabet,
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
