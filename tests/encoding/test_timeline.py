import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokviz
from tests.strategies import colliding_trainings, strings_of, texts, trainings
from tests.timelines import Timeline

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


@given(
    case=st.tuples(trainings(), texts) | st.tuples(colliding_trainings(), strings_of("aab", "abcd ")),
    score=st.sampled_from(["frequency", "likelihood"]),
    limit=st.none() | st.integers(2, 9),
    # Of two added tokens that normalize alike, the library takes either, by chance.
    added=st.lists(st.sampled_from(["ab", "Ab", "aaa", "c a", "한"]), max_size=2, unique_by=str.lower),
)
def test_timeline_equals_the_tokenizer_of_every_step(case, score, limit, added):
    (corpus, arguments), text = case
    run = tokviz.train(corpus, score=score, min_frequency=1, merges=30, limit_alphabet=limit, **arguments)
    text += corpus[0]
    run = run.with_tokens(added)
    line, changes, before = Timeline(text, run), [], None
    for step in range(len(run.steps) + 1):
        encoding = run.tokenizer(step).encode(text, add_special_tokens=False)
        pieces = [piece for piece in line.at(step) if piece.fate != "dropped"]
        assert [piece.id for piece in pieces] == encoding.ids
        if len(pieces) == len(line.at(step)):  # the library's offsets slip after a dropped character
            assert [piece.start for piece in pieces] == [start for start, _ in encoding.offsets]
        changes += [step] if encoding.tokens != before else []
        before = encoding.tokens
    assert line.steps == changes


@pytest.mark.parametrize("kind", ["wordpiece", "sentencepiece", "byte", "char"])
def test_timeline_on_prose(kind):
    run = tokviz.train(tokviz.sample("korean"), kind, merges=400)
    text = "안녕하세요, 오늘 Wi-Fi 요금은 3,000원입니다 😀"
    line = Timeline(text, run)
    for step in {max(0, step - before) for step in line.steps for before in (0, 1)}:
        assert [piece.id for piece in line.at(step)] == run.tokenizer(step).encode(
            text, add_special_tokens=False
        ).ids


def test_bpe_replays_merges_but_wordpiece_takes_the_longest_match():
    counts = {"xqr": 3, "pq": 2}
    bpe, wordpiece = tokviz.train(counts, "plain"), tokviz.train(counts, "wordpiece")
    assert bpe.merges == [("q", "r"), ("x", "qr"), ("p", "q")]
    assert {"pq", "##r"} <= wordpiece.vocab.keys()
    assert [piece.token for piece in Timeline("pqr", bpe).at(3)] == ["p", "qr"]
    assert [piece.token for piece in Timeline("pqr", wordpiece).at(3)] == ["pq", "##r"]


def test_dropped_characters_stay_in_their_places():
    pieces = Timeline("the cat", tokviz.train(LOW, "plain")).at(0)
    assert [(piece.token, piece.start, piece.fate) for piece in pieces] == [
        ("t", 0, "token"),
        ("h", 1, "dropped"),
        ("e", 2, "token"),
        ("c", 4, "dropped"),
        ("a", 5, "dropped"),
        ("t", 6, "token"),
    ]


def test_composed_jamo_are_not_mistaken_for_dropped_ones():
    pieces = Timeline("\u1112\u1161\u11ab", tokviz.train("한", "sentencepiece")).at(0)
    assert [(piece.token, piece.start, piece.end) for piece in pieces] == [("▁", 0, 3), ("한", 0, 3)]


def test_the_unknown_token_merges_if_the_corpus_had_it_written_out():
    run = tokviz.train(["a<unk> b<unk> c<unk> <unk> <unk>"], "sentencepiece")
    assert run.tokenizer().encode("a 차").tokens == ["▁", "a", "▁<unk>"]
    line = Timeline("a 차", run)
    for step in range(len(run.steps) + 1):
        assert [piece.id for piece in line.at(step)] == run.tokenizer(step).encode("a 차").ids
