from itertools import pairwise
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

import tokviz
from tests.strategies import trainings
from tokviz.views.player import word_sample


@given(trainings(), st.sampled_from([1, 4, 48]))
def test_every_step_has_a_word_that_shows_its_pair(training, long):
    corpus, arguments = training
    run = tokviz.train(corpus, min_frequency=1, merges=20, **arguments)
    with patch.multiple(word_sample, LONG=long, REACH=2, BUDGET=10):
        sample = word_sample.word_sample(run)
    for step in run.steps:
        words = run.state(step.number - 1).words
        holding = [word for word in words if (step.left, step.right) in pairwise(word)]
        assert sample["touched"][step.number - 1] == len(holding)
        excerpts = [excerpt for excerpt in sample["excerpts"] if excerpt["step"] == step.number]
        assert any(step.number in word["joins"] for word in sample["whole"] + excerpts)
        for excerpt in excerpts:
            tokens = tuple(run.tokens[symbol] for symbol in excerpt["symbols"])
            at = excerpt["joins"].index(step.number)
            assert tokens[at - 1 : at + 1] == (step.left, step.right)
            assert any(
                word[start : start + len(tokens)] == tokens
                and (excerpt["cutLeft"], excerpt["cutRight"]) == (start > 0, start + len(tokens) < len(word))
                for word in holding
                for start in range(len(word))
            )


def test_the_sample_of_a_large_corpus_keeps_to_its_budget():
    run = tokviz.train(tokviz.sample("korean"), "byte", merges=300)
    with patch.object(word_sample, "BUDGET", 10_000):
        sample = word_sample.word_sample(run)
    assert sum(len(word["symbols"]) for word in sample["whole"]) <= 10_000 < len(run.spelling.symbols)
