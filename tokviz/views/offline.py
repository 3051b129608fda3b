"""Each view as one HTML file, which works offline and asks nothing of any server."""

import json
from collections.abc import Iterable
from html import escape
from typing import Any

from tokviz.analysis.languages import Languages
from tokviz.analysis.race import Race
from tokviz.encoding.comparison import Comparison
from tokviz.encoding.explanation import Explanation
from tokviz.training.runs.run import Run
from tokviz.views.assets import PLAYER_STYLES, script, styles
from tokviz.views.charts.race import race_data, vocabularies_html
from tokviz.views.player.packing import chosen_sentences, packed_run, sentence_data
from tokviz.views.reports.comparison import comparison_html
from tokviz.views.reports.explanation import explanation_html
from tokviz.views.reports.languages import languages_html, sentence_html
from tokviz.wording import counted

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
WORDS_INSIDE = "This file holds a sample of the corpus's words."


def run_page(run: Run, sentences: Iterable[str] | None = None) -> bytes:
    detail = f"{run.title} by {run.settings.score_name}, {counted(len(run.steps), 'merge')}"
    return page("Merges", detail, _remarks([*run.notes, WORDS_INSIDE]), _player_data([run], sentences))


def race_page(race: Race, sentences: Iterable[str] | None = None) -> bytes:
    data = _player_data([race.a, race.b], sentences) | {"race": race_data(race)}
    below = vocabularies_html(race) + _remarks([WORDS_INSIDE])
    return page("Scores", f"{race.a.title}: {' against '.join(race.names)}", below, data)


def explanation_page(explanation: Explanation) -> bytes:
    return page(
        "Pipeline",
        "From raw text to ids, and back",
        "",
        {"html": explanation_html(explanation, interactive=True)},
    )


def comparison_page(comparison: Comparison) -> bytes:
    return page("Compare", counted(len(comparison), "tokenizer"), comparison_html(comparison))


def languages_page(result: Languages) -> bytes:
    first = {language: texts[0] for language, texts in result.sentences.items()}
    drawn = (
        f"<h2>{escape(name)}</h2>{sentence_html(first, encoder)}" for name, encoder in result.encoders.items()
    )
    return page("Languages", "What each pays for the same meaning", languages_html(result) + "".join(drawn))


def _player_data(runs: list[Run], sentences: Iterable[str] | None) -> dict[str, Any]:
    texts = chosen_sentences(sentences, runs[0])
    return {
        "runs": list(map(packed_run, runs)),
        "sentences": [[sentence_data(text, run) for run in runs] for text in texts],
    }


def _remarks(notes: list[str]) -> str:
    return "".join(f'<p class="tv tv-quiet">{escape(note)}</p>' for note in notes)


def page(title: str, detail: str, below: str, data: dict[str, Any] | None = None) -> bytes:
    css = (
        styles(*PLAYER_STYLES, "page.css")
        if data and "runs" in data
        else styles("comparison.css", "explanation.css", "page.css")
    )
    # With no < in it, no text can end the script.
    inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    scripts = (
        f'<script type="application/json">{inert}</script><script type="module">{script("page.js")}</script>'
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}: {escape(detail)}</title>
<style>{css}</style>
<header class="tv"><h1>{title}</h1> <span class="tv-quiet">{escape(detail)} · tokviz</span></header>
<main></main>
{below}
{scripts if data else ""}
</html>
""".encode()
