"""Each example shows what it claims."""

import pytest

from tokviz.classroom.lessons import LESSONS

CLAIMS = {
    "ties": lambda **learned: len(set(learned.values())) == 3,
    "walls": lambda times, words: (times, words) == (9, "it ' s"),
    "bytes_merge": lambda bytes, step: (bytes, step) == ("EC 95 88", 2),
    "markers": lambda spellings, times: (
        (spellings, times) == ("`l ##o ##w`, `▁ l o w`, `Ġ l o w`, `l o w</w>`", "9")
    ),
    "three_scores": lambda **tokens: len(set(tokens.values())) == 3,
    "budget": lambda wordpiece, byte: wordpiece > 30 and byte == 256,
    "parts_stay": lambda defined, used: defined > 2 * used,
    "flattening": lambda first, early, rest, late: early > 5 * late and rest > first,
    "unknowns": lambda wordpiece, char, byte: (wordpiece, char, byte) == (5, 1, 0),
    "morphemes": lambda here, there: here != there,
    "many_ids": lambda **ids: len(set(map(tuple, ids.values()))) == 3,
    "rank_order": lambda tokens: tokens == "a bc",
    "round_trip": lambda decoded, typed, normalized: decoded == "cafe [UNK] don ' t" and typed != normalized,
    "decomposed": lambda whole, apart: apart > 3 * whole,
    "specials": lambda **facts: list(facts.values()) == ["[CLS]", "[SEP]", 2, 3],
    "premium": lambda english, korean: english > 3 > 1 > korean,
    "cheap_unknowns": lambda premium, unknown: premium < 0.3 and unknown > 0.5,
}


@pytest.mark.parametrize("name", LESSONS)
def test_lesson(name):
    observation = LESSONS[name].observation
    assert CLAIMS[name](**observation.values), observation
