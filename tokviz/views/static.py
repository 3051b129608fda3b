"""Blocks for a host with no Python behind it, as the data that `web/hosts/blocks.js` mounts."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any, assert_never

import plotly.graph_objects as go

from tokviz.encoding.comparison import Row
from tokviz.training.runs.run import Run
from tokviz.views.blocks import (
    AppOnly,
    Block,
    Charts,
    Coloured,
    Control,
    Explorer,
    Heading,
    Note,
    Offering,
    Player,
    Practice,
    Typed,
    folded_html,
    remark_html,
)
from tokviz.views.describing.description import Lender, own_description, typing_data
from tokviz.views.document import document_data
from tokviz.views.player.packing import chosen_sentences, packed_run, sentence_data
from tokviz.views.player.race import race_data
from tokviz.views.practice import answered_html, practice_data
from tokviz.wording import N_, _

Data = str | dict[str, Any]  # a string is HTML
NEEDS_THE_APP = N_("This page needs the tokviz app, which you can install on your own computer.")


def static_data(
    block: Block, prepared: Sequence[str] = (), describe: Lender = own_description
) -> Iterator[Data]:
    """Where the browser cannot encode, it offers the `prepared` sentences beside the block's own."""
    match block:
        case str():
            yield block
        case Heading():
            pass  # each host writes its own
        case Note():
            yield block.html
            if block.detail:
                yield folded_html(_("A detail"), remark_html(block.detail))
        case AppOnly():
            yield Note(NEEDS_THE_APP).html
        case Control():
            yield from filter(None, [block.otherwise()])
        case Player():
            yield from _player(block, prepared)
        case Charts():
            yield {
                "charts": [[str(title), plain_figure(figure)] for title, figure in block.figures.items()],
                "part": block.part,
            }
        case Offering():
            yield f'<fieldset class="tv-inert" disabled>{block.html}</fieldset>'
        case Explorer():
            yield {"explorer": block.html, "opened": dict(block.opened)}
        case Typed():
            yield from _typed(block, prepared, describe)
        case Coloured():
            yield {"document": document_data(block, describe)}
        case Practice() if block.is_checked:
            yield answered_html(block)
        case Practice():
            yield {"practice": practice_data(block)}
        case _:
            assert_never(block)


def _player(block: Player, prepared: Sequence[str]) -> Iterator[Data]:
    encoders, notes = typing_data(block.runs)
    texts = chosen_sentences(block.sentences, block.runs[0])
    if not encoders:
        texts = list(dict.fromkeys([*texts, *prepared]))
    data = {
        "runs": list(map(packed_run, block.runs)),
        "sentences": [[sentence_data(text, run) for run in block.runs] for text in texts],
        "encoders": encoders,
        "race": block.race and race_data(block.race),
    }
    yield {
        "player": data,
        "step": block.step,
        "predict": block.predict,
        "spelled": block.spelled,
        "word": block.word,
    }
    yield from map(remark_html, notes)


def plain_figure(figure: go.Figure) -> Any:
    """The page gives it its own colours, so it goes without a template."""
    return json.loads(go.Figure(figure).update_layout(template=None).to_json())


def _merges(rows: Sequence[Row]) -> dict[str, int] | None:
    """Where the slider stands, and where it ends."""
    runs = [(row.step or 0, len(row.source.steps)) for row in rows if isinstance(row.source, Run)]
    if not any(last for _step, last in runs):
        return None
    return {"usual": max(step for step, _last in runs), "most": max(last for _step, last in runs)}


def _typed(block: Typed, prepared: Sequence[str], describe: Lender) -> Iterator[Data]:
    """A field above the view if the browser can encode, and otherwise a menu."""

    def view(text: str) -> Data:
        return next(static_data(block.draw(text)))

    rows = block.compared().rows
    encoders, notes = typing_data((row.source for row in rows), describe)
    if encoders:
        data = {
            "text": block.text,
            "names": [str(row.name) for row in rows],
            "steps": [row.step or 0 for row in rows],
            "encoders": encoders,
            "merges": None if block.in_stages else _merges(rows),
            "inStages": block.in_stages,
        }
        yield {"typed": data, "prepared": view(block.text)}
    elif prepared:
        yield {"menu": [[text, view(text)] for text in dict.fromkeys([block.text, *prepared])]}
    else:
        yield view(block.text)
    yield from map(remark_html, notes)
