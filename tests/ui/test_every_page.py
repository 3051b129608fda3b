"""Six things that hold for every view of every page. A new page is covered as soon as it is listed."""

import json
import re
import threading
from typing import Annotated, Literal, get_args, get_origin
from urllib.parse import urlencode

import pytest

import tokviz
from tests.ui.pages import new_visitor, screen_of, state_of, text_of, visit
from tokviz.encoding.encoder import encoder_of
from tokviz.scenes.address import PRIVATE, TYPES, scene_at
from tokviz.screens.common import FROM_THE_CORPUS, TEXT, TRAINED_HERE
from tokviz.screens.pages import PAGES
from tokviz.screens.pages.pipeline import OPENED
from tokviz.screens.sources import trained_here
from tokviz.serving import door
from tokviz.site.screens import site_blocks, site_data
from tokviz.training import recording
from tokviz.ui.parts import downloads

# Nothing here needs the hub.
USUAL = "sample=english-small&kind=wordpiece&chat_model=~ours&searched=~english-byte"
SCREENS = [
    pytest.param(name, f"{USUAL}&{name}_view={view}", id=f"{name}-{view}")
    for name, page in PAGES.items()
    for view in page.views
]
every_screen = pytest.mark.parametrize(("page", "query"), SCREENS)
TYPED = "zebra"


@pytest.fixture
def opened(monkeypatch):
    def open_page(page, query):
        visit(app := new_visitor(monkeypatch, query), page)
        return app

    return open_page


def fields_of(app):
    """Those of a form are sent with its button, and a class list is no part of an address."""
    fields = [*app.main.text_input, *app.main.text_area]
    return [each for each in fields if not each.form_id and each.key not in (*PRIVATE, "ids")]


def use_every_control(app):
    for key in [each.key for each in fields_of(app)]:
        next(each for each in fields_of(app) if each.key == key).set_value(TYPED).run()
    for key in [each.key for each in app.main.toggle]:
        if toggle := next((each for each in app.main.toggle if each.key == key), None):
            toggle.set_value(not toggle.value).run()


def texts_in(data):
    if isinstance(data, dict | list):
        return [
            text for each in (data.values() if isinstance(data, dict) else data) for text in texts_in(each)
        ]
    return [data] if isinstance(data, str) else []


@every_screen
def test_a_download_is_what_the_screen_shows(opened, monkeypatch, page, query):
    files = {}
    monkeypatch.setattr(
        downloads, "file_button", lambda label, make, name, **look: files.update({name: make})
    )
    use_every_control(app := opened(page, f"{query}&sentence=the quickest"))
    app.session_state["downloads"] = True
    shown, charts = screen_of(app.run())
    if not files:
        assert page in ("exercises", "pretrain")  # a form, or a model in training
        return
    file = files[f"{page}.html"]().decode()
    found = re.search(r'<script type="application/json">(.*?)</script>', file)
    blocks = json.loads(found[1])["blocks"] if found else []
    held = "".join([file, *texts_in(blocks)])
    assert shown
    assert [each[-200:] for each in shown if each not in held] == []
    assert sum(len(block.get("charts", ())) for block in blocks) == charts


@every_screen
def test_what_was_typed_survives_a_click_that_follows_at_once(opened, page, query):
    first = opened(page, query)
    for key in [each.key for each in fields_of(first)]:
        for label in [button.label for button in first.main.button]:
            app = opened(page, query)
            next(each for each in fields_of(app) if each.key == key).set_value(TYPED)
            next(button for button in app.main.button if button.label == label).click().run()
            is_dropped = label == "Another exercise"  # an answer goes with its exercise
            assert is_dropped or TYPED in repr(state_of(app).scene), (key, label)


def another(hint, value):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Annotated, Literal):
        choices = arguments[1] if origin is Annotated else arguments
        return next(
            each
            for each in reversed(list(choices[:9] if isinstance(choices, range) else choices))
            if each != value
        )
    if arguments and origin is not tuple:  # or None
        return another(arguments[0], value)
    return not value if hint is bool else "q" if hint is str else value


# These choose what is open, or have a control that is no widget of their name.
CONTROLLED_OTHERWISE = {
    *(
        "lang",
        "card",
        "example",
        "step",
        "predict",
        "spelled",
        "sentence",
        "word",
        *OPENED,
        "token",
        "conversation",
    ),
    *("practice", "is_checked", "batch_seed", "part", "extended", *PRIVATE),
}


