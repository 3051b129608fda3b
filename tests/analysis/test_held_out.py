import pytest
from hypothesis import given

import tokviz
from tests.strategies import LETTERS, SPACES, colliding_trainings, corpora, strings_of, trainings
from tokviz.analysis.held_out import curve, split
from tokviz.analysis.token_counts import token_counts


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
    *_, tokens_per_word, unknown_rate = curve.__wrapped__(run, training, rest, len(run.vocab), None)[-1][:5]
    tokenizer = run.tokenizer()
    ids = [id_ for each in tokenizer.encode_batch(rest.texts, add_special_tokens=False) for id_ in each.ids]
    assert tokens_per_word == len(ids) / len(" ".join(rest.texts).split())
    unknown = run.vocab.get("[UNK]", run.vocab.get("<unk>"))
    assert unknown_rate == ids.count(unknown) / len(ids)


@given(trainings() | colliding_trainings(), corpora)
def test_every_point_equals_encoding_with_that_steps_tokenizer(training, texts):
    corpus, arguments = training
    run = tokviz.train(corpus, merges=12, min_frequency=1, **arguments)
    unknown, steps = run.vocab.get(run.pipeline.spec["model"]["unk_token"]), range(len(run.steps) + 1)
    counts = token_counts(run, corpus, texts, list(steps))
    for step in steps:
        for part, counted in zip((corpus, texts), counts[step], strict=True):
            encodings = run.tokenizer(step).encode_batch(part, add_special_tokens=False)
            ids = [id_ for each in encodings for id_ in each.ids]
            assert counted == (len(ids), ids.count(unknown))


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


@pytest.mark.parametrize(
    "arguments",
    [
        {"kind": "sentencepiece", "limit_alphabet": 40, "vocab_size": 130},
        {"kind": "wordpiece", "score": "likelihood", "lowercase": False, "merges": 77},
        {"kind": "byte", "pattern": "gpt4", "ties": "greatest", "min_frequency": 3, "merges": 90},
        {"kind": "byte", "score": "gain", "merges": 15},
    ],
)
def test_each_point_of_ones_own_curve_is_a_training_with_those_settings(arguments):
    corpus = tokviz.Corpus(tokviz.sample("english").texts[:60])
    frame = tokviz.held_out(corpus, like={"mine": tokviz.train(corpus, **arguments)}, merges=200)
    (training, rest), mine = split(corpus), frame[(frame["kind"] == "mine") & (frame["split"] == "held-out")]
    assert frame.attrs["sizes"]["mine"] == len(tokviz.train(training, **arguments).vocab)
    assert frame.attrs["sizes"]["mine"] in mine["vocab_size"].tolist()
    for point in mine.itertuples():
        run = tokviz.train(training, **arguments | {"merges": point.merges, "vocab_size": None})
        encodings = run.tokenizer().encode_batch(rest.texts, add_special_tokens=False)
        tokens = [token for each in encodings for token in each.tokens]
        assert (point.vocab_size, point.tokens_per_word) == (
            len(run.vocab),
            len(tokens) / len(" ".join(rest.texts).split()),
        )
        assert point.unknown_rate == (tokens.count("[UNK]") + tokens.count("<unk>")) / len(tokens)
        reading = tokviz.language_model(run, training).read(rest)
        assert point.bits_per_byte == pytest.approx(reading.bits_per_byte, nan_ok=True)
        assert reading.notes == ([point.note] if point.note else [])
