import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.tokens.faces import face_of

BYTES, WORDPIECE, CHAR = Notation(byte_level=True), Notation(prefix="##"), Notation(suffix="</w>")


@pytest.mark.parametrize(
    ("token", "notation", "parts"),
    [
        ("ìķĪ", BYTES, [("text", "안")]),
        ("Ġìķ", BYTES, [("space", "␣"), ("byte", "EC 95")]),
        ("Īëħ", BYTES, [("byte", "88"), ("byte", "EB 85")]),
        ("Ċĉ", BYTES, [("space", "↵"), ("space", "⇥")]),
        ("##ing", WORDPIECE, [("mark", "##"), ("text", "ing")]),
        ("##", WORDPIECE, [("text", "##")]),
        ("low</w>", CHAR, [("text", "low"), ("mark", "</w>")]),
        ("\u1112\u1161\u11ab", WORDPIECE, [("text", "한")]),
        ("##\u11ab\u1100", WORDPIECE, [("mark", "##"), ("final", "ㄴ"), ("text", "ㄱ")]),
        ("a\u200b\xa0", Notation(), [("text", "a"), ("space", "U+200B"), ("space", "U+00A0")]),
        ("\u0301", Notation(), [("text", "◌\u0301")]),
        ("a" * 10 + "b" * 5000 + "c" * 10, Notation(), [("text", "a" * 10 + "…" + "c" * 10)]),
    ],
    ids=range(12),
)
def test_how_a_token_reads(token, notation, parts):
    assert face_of(token, notation).parts == parts


@given(st.lists(st.sampled_from(list(BYTE_OF_SYMBOL)), min_size=1, max_size=6).map("".join))
def test_any_bytes_are_visible_without_a_replacement_character(token):
    text = face_of(token, BYTES).text
    assert text.isprintable()
    assert text.strip()
    assert "\ufffd" not in text


def test_a_word_has_one_colour_in_every_kind():
    spellings = [("Ġthe", BYTES), ("##the", WORDPIECE), ("the</w>", CHAR), ("▁the", Notation())]
    assert len({face_of(*spelling).hue for spelling in spellings} - {None}) == 1
