import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokviz
from tests.strategies import LETTERS, SPACES, colliding_trainings, corpora, strings_of, trainings
from tokviz.analysis.held_out import curve, lengthened, size_on_the_way, split
from tokviz.analysis.token_counts import token_counts
from tokviz.encoding.splitting import Splitter
from tokviz.training.recording import record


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


@pytest.mark.parametrize("kind", ["wordpiece", "sentencepiece", "byte", "char", "unigram"])
@given(text=strings_of(LETTERS, SPACES, ["[UNK]", "<unk>", "[CLS]", "☃"], most=30))
def test_counting_each_word_once_equals_encoding_the_text(kind, text):
    training, rest = tokviz.Corpus(["ab abc 한글 ab"]), tokviz.Corpus([f"abc{text}", "ab"])
    run = tokviz.train_unigram(training) if kind == "unigram" else tokviz.train(training, kind, merges=2)
    *_, tokens_per_word, unknown_rate = curve(run, training, rest, len(run.vocab))[-1]
    tokenizer = run.tokenizer()
    ids = [id_ for each in tokenizer.encode_batch(rest.texts, add_special_tokens=False) for id_ in each.ids]
    assert tokens_per_word == len(ids) / len(" ".join(rest.texts).split())
    unknown = run.vocab.get("[UNK]", run.vocab.get("<unk>"))
    assert unknown_rate == ids.count(unknown) / len(ids)


@given(trainings() | colliding_trainings(), corpora)
def test_every_point_equals_encoding_with_that_steps_tokenizer(training, texts):
    corpus, arguments = training
    run, texts = tokviz.train(corpus, merges=12, min_frequency=1, **arguments), [*corpus, *texts]
    words = Splitter(json.loads(run.tokenizer().to_str())).count(texts)
    unknown, steps = run.vocab.get(run.pipeline.spec["model"]["unk_token"]), range(len(run.steps) + 1)
    for step, [counts] in zip(steps, token_counts(run, [words], list(steps)), strict=True):
        encodings = run.tokenizer(step).encode_batch(texts, add_special_tokens=False)
        ids = [id_ for each in encodings for id_ in each.ids]
        assert counts == (len(ids), ids.count(unknown))


@pytest.mark.parametrize("kind", ["sentencepiece", "byte", "char", "plain"])
@given(text=strings_of(LETTERS, LETTERS, SPACES, most=30))
def test_growth_equals_a_recount_with_each_steps_tokenizer(kind, text):
    run = tokviz.train([text, "ab"], kind, min_frequency=1, merges=15)
    for row in run.growth().itertuples():
        ids = [
            each for encoding in run.tokenizer(row.step).encode_batch([text, "ab"]) for each in encoding.ids
        ]
        assert (row.tokens, row.tokens_in_use) == (len(ids), len(set(ids)))


def test_what_was_left_out_of_a_file_is_said(tmp_path):
    (file := tmp_path / "texts.txt").write_text("one two\n\ntwo three\nthree one\n")
    with pytest.warns(UserWarning, match="Left out 1 blank line") as caught:
        tokviz.held_out(file, merges=2)
    assert caught[0].filename == __file__


@given(trainings() | colliding_trainings(), st.sampled_from(["merges", "vocab_size"]), st.integers(0, 300))
def test_a_longer_run_tells_the_size_of_a_shorter_one(training, stop, size):
    corpus, arguments = training
    short = tokviz.train(corpus, min_frequency=1, **arguments, **{stop: size})
    longer = record(tokviz.Corpus(corpus), lengthened(short.settings))
    assert size_on_the_way(longer, short.settings) == len(short.vocab)
