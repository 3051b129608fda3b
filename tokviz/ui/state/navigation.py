"""The visitor's scene: where it comes from, how it changes, and its address."""

import uuid
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from tokviz.courses.guide_data import card_data
from tokviz.courses.reading import linked_scene
from tokviz.errors import TokvizError
from tokviz.scenes.address import address_of, is_private, scene_at, uploads_of, with_values_of
from tokviz.scenes.changes import changed, remembering
from tokviz.scenes.scene import FIRST, Scene, textbook_scene
from tokviz.screens.common import CORPUS, TRAINING
from tokviz.screens.textbooks import TEXTBOOKS
from tokviz.ui.internals import is_history_navigation
from tokviz.ui.state.courses import card_named, first_scene
from tokviz.ui.state.uploads import ADDRESSES, LATEST, find, keep_address
from tokviz.ui.state.visit import visit
from tokviz.wording import listed
from tokviz.wording.locales import known_languages

LONGEST_ADDRESS = 8000  # servers and proxies refuse much longer ones


def scene() -> Scene:
    return visit().scene.in_force


def change(values: Mapping[str, Any]) -> None:
    """What every control does. One that builds on a value must read it when it is used, not when it is drawn."""
    now = visit()
    now.scene = changed(now.scene, values, _began_as(now.scene))
    now.refusals.clear()


def _began_as(shown: Scene) -> Scene | None:
    if shown.example in TEXTBOOKS:
        return textbook_scene(str(shown.example))
    card = card_named(shown.card)
    return card.scene if card else None


def jump_to(next_scene: Scene) -> None:
    now = visit()
    now.scene, now.jump = remembering(replace(next_scene, lang=now.scene.lang), now.scene), uuid.uuid4().hex
    now.refusals.clear()


def open_textbook(name: str) -> None:
    """Predict stays on, so that the book's first winner is not given away."""
    before = visit().scene
    jump_to(replace(textbook_scene(name), predict=before.predict, sample=before.sample))


def choose_language(code: object) -> None:
    """A card's example and the first sample are in the reader's language, so they change with it."""
    if code not in known_languages():
        return
    now, was_first, was_on_its_example = visit(), is_on_first_sample(), _is_on_cards_corpus()
    now.scene = replace(now.scene, lang=str(code))
    if was_on_its_example:
        open_card(now.scene.card)
    elif now.scene.card:  # the visitor's own work stays, and the card's text would not fit it
        now.scene = replace(now.scene, card=None)
    elif was_first:
        now.scene = replace(now.scene, sample=first_scene().sample)


def _is_on_cards_corpus() -> bool:
    shown = visit().scene
    card = card_named(shown.card)
    return card is not None and all(
        shown.get(name) == card.scene.get(name) for name in CORPUS if name not in shown.hidden
    )


def is_on_first_sample() -> bool:
    """Whether the visitor has chosen no corpus, setting or sentence yet."""
    shown, first = visit().scene, first_scene()
    return all(shown.get(name) == first.get(name) for name in (*TRAINING, "sentence", "card", "what_if"))


def open_card(id: object, link: int = 0) -> None:
    """With its own page, or with that of one of its links. They are numbered from 1."""
    if card := card_named(str(id)):
        links, onward = (card_data(card)[name] for name in ("links", "onward"))
        shown = linked_scene(card, links[link - 1]) if 0 < link <= len(links) else card.scene
        jump_to(shown if link in onward else replace(shown, card=card.id))


def is_as_on_card() -> bool:
    """Whether a card is open, and the visitor has changed nothing but the step."""
    shown = visit().scene
    card = card_named(shown.card)
    return card is not None and address_of(shown) == address_of(
        replace(card.scene, lang=shown.lang, step=shown.step)
    )


def _is_linked() -> bool:
    """The address is read for a new tab, a reload or Back. At other times it only follows the scene."""
    return visit().address is None or is_history_navigation()


def read_language() -> None:
    """Before the rest of the address, since the menu's titles and a card's scene depend on it."""
    if _is_linked():
        visit().scene = replace(visit().scene, lang=scene_at(f"?{urlencode(st.query_params)}").lang)


def _linked_scene(page: str) -> Scene:
    query = st.query_params.to_dict()
    if "sample" not in query and (card := card_named(query.get("card"))):
        return with_values_of(card.scene, f"?{urlencode(query)}")
    if "card" in query and not card_named(query["card"]):
        unknown = TokvizError(
            "The course has no card {id}. Choose one under Course.", id=listed([query["card"]])
        )
        visit().refusals["address"] = unknown, None
    first = replace(first_scene(), page=page)
    first = first.having({name: FIRST.get(name) for name in first.hidden})  # those are remembered instead
    try:
        kept = find(query["kept"], ADDRESSES).text if "kept" in query else ""
        return scene_at(f"/{page}?{kept}&{urlencode(query)}", first)
    except TokvizError as error:
        visit().refusals["address"] = error, None
        return replace(first, lang=visit().scene.lang)


def arrive(page: str) -> None:
    """`page` is Streamlit's. If the scene then names another, as a card's may, that one is still to be opened."""
    now = visit()
    if not _is_linked():
        now.scene = now.scene if page == now.page else replace(now.scene, page=page)
    else:
        linked = _linked_scene(page)
        # With no step, a first run may be of a tab that only lost its connection, and still has its own.
        if "step" in st.query_params or linked.step or linked.card or now.address:
            now.jump = uuid.uuid4().hex
        if not now.address:  # uploads that other pages show outlast a reload too
            now.scene = scene_at(f"?{urlencode(st.query_params)}", first_scene())
            with suppress(TokvizError):
                now.scene = scene_at(find(LATEST, ADDRESSES).text)
        now.scene, now.address = remembering(linked, now.scene), None
        # A bare address is written out, since its sample follows the reader's language.
        if st.query_params.keys() <= {"lang"}:
            now.address = ""
    now.page = page


def write_address() -> None:
    """If it is too long even to be kept, the page says so, and the old address stays."""
    try:
        _write_address()
    except TokvizError as error:
        visit().refusals["address"] = error, None


def _write_address() -> None:
    """Of a private or very long address, only an id is shown: the rest waits with the uploads."""
    now = visit()
    address = address_of(replace(now.scene, step=0))  # the player adds the step
    query = address.partition("?")[2]
    chosen = f"&lang={now.scene.lang}" if now.scene.lang else ""
    if is_as_on_card():
        query = urlencode({"card": now.scene.card}) + chosen
    elif is_private(now.scene) or len(query) > LONGEST_ADDRESS:
        query = f"kept={keep_address(query)}{chosen}"
    if (uploads := uploads_of(now.scene)) != "?" or now.uploads_taken:
        keep_address(uploads, latest=True)
    if now.address not in (None, address):
        st.query_params.from_dict(parse_qsl(query, keep_blank_values=True))
    now.address = address
