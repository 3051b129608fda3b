"""The player and the race, mounted in a page."""

from functools import partial
from typing import Any

import streamlit as st

from tokviz.caching import once_for_each_and_language
from tokviz.scenes.address import MOST_ITEMS
from tokviz.training.requests import AnyRun
from tokviz.ui.hosting import hosted
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change, scene, write_address
from tokviz.ui.state.sharing import in_turn
from tokviz.ui.state.visit import remembered, visit
from tokviz.views.assets import PLAYER_STYLES
from tokviz.views.blocks import Player
from tokviz.views.player.packing import packed_run, typed_sentence_data
from tokviz.views.player.race import race_data

HELD = "held runs"  # the ids of those that the player had when it last reported
FOLLOWED = {"sentence": str, "predict": bool, "spelled": bool, "word": int, "step": int}


def _sentence_data(run: AnyRun, text: str) -> dict[str, Any]:
    """A class that follows a card asks for the same sentence, so each run keeps its latest."""
    if (data := (latest := _latest(run)).get("data")) is None or data["text"] != text:
        data = latest["data"] = typed_sentence_data(text, run)
    return data


@once_for_each_and_language
def _latest(_run: AnyRun) -> dict[str, dict[str, Any]]:
    return {}


def _follow(name: str, kind: type) -> None:
    """Put what the visitor set in the player into the scene."""
    reported = st.session_state.player[name]
    change({name: kind(reported["value"])})
    st.session_state[HELD] = reported.get("holds", [])


def _rest_of_the_page() -> object:
    """What would change something outside the player. An open menu of downloads depends on all of the scene."""
    if st.session_state.get("downloads"):
        return "downloads", scene()
    return scene().having(dict.fromkeys(FOLLOWED))


def show_player(block: Player) -> None:
    st.session_state.pop(HELD, None)  # a whole page may bring a new player
    _mount(block, _rest_of_the_page())


@st.fragment
@in_turn()
def _mount(block: Player, drawn_with: object) -> None:
    """The browser owns the step, so stepping never reaches Python.

    A new sentence or a switch reruns only this, and so they are read from the scene and not from the block.
    """
    if _rest_of_the_page() != drawn_with:  # Streamlit sends a quick click along with what was typed here
        st.rerun()
    shown, runs = scene(), block.runs
    held = st.session_state.pop(HELD, [])  # a large run takes longer to send than a sentence to encode
    jump, step = block.opening or (visit().jump, shown.step)
    result = hosted(
        "player",
        "streamlit.js",
        PLAYER_STYLES,
        {
            "runs": [each | {"packed": ""} if each["id"] in held else each for each in map(packed_run, runs)],
            "sentences": [_sentence_data(run, setup().sentence) for run in runs],
            "race": block.race and remembered("race data", race_data, block.race),
            "canTrain": not shown.saved_run and block.opening is None,
            "jump": {
                "id": jump,
                "step": step,
                "predict": shown.predict,
                "spelled": shown.spelled,
                "word": shown.get("word"),
            },
        },
        **{name: partial(_follow, name, kind) for name, kind in FOLLOWED.items()},
        what_if=lambda: None,
    )
    if (fork := result.get("what_if")) is not None:  # a step and a candidate, or nothing for the real run
        forks = (
            (*(each for each in shown.what_if if each[0] <= fork[0]), tuple(map(int, fork))) if fork else ()
        )
        change({"what_if": forks[:MOST_ITEMS]})
        st.rerun()
    write_address()
