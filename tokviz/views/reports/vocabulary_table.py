"""What a run's vocabulary holds, as a table that can be searched."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

import numpy as np

from tokviz.analysis.entries import folded
from tokviz.caching import once_for_each_and_language
from tokviz.training.runs.run import Run
from tokviz.views import markup
from tokviz.views.tokens.faces import literal_face
from tokviz.views.tokens.of_a_run import final_spelling, token_faces
from tokviz.wording import _

if TYPE_CHECKING:
    import pandas as pd

DRAWN_ROWS = 200


@once_for_each_and_language
def vocabulary_table(run: Run) -> pd.DataFrame:
    """A row for each token, with the step that made it, its parents and its count after the last merge."""
    import pandas as pd  # slow to import

    texts = [face.text for face in token_faces(run)]
    lefts, rights = run.steps.column("left"), run.steps.column("right")
    specials = len(run.settings.special_tokens)

    def origin(token: int, step: int) -> str:
        if step:
            return f"{texts[lefts[step - 1]]} + {texts[rights[step - 1]]}"
        if token < run.pipeline.pretrained_size:
            return _("pretrained")
        return _("special token") if token < specials else _("alphabet")

    learned = pd.DataFrame(
        {
            "id": range(len(texts)),
            "token": run.tokens,
            "reads_as": texts,
            "step": run.births,
            "made_from": [origin(token, step) for token, step in enumerate(run.births.tolist())],
            "count": final_spelling(run).token_counts(len(texts)),
        }
    )
    added = [
        (index, token, literal_face(token).text, 0, _("added token"), 0)
        for token, index in run.vocab.items()
        if index >= len(texts)
    ]
    return (
        pd.concat([learned, pd.DataFrame(added, columns=learned.columns)], ignore_index=True)
        if added
        else learned
    )


def swatches(run: Run, ids: Iterable[int]) -> list[str]:
    """Each token's colour as an image, for tables that cannot draw chips."""
    faces = token_faces(run)
    return [_swatch(faces[token].hue if token < len(faces) else None) for token in ids]


@cache
def _swatch(hue: int | None) -> str:
    colour = "oklch(70% 0 0)" if hue is None else f"oklch(72% 0.15 {hue})"
    square = f'<rect x="5" y="5" width="14" height="14" rx="4" fill="{colour}" fill-opacity=".4" stroke="{colour}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{square}</svg>'
    return f"data:image/svg+xml,{quote(svg)}"


def search(table: pd.DataFrame, query: str) -> pd.DataFrame:
    """The rows whose spelling or readable form holds the query, in any letter case, or whose id it is."""
    wanted = folded(query)
    found = [
        wanted in folded(token)
        or wanted in folded(text.replace("␣", " ").replace("▁", " "))
        or wanted in folded(text)
        for token, text in zip(table["token"], table["reads_as"], strict=True)
    ]
    is_id = table["id"].astype(str) == query.strip()
    return table[is_id | np.array(found, bool)]


def rows_html(rows: pd.DataFrame) -> str:
    """The first of them, for a host that has no table of its own."""
    titles = {
        "id": _("Id"),
        "reads_as": _("Token"),
        "made_from": _("Made from"),
        "step": _("Merge"),
        "count": _("Uses"),
    }
    cells = ([escape(str(value)) for value in row] for row in rows[list(titles)][:DRAWN_ROWS].to_numpy())
    html = markup.table(list(titles.values()), cells, markup.named("entries"))
    if len(rows) > DRAWN_ROWS:
        html += markup.quiet(_("{found:,} of {all:,}", found=DRAWN_ROWS, all=len(rows)))
    return markup.framed(html)
