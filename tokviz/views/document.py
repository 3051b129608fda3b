"""A document as the data that `web/document/` draws."""

from html import escape
from itertools import chain
from typing import Any

import numpy as np

from tokviz.encoding.document import Document, Side
from tokviz.errors import TokvizError
from tokviz.limits import DRAWN_TOKENS, SENTENCE_CHARACTERS
from tokviz.training.runs.run import Run
from tokviz.views.blocks import Coloured
from tokviz.views.describing.description import Lender, own_description
from tokviz.views.markup import framed
from tokviz.views.tokens.faces import face_of
from tokviz.wording import counted


def document_data(block: Coloured, describe: Lender = own_description) -> dict[str, Any]:
    document = block.document
    sides = [
        {"name": name, "label": str(label)} | _side_data(side, describe)
        for (name, side), label in zip(document.items(), block.labels, strict=True)
    ]
    return {
        "text": document.text,
        "sides": sides,
        "merges": document.merges,
        "idsOnly": block.ids_only,
        "longest": SENTENCE_CHARACTERS,
    }


def _side_data(side: Side, describe: Lender) -> dict[str, Any]:
    """The browser encodes where it can, and is otherwise given the tokens."""
    data: dict[str, Any] = {
        "step": side.step,
        "lastMerge": len(side.source.steps) if isinstance(side.source, Run) else None,
    }
    try:
        return data | {"encoder": describe(side.source)}
    except TokvizError as error:
        data |= {"whyFixed": str(error), "notes": list(map(str, side.encoder.notes))}
    try:
        return data | {"given": _tokens_data(side)}
    except TokvizError as error:
        return data | {"problem": str(error)}


def _tokens_data(side: Side) -> dict[str, Any]:
    encoder, (tokens, ids, offsets) = side.encoder, side.placed
    model, notation = encoder.model, encoder.model.notation

    def entry(token: str) -> dict[str, Any]:
        fate = "unknown" if token == model.unknown_token else "added" if token in encoder.added else "token"
        origin = model.origin(token) if fate == "token" else None
        if origin is None:
            return {"token": token, "fate": fate}
        number = None if model.ranks_tokens else origin[0]
        return {"token": token, "fate": fate, "origin": {"number": number, "pair": origin[1]}}

    return {
        "ids": ids,
        "moves": np.diff([0, *chain.from_iterable(offsets)]).tolist(),  # a third of the offsets' digits
        "entries": {id_: entry(token) for id_, token in dict(zip(ids, tokens, strict=True)).items()},
        "notation": {
            "prefix": notation.prefix,
            "suffix": notation.suffix,
            "isByteLevel": notation.byte_level,
            "hasFallback": notation.byte_fallback,
        },
    }


def document_html(document: Document) -> str:
    """For a viewer that runs no script: the first tokens."""
    html = ""
    for name, side in document.items():
        chips = (face_of(token, side.encoder.model.notation).html() for token in side.tokens[:DRAWN_TOKENS])
        more = " …" if side.token_count > DRAWN_TOKENS else ""
        html += f"<p><b>{escape(str(name))}</b> {counted(side.token_count, 'token')}</p>"
        html += f'<div class="tv-heap">{"".join(chips)}{more}</div>'
    return framed(html)
