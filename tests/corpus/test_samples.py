import pytest

import tokviz
from tokviz.corpus.samples import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_trains(name):
    assert len(tokviz.train(tokviz.sample(name).texts[:10], "byte", merges=10).merges) == 10


def test_code_learns_line_breaks_and_indentation():
    assert "ĊĠĠĠ" in tokviz.train(tokviz.sample("python-code").texts[:10], "byte", merges=50).vocab


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("english", "Quinn's 25 puzzles (worth $9.99!) arrived on Friday, didn't they?"),
        ("korean", "내일 오후 3시에 친구랑 카페에서 커피를 마시기로 했어요."),
    ],
)
def test_an_everyday_sentence_meets_no_unknown(name, sentence):
    corpus = tokviz.sample(name)
    assert len("".join(corpus.texts).encode()) >= 60_000
    assert [row.unknown_count for row in tokviz.compare(sentence, corpus, merges=0).rows] == [0] * 5
