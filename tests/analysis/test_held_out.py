import pytest
from hypothesis import given

import tokviz
from tests.strategies import LETTERS, SPACES, strings_of
from tokviz.analysis.held_out import split


def test_no_text_is_on_both_sides():
    training, rest = split(tokviz.Corpus([f"text {n % 50}{' ' * (n % 3)}" for n in range(500)]))
    assert (len(training.texts), len(rest.texts)) == (45, 5)
    assert {text.strip() for text in training.texts}.isdisjoint(text.strip() for text in rest.texts)
    with pytest.raises(tokviz.TokvizError, match="two different texts"):
        tokviz.held_out(["same", "same"])


def test_curves_equal_a_direct_count_and_held_out_text_costs_more():
    corpus = tokviz.Corpus(tokviz.sample("korean").texts[:120])
    frame, (training, rest) = tokviz.held_out(corpus, merges=300), split(corpus)
    assert frame.groupby("kind")["vocab_size"].min()["byte"] == 256
    last = frame[frame["merges"] == 300].set_index(["kind", "split"])
    for kind in ("wordpiece", "sentencepiece", "byte", "char"):
        tokenizer = tokviz.train(training, kind, merges=300).tokenizer()
        tokens = [
            token for text in rest.texts for token in tokenizer.encode(text, add_special_tokens=False).tokens
        ]
        row = last.loc[kind, "held-out"]
        assert row["tokens_per_word"] == len(tokens) / len(" ".join(rest.texts).split())
        assert row["unknown_rate"] == (tokens.count("[UNK]") + tokens.count("<unk>")) / len(tokens)
        assert row["tokens_per_word"] > last.loc[kind, "training"]["tokens_per_word"]


@pytest.mark.parametrize("kind", ["sentencepiece", "byte", "char", "plain"])
@given(text=strings_of(LETTERS, LETTERS, SPACES, most=30))
def test_growth_equals_a_recount_with_each_steps_tokenizer(kind, text):
    run = tokviz.train([text, "ab"], kind, min_frequency=1, merges=15)
    for row in run.growth().itertuples():
        ids = [
            each for encoding in run.tokenizer(row.step).encode_batch([text, "ab"]) for each in encoding.ids
        ]
        assert (row.tokens, row.tokens_in_use) == (len(ids), len(set(ids)))