# Wherever a tokenizer can be chosen, those that are trained here bring their settings.
CHOOSING = [
    *(
        ("compare", f'compare_view={view}&rows={rows}&also=["~ours","~unigram"]')
        for view in PAGES["compare"].views
        for rows in ("[]", '["wordpiece"]')
    ),
    ("compare", 'compare_view=document&rows=["wordpiece"]'),
    ("languages", 'counting=["~ours","~unigram"]'),
    ("pipeline", "explained=~unigram"),
    ("vocabulary", "vocabulary_view=size&kind=byte&sample=korean-small"),
]
VARIED = [(page, f"sample=korean-tiny&kind=wordpiece&{query}") for page, query in CHOOSING]


@pytest.mark.parametrize(("page", "query"), [*SCREENS, *VARIED, ("merges", "extended=GPT-2")])
def test_a_value_whose_control_is_hidden_has_no_effect(opened, monkeypatch, page, query):
    base = encoder_of(tokviz.train("ab ab", "byte"))
    monkeypatch.setattr("tokviz.ui.state.sources.from_hub", lambda name: base)
    app = opened(page, query)
    before, scene = screen_of(app), state_of(app).scene
    shown = {getattr(each, "key", None) for each in app._tree} | CONTROLLED_OTHERWISE
    if "sides" in shown:  # one menu for both
        shown |= {"rows", "also", "compared_size"}  # the slider is the document's own
    if "compared_size" in shown:  # the slider starts at the usual number of merges, and shows it
        shown.add("merges")
    hidden = {name: another(hint, scene.get(name)) for name, hint in TYPES.items() if name not in shown}
    assert len(hidden) > 50
    state_of(app).scene = scene.having(hidden)
    assert screen_of(app.run()) == before
    if scene.extended:
        assert "added" not in state_of(app).results


@every_screen
def test_the_address_gives_the_same_screen_in_the_same_language(opened, page, query):
    use_every_control(app := opened(page, f"{query}&lang=ko&word=1"))
    address = state_of(app).address
    reloaded = opened(page, address.partition("?")[2])
    assert (screen_of(reloaded), state_of(reloaded).address) == (screen_of(app), address)
    assert re.search("</h1> <b>[^<]*[가-힣]", text_of(reloaded))


def parts_in(html):
    return set(re.findall(r'data-part="([\w-]+)"', html))


@every_screen
def test_the_site_has_the_parts_that_the_app_has(opened, page, query):
    app, scene = opened(page, query), scene_at(f"/{page}?{query}")
    keys = " ".join(each.proto.id for each in app._tree if each.type in ("flex_container", "container"))
    in_the_app = parts_in("".join(screen_of(app)[0])) | set(re.findall(r"-part-([\w-]+)", keys))
    data = site_data(scene, site_blocks(scene, may_stand_in=False))
    on_the_site = parts_in("".join(texts_in(data)))
    on_the_site |= {each["part"] for each in data if isinstance(each, dict) and "charts" in each}
    assert in_the_app <= on_the_site
    assert in_the_app <= set(PAGES[page].parts)


@every_screen
@pytest.mark.slow
def test_in_a_shared_app_no_page_trains_outside_the_limits(opened, monkeypatch, page, query):
    monkeypatch.setenv(door.ADDRESS, "http://127.0.0.1:8501")
    for name in TRAINED_HERE:  # these are the same for everyone, and are made once
        trained_here(name)
    threads, spell = [], recording.spell

    def watched(words, settings):
        if len(words) > 20:  # an exercise has a few
            threads.append(threading.current_thread().name)
        return spell(words, settings)

    monkeypatch.setattr(recording, "spell", watched)
    counts = "\n".join(f"{page}{len(query)}x{number} 2" for number in range(30))
    own = urlencode({"source": "counts", "counts": counts, "mixed_with": "fr"})
    assert not opened(page, f"{query}&{own}").exception
    assert [name for name in threads if "ScriptRunner" in name] == []
    app = opened(page, f"{query}&kind=custom&custom.unused=99999&unigram_size=50001")
    if set(state_of(app).scene.needs) & set(FROM_THE_CORPUS) - {TEXT}:
        assert "50,000 merges or entries" in text_of(app)
