"""The views, read in another language than the one in which their results were made."""

import re
from collections import Counter

import pytest

import tokviz
from tests.wording.pseudo import source_messages
from tokviz.views.assets import FILES
from tokviz.views.player.packing import packed_run
from tokviz.views.player.widget import Player, static_html
from tokviz.views.reports.budget import budget_html
from tokviz.views.reports.vocabulary_table import vocabulary_table
from tokviz.wording import speaking

CALL = re.compile(r"(?<!function )\b(?:_|ngettext)\(\s*(?:\"([^\"]*)\")?")


@pytest.fixture
def run():
    return tokviz.train({"low": 5, "lower": 2}, "plain", first_merges=[("e", "r")]).with_tokens(["new"])


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".js")])
def test_babel_finds_every_message_of_a_script(name):
    found = [
        english if isinstance(english, str) else english[0]
        for file, english in source_messages()
        if file.endswith(f"/{name}")
    ]
    assert Counter(found) == Counter(CALL.findall(FILES[name].read_text("utf-8")))


def test_only_the_words_of_a_packed_run_depend_on_the_language(run, other_language):
    with speaking(other_language):
        theirs = packed_run(run)
        assert Player(run)._shown["catalogue"]["forms"]["Predict"] == ["⟦Predict⟧"]
        assert "⟦What-if: you chose merges 1 (e + r)⟧" in static_html(run)
    ours = packed_run(run)
    assert [ours[key] == theirs[key] for key in ("id", "family", "packed")] == [True] * 3
    assert (ours["scoreName"], theirs["scoreName"]) == ("frequency", "⟦frequency⟧")
    assert ours["whatIf"] == "What-if: you chose merge 1 (e + r)"


def test_the_same_merges_with_another_ending_are_another_run_of_the_family():
    a, b = (
        packed_run(tokviz.train({"low": 5}, "plain", **size)) for size in ({"merges": 1}, {"vocab_size": 4})
    )
    assert (a["packed"], a["family"]) == (b["packed"], b["family"])
    assert a["id"] != b["id"]


def test_figures_keep_their_keys_and_translate_their_words(run, other_language):
    with speaking(other_language):
        theirs = tokviz.figures(run)
    ours = tokviz.figures(run)
    assert list(ours) == list(theirs)
    for figures, title, axis in (ours, "Winning count", "Merges"), (theirs, "⟦Winning ⟦count⟧⟧", "⟦Merges⟧"):
        layout = figures["Winning count"].layout
        assert (layout.title.text, layout.xaxis.title.text) == (title, axis)


def test_the_vocabulary_is_described_in_each_readers_language(run, other_language):
    assert {"alphabet", "added token"} < set(vocabulary_table(run)["made_from"])
    with speaking(other_language):
        assert {"⟦alphabet⟧", "⟦added token⟧"} < set(vocabulary_table(run)["made_from"])
        assert "⟦5 alphabet⟧" in budget_html(run)
