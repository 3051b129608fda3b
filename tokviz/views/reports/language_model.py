"""What a language model answers, as HTML: its guesses as bars, a text shaded by its bits, and untrained tokens."""

from collections.abc import Sequence
from html import escape
from typing import Any

from tokviz.encoding.encoder import Encoder
from tokviz.encoding.family import family_of
from tokviz.limits import DRAWN_TOKENS
from tokviz.models.results import Guesses, Reading
from tokviz.training.runs.run import Run
from tokviz.views.markup import framed, named, quiet
from tokviz.views.tokens.faces import id_face, literal_face
from tokviz.views.tokens.family import family_html
from tokviz.views.tokens.letters import ids_under_letters
from tokviz.wording import _, counted

DRAWN_GUESSES = 20
PROMPT_TOKENS = 40  # the last of them are drawn
DARKEST_BITS = 20


def guesses_html(sides: Sequence[Guesses], with_offers: bool = False) -> str:
    """With offers, a guess is the button `data-offer`, counted through all sides."""
    sections, first = "", 0
    for guesses in sides:
        sections += f"<section>{_prompt(guesses)}{_bars(guesses, first if with_offers else None)}</section>"
        first += len(guesses.ids)
    attributes = named("guesses", _("The guesses"))
    return framed(f'<div class="tv-panels"{attributes}>{sections}</div>', "model")


def _prompt(guesses: Guesses) -> str:
    ids, encoder = guesses.prompt_ids, guesses.encoder
    earlier = quiet("…") if len(ids) > PROMPT_TOKENS else ""
    html = earlier + ids_under_letters(ids[-PROMPT_TOKENS:], encoder)
    title = _("The likeliest next tokens")
    if guesses.taken_back is not None:
        last = id_face(guesses.taken_back, encoder)
        html += last.html("tv-taken-back")
        title = _("The likeliest tokens that start with {token}", token=last.html())
    return f'<div class="tv-letters">{html}{literal_face("?").html("tv-awaited")}</div><p class="tv-quiet">{title}</p>'


def _bars(guesses: Guesses, first_offer: int | None) -> str:
    rows = ""
    for at, (id_, probability) in enumerate(
        zip(guesses.ids[:DRAWN_GUESSES].tolist(), guesses.probabilities, strict=False)
    ):
        bar = f'<span><i style="width:{100 * probability:.2f}%"></i></span><b>{_percent(probability)}</b>'
        offer = "disabled" if first_offer is None else f'data-offer="{first_offer + at}"'
        if first_offer is not None and guesses.prompt_with(id_) is None:
            offer = 'disabled class="tv-partial"'
        rows += (
            f'<button type="button" {offer}><span>{id_face(id_, guesses.encoder).html()}</span>{bar}</button>'
        )
    why = _("A guess with a dotted bar adds no whole character, so it cannot be appended.")
    return f'<div class="tv-guesses">{rows}</div>' + (quiet(why) if "tv-partial" in rows else "")


def _percent(probability: float) -> str:
    return "&lt;0.1%" if probability < 0.0005 else f"{probability:.1%}"


def readings_html(readings: dict[str, Reading]) -> str:
    sections = "".join(f"<section>{_reading(title, each)}</section>" for title, each in readings.items())
    key = _(
        "The number under a token is its bits: −log₂ of its probability. A darker token surprised the model more."
    )
    attributes = named("reading", _("The text, by its bits"))
    return framed(
        f'<div class="tv-panels"{attributes}>{sections}</div><p class="tv-quiet">{key}</p>', "model"
    )


def _reading(title: str, reading: Reading) -> str:
    ids, encoder = reading.ids[:DRAWN_TOKENS].tolist(), reading.encoder
    cells = [
        f'<span class="tv-cell" style="--shade:{min(bits / DARKEST_BITS, 1):.0%}">'
        f"{id_face(id_, encoder).html('tv-shaded')}<small>{bits:.1f}</small></span>"
        for id_, bits in zip(ids, reading.bits, strict=False)
    ]
    by_token, by_byte = (f"<b>{bits:.2f}</b>" for bits in (reading.bits_per_token, reading.bits_per_byte))
    total = _("{bits:,.1f} bits", bits=reading.total_bits)
    per_token = _("÷ {tokens} = {bits} per token", tokens=counted(len(reading.ids), "token"), bits=by_token)
    per_byte = _("÷ {bytes:,} bytes = {bits} per byte", bytes=reading.byte_count, bits=by_byte)
    more = quiet("…") if len(reading.ids) > len(ids) else ""
    return (
        f'<h2>{escape(str(title))}</h2><div class="tv-totals"><b>{total}</b><p>{per_token}<br>'
        f"{quiet(escape(str(reading.loss))) if reading.loss else per_byte}</p></div>"
        f'<div class="tv-letters">{ids_under_letters(ids, encoder, cells)}{more}</div>'
    )


def untrained_html(frame: Any, encoder: Encoder, run: Run | None) -> str:
    captions = [f"{value:,.3g}" for value in frame["indicator"]]
    trees = opening_trees(frame["id"].tolist(), captions, encoder, run)
    attributes = named("untrained", _("Tokens"))
    return framed(f'<div class="tv-heap"{attributes}>{trees}</div>', "model")


def opening_trees(ids: Sequence[int], captions: Sequence[str], encoder: Encoder, run: Run | None) -> str:
    """Tokens, each of which opens its family tree."""
    html = ""
    for id_, caption in zip(ids, captions, strict=True):
        token = str(encoder.library.id_to_token(id_))
        tree = family_html(family_of(token, encoder.model, run), encoder.model.notation, link=False)
        if token in encoder.added:
            tree = quiet(_("It is a special or added token."))
        summary = f"<summary>{id_face(id_, encoder).html()}<small>{caption}</small></summary>"
        number = _("Id {id}", id=id_)
        html += f'<details name="family">{summary}<div><b>{number}</b>{tree}</div></details>'
    return html
