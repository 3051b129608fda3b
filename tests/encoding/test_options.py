"""byte_fallback, fuse_unk, ignore_merges and dropout are traced as the library applies them."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

import tokviz
from tests.strategies import corpora, strings_of, texts
from tests.timelines import Timeline
from tokviz.training.files import storage
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.byte_symbols import BYTE_OF_FALLBACK, fallback_tokens
from tokviz.views.reports.explanation import explanation_html

options = st.fixed_dictionaries(
    dict.fromkeys(["byte_fallback", "fuse_unk", "ignore_merges"], st.booleans()),
    optional={"unk_token": st.just("<unk>"), "end_of_word_suffix": st.just("$"), "dropout": st.just(1.0)},
)
words = strings_of("aabc차한é", most=10)
some_bytes = st.sampled_from([[], fallback_tokens("차$c"), list(BYTE_OF_FALLBACK)])


def traced(explanation):
    return [piece.id for piece in explanation.pieces if piece.id is not None]


def llama_like(**options):
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", byte_fallback=True, fuse_unk=True, **options))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    tokenizer.decoder = decoders.Sequence(
        [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)]
    )
    return tokenizer


@given(options, some_bytes, words)
def test_bpe_equals_the_library(options, spare_bytes, word):
    tokens = dict.fromkeys(["<unk>", "a", "b", "a$", "ab", "aa", "aba", "bab", "c차", *spare_bytes])
    vocab = {token: at for at, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.BPE(vocab, [("a", "b"), ("a", "a"), ("ab", "a")], **options))
    explanation = tokviz.explain(word, tokenizer)
    assert traced(explanation) == explanation.ids == tokenizer.encode(word).ids
    assert explanation_html(explanation, interactive=True).count("tv-pick") >= len(explanation.ids)


@given(st.booleans(), some_bytes, words)
def test_unigram_equals_the_library(byte_fallback, spare_bytes, word):
    pieces = [("<unk>", 0.0), ("a", -1.0), ("b", -2.0), ("ab", -2.5), *((byte, 0.0) for byte in spare_bytes)]
    tokenizer = Tokenizer(models.Unigram(pieces, 0, byte_fallback))
    assert traced(tokviz.explain(word, tokenizer)) == tokenizer.encode(word).ids


@given(corpora, options, texts)
def test_such_a_kind_works_in_the_player_at_every_step(corpus, options, text):
    kind = Tokenizer(models.BPE(**options))
    kind.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    run, text = tokviz.train(corpus, kind, merges=8, min_frequency=1), f"{text} {corpus[0]} ab"
    lives = Timeline(text, run)
    for step in range(len(run.steps) + 1):
        ids = run.tokenizer(step).encode(text).ids
        assert [piece.id for piece in lives.at(step) if piece.id is not None] == ids
        assert tokviz.compare(text, {"": run}, merges=step)[""].ids == ids


def test_a_trained_fallback_spells_what_it_never_saw_and_says_why(tmp_path):
    tokviz.train(["low lower"], llama_like(), min_frequency=1).save(tmp_path / "run.json")
    explanation = tokviz.explain("차", tokviz.load(tmp_path / "run.json"))
    assert explanation.tokens == ["▁", "<0xEC>", "<0xB0>", "<0xA8>"]
    assert explanation.pieces[1].reason == "차 is not in the vocabulary, so it became 3 bytes"
    assert explanation.round_trip


def test_a_fallback_run_that_was_saved_without_the_bytes_still_opens():
    content = json.loads(storage.run_bytes(tokviz.train(["low lower"], "plain", min_frequency=1)))
    content["run"]["settings"]["kind"] = "custom"
    content["run"]["settings"]["pipeline"]["model"]["byte_fallback"] = True
    content["sha256"] = storage._checksum(content["run"])
    assert tokviz.load(io.BytesIO(json.dumps(content).encode())).tokenizer().encode("low").tokens == ["low"]


def test_dropout_shows_one_encoding_and_leaves_the_tokenizer_as_it_was():
    tokenizer = Tokenizer(models.BPE({"a": 0, "aa": 1}, [("a", "a")], dropout=0.5))
    explanation = tokviz.explain("a" * 60, tokenizer)
    assert traced(explanation) == explanation.ids == [1] * 30
    assert "Other encodings are possible" in explanation.notes[0]
    assert "Other encodings are possible" in tokviz.compare("aa", {"": tokenizer})._repr_html_()
    assert tokenizer.model.dropout == 0.5


def test_a_text_that_is_one_word_is_traced_in_stretches():
    run = tokviz.train(tokviz.sample("english-small"), llama_like())
    text = " ".join(["the baker walks"] * 12)
    html = explanation_html(explanation := tokviz.explain(text, run), interactive=True)
    assert len(explanation.words) == 1
    assert "not drawn step by step" not in html
    model, word = explanation.encoder.model, explanation.words[0].text
    parts = [part for span in model.stretches(word) for part in model.trace_stretch(word, *span).parts]
    assert (len(model.stretches(word)) >= 5, parts) == (True, model.trace(word).parts)


def test_each_word_names_the_part_of_the_pattern_that_made_it():
    kind = Tokenizer(models.BPE())
    kind.pre_tokenizer = patterns.bytes_split_by(patterns.GPT4)
    rules = tokviz.explain("I'LL pay   12345!\n", tokviz.train("a", kind)).rules
    assert list(rules.values()) == [["'LL"], ["I", "Ġpay"], ["123", "45"], ["!Ċ"], [], ["ĠĠ"], ["Ġ"]]
    assert "|".join(rules) == patterns.GPT4
    kind.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Split(Regex(pattern), "isolated") for pattern in (r"\d{1,3}", r"[a-z]+|\s+(?!\S)|\s")]
    )
    assert list(tokviz.explain("a  1", tokviz.train("a", kind)).rules.values()) == [["1"], ["a"], ["  "], []]


@given(texts, st.booleans())
def test_gpt2s_rules_cover_every_word(text, add_prefix_space):
    explanation = tokviz.explain(text, tokviz.train("a", "byte", add_prefix_space=add_prefix_space))
    made = [word for words in explanation.rules.values() for word in words]
    assert sorted(made) == sorted(word.text for word in explanation.words)


def test_stored_padding_is_a_stage_and_no_kind_inherits_it(hub_file):
    tokenizer = tokviz.pretrained(hub_file("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json"))
    explanation = tokviz.explain("red fox", tokenizer)
    html = explanation_html(explanation)
    assert explanation.ids == tokenizer.encode("red fox").ids
    assert (html.count("[PAD]"), "× 124" in html) == (1, True)
    assert len(tokviz.train("a", tokenizer).tokenizer().encode("a " * 200).ids) == 202


def test_an_added_token_decodes_as_in_the_library():
    run = tokviz.train("covid cafe", "wordpiece").with_tokens(["COVID", "café"])
    explanation, tokenizer = tokviz.explain("COVID café", run), run.tokenizer()
    assert explanation.decoded == tokenizer.decode(explanation.ids) == "covid cafe"
    assert not tokviz.compare("COVID café", {"": run})[""].round_trip


@pytest.mark.parametrize(
    "change",
    [
        lambda it: it.add_tokens(["he c"]),
        lambda it: setattr(it, "normalizer", normalizers.Replace("c", "")),
        lambda it: setattr(it.model, "dropout", 1.0),
        lambda it: setattr(it, "model", models.BPE(it.get_vocab(), [])),
        lambda it: it.train_from_iterator(["cat cat"]),
    ],
)
def test_a_tokenizer_that_has_changed_is_read_again(change):
    tokenizer = tokviz.train(tokviz.sample("english"), "byte").tokenizer()
    before = tokviz.explain("the cat", tokenizer)
    assert tokviz.explain("a", tokenizer).encoder is before.encoder
    change(tokenizer)
    assert traced(tokviz.explain("the cat", tokenizer)) == tokenizer.encode("the cat").ids != before.ids
