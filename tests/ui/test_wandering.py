"""A visitor moves at random. After each move there is no error, and a reload gives the same screen."""

import random
from typing import Annotated, get_args, get_origin
from urllib.parse import urlencode

import pytest

from tests.ui.pages import click, new_visitor, paste, screen_of, state_of, text_of, visit
from tokviz.scenes.address import TYPES
from tokviz.screens.pages import PAGES
from tokviz.ui import shell
from tokviz.ui.state import uploads
from tokviz.ui.state.navigation import choose_language

# These need the network or take long.
AVOIDED = ("chat", "pretrained", "size", "mix", "english", "korean", "python-code", "korean-morphemes")


@pytest.fixture(autouse=True)
def one_browser(monkeypatch):
    monkeypatch.setattr(uploads, "_browser", lambda: "a cookie")


def speak(app, code):
    """The button is in a component, which AppTest cannot press."""
    with pytest.MonkeyPatch.context() as once:
        once.setattr(shell, "read_language", lambda: choose_language(code))
        app.run()


def reloaded(app, monkeypatch, **changes):
    query = urlencode(app.query_params | changes, doseq=True)
    return new_visitor(monkeypatch, query, state_of(app).scene.page)


def choices_in(hint):
    """The strings that the type of a scene's value allows."""
    arguments = get_args(hint)[1] if get_origin(hint) is Annotated else get_args(hint)
    if isinstance(arguments, range):
        return []
    return [found for each in arguments for found in ([each] if isinstance(each, str) else choices_in(each))]


def possible_moves(app):
    """By kind, each as a control and its new value."""
    menus = [each for each in (*app.segmented_control, *app.selectbox) if each.key in TYPES]
    numbers = [each for each in app.number_input if each.key in ("merges", "min_frequency", "sheet_seed")]
    texts = [each for each in app.text_input if each.key in TYPES]
    return [
        [
            (menu, choice)
            for menu in menus
            for choice in choices_in(TYPES[menu.key])
            if choice not in AVOIDED and menu.format_func(choice) in menu.options
        ],
        [(toggle, not toggle.value) for toggle in app.toggle],
        [(box, number) for box in numbers for number in (1, 2, 9, 30)],
        [(box, text) for box in texts for text in ("low", "a&b=#c 한글", "true", "")],
    ]


def move(app, dice):
    roll, moves = dice.random(), list(filter(None, possible_moves(app)))
    if roll < 0.2 or not moves:
        visit(app, dice.choice(list(PAGES)))
    elif roll < 0.3:
        speak(app, "ko" if state_of(app).language == "en" else "en")
    elif any(box.key == "pasted" and not box.value for box in app.text_area):
        paste(app, "low lower 낮은")
    else:
        control, value = dice.choice(dice.choice(moves))
        control.set_value(value).run()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_wandering(monkeypatch, seed):
    app, dice, trail = new_visitor(monkeypatch), random.Random(seed), []
    for _move in range(25):
        move(app, dice)
        trail.append(state_of(app).address)
        assert screen_of(reloaded(app, monkeypatch)) == screen_of(app), trail


@pytest.mark.parametrize("by_way_of", ["exercises", "merges"])
def test_a_homeworks_letters_outlast_another_language_and_a_reload(monkeypatch, by_way_of):
    app = new_visitor(monkeypatch, "exercises_view=make", "exercises")
    click(app, "Choose a seed for me")
    speak(app, "ko")
    visit(app, by_way_of)
    visit(again := reloaded(app, monkeypatch), "exercises")
    assert again.segmented_control(key="script").value == "latin"
    assert state_of(again).scene.get("sheet_seed") == state_of(app).scene.get("sheet_seed")


def test_a_korean_reader_starts_with_hangul_from_any_page(monkeypatch):
    monkeypatch.setattr(uploads, "_browser", lambda: "a new cookie")
    visit(app := new_visitor(monkeypatch, "lang=ko"), "exercises")
    assert app.segmented_control(key="script").value == "hangul"


def test_the_language_in_the_address_wins_over_the_one_that_was_kept(monkeypatch):
    paste(app := new_visitor(monkeypatch, "lang=ko"), "my own words")
    assert "<h1>Merges</h1>" in text_of(reloaded(app, monkeypatch, lang="en"))
