"""Each example shows what it claims."""

import re

import pytest

from tokviz.classroom.lessons import LESSONS

NUMBER = r"([\d,]*\.?\d+)"
CLAIMS = {
    "ties": (
        r"learn (.*); first seen learns (.*); sorting last learns (.*?)\.",
        lambda *learned: len(set(learned)) == 3,
    ),
    "walls": (r"the words (.*), and", lambda words: words == "it ' s"),
    "bytes_merge": (
        r"writes (.*), the three .* merge (\d)",
        lambda raw, step: (raw, step) == ("EC 95 88", "2"),
    ),
    "markers": (
        r"spell low as (.*)\. Change.* seen (.*) times",
        lambda cuts, counts: (cuts, counts) == ("l ##o ##w, ▁ l o w, Ġ l o w, l o w</w>", "9"),
    ),
    "three_scores": (
        r"learns (\w+) first.* learns (\w+)\..* third, (\w+)",
        lambda *tokens: len(set(tokens)) == 3,
    ),
    "budget": (r"gives (\d+) here.* gives (\d+)", lambda words, raw: int(words) > 30 and raw == "256"),
    "parts_stay": (r"defines (\d+).* only (\d+)", lambda defined, used: int(defined) > 2 * int(used)),
    "flattening": (
        rf"save {NUMBER} tokens.* only {NUMBER}",
        lambda early, late: float(early) > 5 * float(late),
    ),
    "unknowns": (r"\((\d) letters.* loses (\d).* lose (\d)", lambda *lost: lost == ("5", "1", "0")),
    "morphemes": (r"word as (.*), and as (.*) when", lambda one, other: one != other),
    "many_ids": (r"(\[.*\]) at .* (\[.*\]) after .* (\[.*\])", lambda *ids: len(set(ids)) == 3),
    "rank_order": (r"becomes (.*?)\.", lambda cut: cut == "a bc"),
    "round_trip": (
        r"as (.*): case.* (U\S+) into (U\S+)\.",
        lambda back, old, new: back == "cafe [UNK] don ' t" and old != new,
    ),
    "decomposed": (r"takes (\d+) .* takes (\d+)", lambda whole, apart: int(apart) > 3 * int(whole)),
    "specials": (
        r"(\S+) and (\S+) have ids (\d) and (\d)",
        lambda *facts: facts == ("[CLS]", "[SEP]", "2", "3"),
    ),
    "premium": (
        rf"costs {NUMBER} times.* and {NUMBER} times",
        lambda english, korean: float(english) > 3 > 1 > float(korean),
    ),
    "cheap_unknowns": (
        rf"at {NUMBER} times.* (\d+)%",
        lambda premium, unknown: float(premium) < 0.3 and int(unknown) > 50,
    ),
}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.observe.__name__)
def test_lesson(lesson):
    pattern, holds = CLAIMS[lesson.observe.__name__]
    observation = lesson.observe(lesson).replace("`", "")
    assert holds(*re.search(pattern, observation).groups()), observation
