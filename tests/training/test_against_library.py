"""With the frequency score, tokviz learns what Hugging Face `tokenizers` learns."""

import json
import random
import sys
import unicodedata
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, implementations, models, normalizers, trainers

import tokviz
from tests.strategies import corpora, options_of, texts, trainings
from tokviz.training.chunks import chunks_for, count_words, cuts_for
from tokviz.training.merging.settings import settings_for
from tokviz.training.pipeline.kinds import LIBRARY_KINDS
from tokviz.training.shortcuts import normalizing

CLASSES = {
    "wordpiece": implementations.BertWordPieceTokenizer,
    "sentencepiece": implementations.SentencePieceBPETokenizer,
    "byte": implementations.ByteLevelBPETokenizer,
    "char": implementations.CharBPETokenizer,
}


def library_model(run, corpus, options, vocab_size):
    """The library's result. Its ids for marked symbols are random, unless they are pinned as special tokens."""
    kind, limited = run.settings.kind, run.settings.limit_alphabet is not None
    reference = CLASSES[kind](**options)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer, tokenizer.pre_tokenizer = reference.normalizer, reference.pre_tokenizer
    extra = {"limit_alphabet": 0} if limited else {}
    if kind == "wordpiece":
        extra["continuing_subword_prefix"] = options.get("wordpieces_prefix", "##")
    if kind == "char":
        extra["end_of_word_suffix"] = options.get("suffix", "</w>")
    trainer = trainers.BpeTrainer(
        vocab_size=vocab_size,
        min_frequency=run.settings.min_frequency,
        special_tokens=list(run.tokens[: run.base_size]),
        show_progress=False,
        max_token_length=run.settings.max_token_length,
        **extra,
    )
    tokenizer.train_from_iterator(corpus, trainer)
    model = json.loads(tokenizer.to_str())["model"]
    return model["vocab"], [tuple(merge) for merge in model["merges"]]


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
@given(corpus=corpora, data=st.data(), min_frequency=st.integers(0, 3), limit=st.none() | st.integers(1, 12))
def test_merges_and_ids_on_awkward_text(kind, corpus, data, min_frequency, limit):
    options = data.draw(options_of(kind))
    size = data.draw(st.integers(0, 90)) + (256 if kind == "byte" else 0)
    run = tokviz.train(
        corpus, kind, vocab_size=size, min_frequency=min_frequency, limit_alphabet=limit, **options
    )
    assert (run.vocab, run.merges) == library_model(run, corpus, options, size)


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
@given(corpus=corpora, longest=st.integers(0, 7))
def test_max_token_length_on_awkward_text(kind, corpus, longest):
    run = tokviz.train(corpus, kind, vocab_size=330, min_frequency=1, max_token_length=longest)
    assert (run.vocab, run.merges) == library_model(run, corpus, {}, 330)


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
@pytest.mark.parametrize(("sample", "longest"), [("english", 4), ("korean", 7)])
def test_max_token_length_on_a_sample(kind, sample, longest):
    run = tokviz.train(texts := tokviz.sample(sample).texts, kind, vocab_size=4000, max_token_length=longest)
    assert (run.vocab, run.merges) == library_model(run, texts, {}, 4000)


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
@pytest.mark.parametrize(
    "name",
    ["alice.txt", "tiny_shakespeare.txt", "ko_constitution.txt", "ko_short_stories.txt", "udhr_parallel.tsv"],
)
@pytest.mark.slow
def test_merges_and_ids_on_real_text(data, kind, name):
    lines = (data / "texts" / name).read_text("utf-8").split("\n")
    run = tokviz.train(lines, kind, merges=2000)
    assert len(run.merges) > 1000
    assert (run.vocab, run.merges) == library_model(run, lines, {}, len(run.vocab))


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
@given(corpus=corpora, data=st.data(), text=texts)
def test_base_vocabulary_and_pipeline_are_those_of_the_library_class(kind, corpus, data, text):
    """Nothing is pinned here, so marked symbols agree as a set and tokens agree by name."""
    options = data.draw(options_of(kind))
    reference = CLASSES[kind](**options)
    markers = {name: options[name] for name in ("wordpieces_prefix", "suffix") if name in options}
    reference.train_from_iterator(corpus, vocab_size=0, show_progress=False, **markers)
    run = tokviz.train(corpus, kind, merges=0, **options)

    assert run.vocab.keys() == reference.get_vocab().keys()
    assert all(reference.token_to_id(token) == index for token, index in run.vocab.items() if len(token) == 1)
    ours, theirs = run.tokenizer().encode(text, add_special_tokens=False), reference.encode(text)
    assert (ours.tokens, ours.offsets) == (theirs.tokens, theirs.offsets)
    if ours.ids:
        assert run.tokenizer().decode(ours.ids, False) == reference.decode(theirs.ids, False)


