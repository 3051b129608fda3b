from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokviz.scenes.address import TYPES, address_of, is_private, scene_at
from tokviz.scenes.changes import changed, remembering
from tokviz.scenes.scene import Scene, textbook_scene
from tokviz.screens.common import OURS, WORDS
from tokviz.screens.pages import PAGES
from tokviz.screens.setup import built_in
from tokviz.screens.textbooks import TEXTBOOKS
from tokviz.training.merging.settings import settings_for


def values_of(hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return values_of(arguments[0])
    if origin is tuple and arguments[-1] is ...:
        return st.lists(values_of(arguments[0]), max_size=3, unique=True).map(tuple)
    if origin is tuple:
        return st.tuples(*map(values_of, arguments))
    if origin is Annotated:
        return st.sampled_from(arguments[1] if isinstance(arguments[1], range) else list(arguments[1]))
    if origin is Literal:
        return st.sampled_from(arguments)
    return (
        st.booleans()
        if hint is bool
        else st.text() | st.sampled_from(["null", "true", "7", "[]", "a&b=#c+%20"])
    )


entries = st.sampled_from(sorted(TYPES.keys() - {"lang"})).flatmap(
    lambda name: st.tuples(st.just(name), values_of(TYPES[name]))
)
scenes = st.builds(
    lambda page, values: Scene(page).having(dict(values)), st.sampled_from(list(PAGES)), st.lists(entries)
)


@given(scenes)
def test_an_address_holds_all_that_its_scene_shows(scene):
    opened = scene_at(address_of(scene))
    assert opened == scene.having({name: Scene().get(name) for name in scene.hidden})
    assert remembering(opened, scene) == scene


@given(st.dictionaries(st.sampled_from(sorted(TYPES)), st.text('[]",-.019aeflnrstu', max_size=8)))
def test_any_address_gives_a_scene_that_has_an_address(query):
    scene = scene_at("/compare?" + "&".join(map("=".join, query.items())))
    assert address_of(scene_at(address_of(scene))) == address_of(scene)


def test_an_address_names_settings_as_train_does():
    scene = scene_at(
        "/compare?sample=korean&kind=wordpiece&stop_at=vocab_size&vocab_size=900&ties=first&wordpiece.lowercase=false"
        "&limit_alphabet=500&sentence=007&step=42&spelled=true&explained=GPT-2"
        "&also=%5B%22~ours%22%2C+%22~words%22%2C+%22T5%22%5D"
    )
    assert built_in(scene).settings == settings_for(
        "wordpiece", vocab_size=900, ties="first", lowercase=False, strip_accents=False, limit_alphabet=500
    )
    assert (scene.page, scene.sentence, scene.step, scene.spelled) == ("compare", "007", 42, True)
    assert (scene.get("explained"), scene.get("also")) == ("GPT-2", (OURS, WORDS, "T5"))


def test_an_address_without_a_sample_opens_the_default_one():
    assert scene_at("/?step=3").sample == "english-tiny"
    assert (scene_at("/"), scene_at("/?lang=en")) == (Scene(), Scene(lang="en"))


@pytest.mark.parametrize("example", list(map(textbook_scene, TEXTBOOKS)))
def test_every_textbook_has_an_address(example):
    assert (scene_at(address_of(example)), is_private(example)) == (example, False)


def test_a_what_if_lapses_with_any_setting_but_the_size_and_does_not_return():
    forked = Scene(what_if=((4, 1),))
    assert changed(forked, {"merges": 9}).what_if == ((4, 1),)
    assert changed(changed(forked, {"score": "gain"}), {"score": "frequency"}) == Scene()


def test_wordpiece_leaves_a_chosen_score_alone():
    assert changed(changed(Scene(score="gain"), {"kind": "wordpiece"}), {"kind": "byte"}).score == "gain"


def test_another_corpus_takes_an_examples_settings_away_but_not_the_users():
    book = textbook_scene("sennrich")
    varied = changed(changed(book, {"counts": "ab 2"}, book), {"merges": 3}, book)
    assert (varied.ties, varied.example) == ("first", "sennrich")
    assert changed(varied, {"source": "sample"}, book) == Scene(counts="ab 2", merges=3)


def test_pretrain_shows_its_example_without_changing_the_scene():
    assert Scene("pretrain").in_force.sample == "python-docs"
    assert changed(Scene("pretrain"), {"bert.layers": 1}).sample == "english-tiny"
    assert changed(Scene("pretrain"), {"vocab_size": 500}).sample == "python-docs"
    assert Scene("pretrain", kind="byte").in_force.sample == "english-tiny"


def test_a_homeworks_seed_is_private_on_its_page_and_absent_from_the_others():
    assert is_private(Scene("exercises").having({"sheet_seed": 7}))
    assert address_of(Scene("scores").having({"sheet_seed": 7})) == "/scores?sample=english-tiny"
