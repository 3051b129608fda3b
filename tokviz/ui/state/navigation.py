"""The visitor's scene: where it comes from, how it changes, and its address."""

import uuid
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from tokviz.classroom.lessons import LESSONS
from tokviz.classroom.scenes.address import address_of, is_private, scene_at, uploads_of
from tokviz.classroom.scenes.changes import as_shown, changed, entered
from tokviz.classroom.scenes.scene import Page, Scene
from tokviz.classroom.textbooks import TEXTBOOKS
from tokviz.errors import TokvizError
from tokviz.ui.state.uploads import ADDRESSES, LATEST, find, keep_address
from tokviz.ui.state.visit import visit

LONGEST_ADDRESS = 8000  # servers and proxies refuse much longer ones
EXAMPLES = {name: it.scene for name, it in TEXTBOOKS.items()} | {
    name: it.scene for name, it in LESSONS.items()
}


def scene() -> Scene:
    return as_shown(visit().scene)


def change(values: Mapping[str, Any]) -> None:
    """What every control does."""
    now = visit()
    now.scene = changed(now.scene, values, EXAMPLES.get(now.scene.example or ""))
    now.refusals.clear()


def jump_to(next_scene: Scene) -> None:
    now = visit()
    now.scene, now.jump = entered(replace(next_scene, lang=now.scene.lang), now.scene), uuid.uuid4().hex
    now.refusals.clear()


def open_example(name: str) -> None:
    jump_to(replace(EXAMPLES[name], example=name))


def linked_scene() -> Scene | None:
    """The scene in the address, for a new tab, a reload or Back. At other times the address only follows the scene."""
    context, query = get_script_run_ctx(), st.query_params.to_dict()
    if visit().address and not (context and context.is_history_navigation):
        return None
    try:
        kept = find(query["kept"], ADDRESSES).text if "kept" in query else ""
        return scene_at(f"?{urlencode(query)}&{kept}")
    except TokvizError as error:
        visit().refusals["address"] = error, None
        return Scene()


def arrive(page: Page, linked: Scene | None) -> None:
    now = visit()
    if linked is None:
        now.scene = replace(now.scene, page=page)
        return
    # With no step, a first run may be of a tab that only lost its connection, and still has its own.
    if linked.step or (now.address and page in ("merges", "scores")):
        now.jump = uuid.uuid4().hex
    if not now.address:  # uploads that other pages show outlast a reload too
        with suppress(TokvizError):
            now.scene = scene_at(find(LATEST, ADDRESSES).text)
    now.scene, now.address = entered(replace(linked, page=page), now.scene), None


def write_address() -> None:
    """Of a private or very long address, only an id is shown: the rest waits with the uploads."""
    now = visit()
    address = address_of(replace(now.scene, step=0))  # the player adds the step
    query = address.partition("?")[2]
    if is_private(now.scene) or len(query) > LONGEST_ADDRESS:
        query = f"kept={keep_address(query)}"
    if (uploads := uploads_of(now.scene)) != "?" or now.uploads_taken:
        keep_address(uploads, latest=True)
    if now.address not in (None, address):
        st.query_params.from_dict(parse_qsl(query, keep_blank_values=True))
    now.address = address
