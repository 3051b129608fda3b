"""Extending a pretrained tokenizer: against a naive continuation, and against what must not change."""

import io
import json
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoTokenizer

import tokviz
from tests.encoding.test_options import llama_like
from tests.strategies import corpora, texts
from tests.timelines import Timeline
from tokviz import TokvizError
from tokviz.training.files.storage import run_bytes
from tokviz.training.merging import reference
from tokviz.training.merging.scores import frequency
from tokviz.training.merging.ties import lowest_ids
from tokviz.training.pipeline.vocabulary import Vocabulary

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ENGLISH, KOREAN = tokviz.sample("english-small"), tokviz.sample("korean")
BYTES = tokviz.train(ENGLISH, "byte", merges=40, pattern="gpt4").tokenizer()
BYTES.add_special_tokens(["<unk>"])  # after the model's own tokens, where a new one could take its id
FALLBACK = tokviz.train(ENGLISH, llama_like(), merges=0).tokenizer()


@given(corpora)
def test_it_equals_a_naive_continuation(corpus):
    words = Counter()
    for part in (part for text in corpus for part in text.split("<unk>")):
        for word, _span in BYTES.pre_tokenizer.pre_tokenize_str(part):
            words[tuple(token.value for token in BYTES.model.tokenize(word))] += 1
    vocabulary = Vocabulary(map(BYTES.id_to_token, range(BYTES.get_vocab_size())))
    steps = islice(reference.train(words, vocabulary, frequency, lowest_ids, 1), 12)
    assert tokviz.extend(BYTES, corpus, merges=12, min_frequency=1).merges == [
        (it[0].left, it[0].right) for it in steps
    ]


@pytest.mark.parametrize("base", [BYTES, FALLBACK], ids=["bytes", "fallback"])
@given(corpus=corpora, text=texts)
def test_old_ids_stay_and_no_text_gets_longer_or_decodes_otherwise(base, corpus, text):
    run, text = tokviz.extend(base, corpus, merges=12, min_frequency=1), text + corpus[0]
    tokenizer = Tokenizer.from_str(run.tokenizer().to_str())
    old, new = base.encode(text).ids, tokenizer.encode(text).ids
    assert base.get_vocab().items() <= tokenizer.get_vocab().items() == run.vocab.items()
    assert (len(new) <= len(old), tokenizer.decode(new, False)) == (True, base.decode(old, False))
    lives = Timeline(text, run)
    for step in (0, len(run.steps) // 2, len(run.steps)):
        assert [piece.id for piece in lives.at(step) if piece.id is not None] == run.tokenizer(step).encode(
            text
        ).ids
    for token, ids in run.old_ids().items():
        assert max(ids) < base.get_vocab_size() <= run.vocab[token]
        assert base.decode(ids, False) == tokenizer.decode([run.vocab[token]], False)
    assert tokviz.load(io.BytesIO(run_bytes(run))).tokenizer().to_str() == run.tokenizer().to_str()


@pytest.mark.slow
@pytest.mark.parametrize("by_name", [True, False])
def test_smollm2_learns_korean_and_keeps_its_chat_template(from_hub, tmp_path, by_name):
    base, messages = from_hub(SMOL), [{"role": "user", "content": "학생들이 공부합니다"}]
    tokviz.extend(SMOL if by_name else base, KOREAN, merges=300).save(tmp_path / "run.json")
    (run := tokviz.load(tmp_path / "run.json")).export(tmp_path)
    loaded = AutoTokenizer.from_pretrained(tmp_path)
    ids = loaded.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert (len(loaded), loaded.eos_token_id, ids) == (49_452, 2, tokviz.chat(messages, run).ids)
    assert len(ids) < len(tokviz.chat(messages, SMOL).ids)
    new = json.loads((tmp_path / "new_tokens.json").read_text("utf-8"))
    assert [each["id"] for each in new] == list(range(49_152, 49_452))
    assert "train it further" in run.notes[-1]
    result = tokviz.evaluate(KOREAN, {"base": base, "added": run.as_added_tokens(), "merged": run})
    assert result["merged"].tokens < result["added"].tokens < result["base"].tokens
    assert result["merged"].tokens == run.growth()["tokens"].iloc[-1]


@pytest.mark.slow
def test_mistral_gets_its_missing_syllables_and_no_token_across_words(makers_file):
    base = tokviz.pretrained(makers_file("mistral"))
    run = tokviz.extend(base, KOREAN, merges=300)
    assert "became tokens" in run.notes[0]
    assert not [token for token in run.tokens[32_000:] if "<0x" in token or "▁" in token[1:]]
    result = tokviz.evaluate(KOREAN, {"base": base, "extended": run})
    assert (result["extended"].round_trip_rate, result["extended"].tokens) == (
        1,
        run.growth()["tokens"].iloc[-1],
    )
    assert all(result["extended"].lengths <= result["base"].lengths)


def test_no_merge_spells_a_fallback_byte():
    tokenizer = tokviz.extend(FALLBACK, ["a<0x41>b", "c<0x41>d"], merges=20).tokenizer()
    assert tokenizer.decode(tokenizer.encode("a<0x41>b").ids) == "a<0x41>b"


@pytest.mark.slow
def test_the_export_keeps_roles_that_the_bases_settings_do_not_name(from_hub, tmp_path):
    tokviz.extend(from_hub("FacebookAI/roberta-base"), KOREAN, merges=3).export(tmp_path)
    loaded = AutoTokenizer.from_pretrained(tmp_path)
    assert (loaded.bos_token_id, loaded.pad_token_id, loaded.mask_token_id, len(loaded)) == (
        0,
        1,
        50264,
        50268,
    )


def test_a_file_of_version_3_opens():
    run = tokviz.load(Path(__file__).with_name("run-version-3.json"))
    assert (run.old_ids(), run.tokenizer().encode("low차").tokens) == (
        {"ì°": [168, 108], "ì°¨": [168, 108, 101]},
        ["low", "ì°¨"],
    )


@pytest.mark.parametrize(
    ("kind", "reason"), [("wordpiece", "no merges to go on from"), ("char", "byte-level")]
)
def test_other_bases_are_refused(kind, reason):
    with pytest.raises(TokvizError, match=reason):
        tokviz.extend(tokviz.train(ENGLISH, kind), KOREAN)


def test_a_trained_tokenizer_as_a_kind_says_what_it_forgets():
    assert "tokviz.extend" in tokviz.train(KOREAN, BYTES, merges=5).notes[-1]
    untrained = Tokenizer(models.BPE())
    untrained.pre_tokenizer = pre_tokenizers.Whitespace()
    assert tokviz.train(KOREAN, untrained, merges=5).notes == []