def words_of_whole_texts(run, corpus):
    tokenizer = run.pipeline.untrained()
    normalize = tokenizer.normalizer.normalize_str if tokenizer.normalizer else str
    return Counter(
        word for text in corpus for word, _ in tokenizer.pre_tokenizer.pre_tokenize_str(normalize(text))
    )


@given(trainings(), st.sampled_from([0, 5, 1000]))
def test_counting_chunks_finds_the_words_of_whole_texts_in_order(training, batch):
    corpus, arguments = training
    with patch("tokviz.training.counted.BATCH", batch):
        run = tokviz.train(corpus, merges=0, **arguments)
    assert list(run.words.items()) == list(words_of_whole_texts(run, corpus).items())


@pytest.mark.parametrize("form", ["nfc", "nfd", "nfkc", "nfkd"])
@pytest.mark.slow
def test_no_character_normalizes_to_something_that_ends_in_whitespace(form):
    """Otherwise a run of whitespace could reach across the end of a chunk."""
    normalizer = tokviz.train("a", "byte", unicode_normalizer=form).pipeline.untrained().normalizer
    codes = (code for code in range(1, sys.maxunicode + 1) if not 0xD800 <= code <= 0xDFFF)
    visible = "\0".join(chr(code) for code in codes if not chr(code).isspace())
    assert not [result for result in normalizer.normalize_str(visible).split("\0") if result[-1].isspace()]


@pytest.mark.parametrize("kind", LIBRARY_KINDS)
def test_the_shortcuts_cut_characters_from_all_of_unicode_as_the_library_does(kind):
    dice = random.Random(0)
    codes = [
        *range(0x3400),
        *dice.sample(range(0x3400, 0xD800), 3000),
        *dice.sample(range(0xE000, 0x20000), 9000),
    ]
    pieces = [*map(chr, codes), *["a", "1", " ", "  ", "'s", "."] * 3000]
    dice.shuffle(pieces)
    corpus = ["".join(pieces[at : at + 9]) for at in range(0, len(pieces), 9)]
    run = tokviz.train(corpus, kind, merges=0)
    assert list(run.words.items()) == list(words_of_whole_texts(run, corpus).items())


@given(corpus=corpora)
def test_the_kinds_can_share_their_chunks(corpus):
    corpus, kinds = tokviz.Corpus(corpus), [settings_for(kind) for kind in LIBRARY_KINDS]
    chunks = chunks_for(corpus, kinds[0])
    assert len(set(map(cuts_for, kinds))) == 1
    for pipeline in [each.pipeline for each in kinds] * 2:
        assert list(chunks.words(pipeline).items()) == list(count_words(corpus, pipeline).items())
        assert chunks.words(pipeline) is chunks.words(pipeline)


def test_a_corpus_is_counted_as_it_is_now():
    corpus = tokviz.Corpus(["a"])
    assert tokviz.train(corpus, "plain").words == {"a": 1}
    corpus.texts.append("b")
    assert tokviz.train(corpus, "plain").words == {"a": 1, "b": 1}


@given(trainings())
def test_a_special_token_with_a_space_is_noticed_and_changes_no_word(training):
    corpus, arguments = training
    corpus, arguments = [*corpus, "the end of text"], arguments | {"special_tokens": ["end of"]}
    run = tokviz.train(corpus, merges=0, **arguments)
    assert list(run.words.items()) == list(words_of_whole_texts(run, corpus).items())
    assert ("split_special", True) in [note.remedy for note in run.surprises]


@pytest.mark.parametrize("strip_accents", [False, True])
@pytest.mark.slow
def test_berts_normalizer_one_character_at_a_time(strip_accents):
    normalizer, dice = normalizers.BertNormalizer(strip_accents=strip_accents), random.Random(0)
    characters = [*map(chr, range(0xD800)), *map(chr, range(0xE000, 0x20000))]
    marks = list(filter(unicodedata.combining, characters))
    dice.shuffle(characters)
    texts = ["".join(characters[at : at + 20]) for at in range(0, len(characters), 20)]
    texts += ["ΟΔΟΣ Σ", "a\U0001d16d\U0001d165", *("a" + "".join(dice.sample(marks, 3)) for _ in range(2000))]
    normalized = normalizing(normalizer)
    assert list(map(normalized, texts)) == list(map(normalizer.normalize_str, texts))
