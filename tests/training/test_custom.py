"""Training with the pipeline of a user's own tokenizer."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

import tokviz
from tests.strategies import corpora

SPLITS = [
    None,
    pre_tokenizers.Whitespace(),
    pre_tokenizers.Metaspace(split=False),
    pre_tokenizers.Digits(True),
]


@given(
    corpora,
    st.sampled_from(SPLITS),
    st.sampled_from([None, normalizers.Strip(), normalizers.Replace("a b", "c")]),
)
def test_any_pipeline_learns_what_the_library_does(corpus, pre_tokenizer, normalizer):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
    before = tokenizer.to_str()
    run = tokviz.train(corpus, tokenizer, vocab_size=60)
    assert tokenizer.to_str() == before
    tokenizer.train_from_iterator(
        corpus, trainers.BpeTrainer(vocab_size=60, min_frequency=2, show_progress=False)
    )
    assert json.loads(run.tokenizer().to_str()) == json.loads(tokenizer.to_str())


def test_the_template_gets_new_ids_and_no_stale_cache_answers():
    tokenizer = Tokenizer(models.WordPiece({"?": 0, "low": 1, "<end>": 2, "<pad>": 3}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("$A <end>", special_tokens=[("<end>", 2)])
    tokenizer.enable_padding(length=5, pad_token="<pad>", pad_id=3)
    assert tokenizer.encode("low").ids == [1, 2, 3, 3, 3]
    encoding = tokviz.train("low low", tokenizer, merges=1).tokenizer().encode("low x")
    assert encoding.tokens == ["lo", "##w", "?", "<end>"]  # its padding is not inherited
    assert encoding.ids[2:] == [0, 1]
    with pytest.raises(tokviz.TokvizError, match="uses '<end>'"):
        tokviz.train("low", tokenizer, special_tokens=["?"])


def test_retraining_roberta(from_hub):
    run = tokviz.train(tokviz.sample("english"), from_hub("FacebookAI/roberta-base"), merges=100)
    encoding = run.tokenizer().encode("the <mask> 차")
    assert encoding.tokens[:1] + encoding.tokens[-1:] == ["<s>", "</s>"]
    assert encoding.ids == [run.vocab[token.strip()] for token in encoding.tokens]
    assert tokviz.compare("the <mask> 차", {"mine": run})["mine"].ids == encoding.ids[1:-1]


def test_a_model_that_does_not_merge_is_refused():
    with pytest.raises(tokviz.TokvizError, match="Unigram model is not trained by merging"):
        tokviz.train("low", Tokenizer(models.Unigram()))
