import json
import math
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models

import tokviz
from tests.strategies import texts, trainings
from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.inputs import model_inputs, tokens_of_ids
from tokviz.encoding.short_list import SHORT_LIST
from tokviz.training.pipeline.assembly import NORMALIZERS, PRE_TOKENIZERS, assemble

GPT2, UNCASED, CASED = (
    SHORT_LIST["GPT-2"].name,
    SHORT_LIST["BERT uncased"].name,
    SHORT_LIST["BERT cased"].name,
)
SMALL = ["BERT cased", "BERT uncased", "BERT multilingual", "GPT-2", "RoBERTa", "T5", "SmolLM2"]
LARGE = pytest.param(SHORT_LIST["XLM-R"].name, marks=pytest.mark.slow)
PROSE = st.sampled_from(tokviz.sample("english").texts + tokviz.sample("korean").texts)


@pytest.fixture(scope="module", params=[*(SHORT_LIST[name].name for name in SMALL), LARGE])
def hub_tokenizer(request, from_hub):
    return from_hub(request.param), encoder_of(from_hub(request.param))


def traced_ids(explanation):
    assert explanation.notes == []
    return [piece.id for piece in explanation.pieces if piece.id is not None]


@given(
    parts=st.lists(
        texts | st.text(max_size=8) | PROSE | st.sampled_from([" <mask>", "</s>", "<|endoftext|>"]),
        max_size=3,
    )
)
def test_tracers_equal_the_library(hub_tokenizer, parts):
    (tokenizer, encoder), text = hub_tokenizer, "".join(parts)
    explanation = tokviz.explain(text, encoder)
    assert traced_ids(explanation) == tokenizer.encode(text, add_special_tokens=False).ids
    assert explanation.ids == tokenizer.encode(text).ids
    assert explanation._repr_html_().count("<section") >= len(explanation.words[:1])


@pytest.mark.slow
def test_a_very_long_word(hub_tokenizer):
    (tokenizer, encoder), word = hub_tokenizer, "".join(random.Random(0).choices("abcde", k=50_000))
    assert traced_ids(tokviz.explain(word, encoder)) == tokenizer.encode(word, add_special_tokens=False).ids


@pytest.mark.parametrize(("name", "stem"), [(GPT2, "gpt-2"), (UNCASED, "bert-bge")])
def test_llama_cpp_cases(data, from_hub, name, stem):
    folder = data / "peers" / "llama_cpp"
    cases = (
        (folder / f"ggml-vocab-{stem}.gguf.inp").read_bytes().decode().split("\n__ggml_vocab_test__\n")[:46]
    )
    expected = (folder / f"ggml-vocab-{stem}.gguf.out").read_text().splitlines()
    for case, ids in zip(cases, expected, strict=True):
        assert traced_ids(tokviz.explain(case, from_hub(name))) == list(map(int, ids.split()))


@given(trainings(), texts)
def test_our_kinds_explain_themselves(training, text):
    run = tokviz.train(training[0], min_frequency=1, **training[1])
    explanation, tokenizer = tokviz.explain(text, run), run.tokenizer()
    assert traced_ids(explanation) == tokenizer.encode(text, add_special_tokens=False).ids
    assert explanation.tokens == tokenizer.encode(text).tokens
    if tokenizer.normalizer and not explanation.added:
        assert explanation.normalized == tokenizer.normalizer.normalize_str(text)
    assert "<script" not in explanation._repr_html_()


@given(
    st.sampled_from(["BPE", "WordPiece"]),
    st.lists(st.sampled_from(list(NORMALIZERS)), max_size=3),
    st.sampled_from(list(PRE_TOKENIZERS)),
    texts,
)
def test_every_assembly_trains_and_is_traced(model, normalizers, pre_tokenizer, text):
    kind = assemble(model, normalizers, pre_tokenizer, ["[UNK]", "[SEP]"], 2, "$A [SEP]", "$A [SEP] $B:1")
    run = tokviz.train([text, "a bb"], kind, min_frequency=1)
    assert list(run.vocab)[:4] == ["[UNK]", "[SEP]", "[UNUSED0]", "[UNUSED1]"]
    explanation = tokviz.explain(text + "a bb", run)
    assert explanation.ids == [*traced_ids(explanation), 1]
    assert tokviz.explain("a bb", run).round_trip


@pytest.mark.parametrize(
    ("single", "message"),
    [("[CLS] $A", "use '\\[CLS\\]'"), ("[UNK]", "must contain \\$A"), ("$A $B", "must contain")],
)
def test_a_wrong_template_is_named(single, message):
    with pytest.raises(tokviz.TokvizError, match=message):
        assemble("BPE", [], "None", ["[UNK]"], single=single)


@given(
    st.dictionaries(st.text("abc", min_size=1, max_size=3), st.integers(-4, -1)), st.text("abcd", max_size=12)
)
def test_unigram_breaks_ties_as_the_library_does(scores, word):
    tokenizer = Tokenizer(
        models.Unigram([("<unk>", 0.0), *((token, float(n)) for token, n in scores.items())], 0, False)
    )
    assert traced_ids(tokviz.explain(word, tokenizer)) == tokenizer.encode(word).ids


def test_the_courses_unigram_example(examples):
    case = examples["course-unigram-hug"]
    tokenizer = Tokenizer(
        models.Unigram([(token, math.log(n / 210)) for token, n in case["settings"]["piece_counts"].items()])
    )
    for best in case["expected"]["best"]:
        explanation = tokviz.explain(best["text"], tokenizer)
        trace = explanation.trace(explanation.words[0])
        assert [part.token for part in trace.parts] == best["library_tokens"]
        assert math.exp(trace.arrivals[-1][0].total) == pytest.approx(best["probability"], abs=1e-6)


def test_stages_of_the_second_tutorial(examples):
    normalizing, splitting = (
        examples["tutorial2-normalizer"]["expected"],
        examples["tutorial2-whitespace"]["expected"],
    )
    run = tokviz.train("a", assemble("WordPiece", ["BERT"], "Whitespace", ["[UNK]"]))
    assert tokviz.explain(normalizing["text"], run).normalized == normalizing["normalized"]
    words = tokviz.explain(splitting["text"], tokviz.train("a", assemble("BPE", [], "Whitespace", []))).words
    assert [[word.text, [word.start, word.end]] for word in words] == splitting["pieces"]


def test_the_klue_tutorial_decodes_to_its_text_only_after_nfc(data, examples):
    text = examples["tutorial2-klue-wordpiece"]["expected"]["text"]
    kind = assemble("WordPiece", ["BERT"], "Whitespace", ["[UNK]"], unused=100)
    run = tokviz.train(
        data / "bench" / "ko" / "ynat_dev_titles.txt", kind, vocab_size=24_000, min_frequency=1
    )
    decoded = tokviz.explain(text, run).decoded
    assert len(run.vocab) == 24_000
    assert decoded != text == unicodedata.normalize("NFC", decoded)


def test_model_inputs_of_the_third_tutorial(from_hub, examples):
    encoder, expected = encoder_of(from_hub(CASED)), examples["tutorial3-bert-base-cased"]["expected"]
    single, pair, batch = expected["single"], expected["pair"], expected["padded_batch"]
    explanation = tokviz.explain(single["text"], encoder)
    assert (explanation.tokens, explanation.ids) == (single["tokens"], single["ids"])
    assert (
        encoder.decode(tokens_of_ids(encoder, f"tensor([{single['ids']}])"))
        == single["decoded_with_specials"]
    )
    [both] = model_inputs(encoder, [tuple(pair["texts"])])
    assert (both.ids, both.type_ids) == (pair["ids"], pair["type_ids"])
    padded = model_inputs(encoder, batch["texts"], padding="longest")
    assert ([each.ids for each in padded], [each.attention_mask for each in padded]) == (
        batch["ids"],
        batch["attention_mask"],
    )
    assert model_inputs(encoder, [single["text"]], truncation=True, max_length=4)[0].ids == [
        101,
        138,
        18696,
        102,
    ]
    assert tokviz.explain(single["text"], encoder).ids == single["ids"]  # the settings did not stick
    with pytest.raises(tokviz.TokvizError, match="at least 3"):
        model_inputs(encoder, ["a"], truncation=True, max_length=2)
    with pytest.raises(tokviz.TokvizError, match="no id '-1', '99999'"):
        tokens_of_ids(encoder, "5 -1 99999")


def test_the_fourth_tutorial(examples):
    case = examples["tutorial4-bytelevel-256"]
    specials, expected = case["settings"]["special_tokens"], case["expected"]
    run = tokviz.train(
        "any text", "byte", vocab_size=256, unicode_normalizer="nfkc", lowercase=True, special_tokens=specials
    )
    explanation = tokviz.explain(expected["text"], run)
    assert (len(run.vocab), explanation.added) == (expected["vocab_size"], ["[MASK]"])
    assert traced_ids(explanation) == explanation.ids == expected["ids"]


def test_pitfalls_of_encoding(from_hub):
    gpt2, bert = from_hub(GPT2), from_hub(UNCASED)
    assert len(tokviz.explain("한글", bert).normalized) == 6
    assert [
        len(tokviz.explain(unicodedata.normalize(form, "한글"), gpt2).ids) for form in ("NFC", "NFD")
    ] == [5, 18]
    assert [(piece.token, piece.unseen) for piece in tokviz.explain("rain☔drop", bert).pieces] == [
        ("[UNK]", "☔")
    ]
    [too_long] = tokviz.explain("한" * 48, bert).pieces
    assert (too_long.reason, too_long.unseen) == ("a word of 144 symbols, and the limit is 100", "")
    assert [
        (c.before, c.after) for c in tokviz.explain("すべて", bert).normalization if c.before != c.after
    ] == [("べ", "へ")]
    assert [c.before for c in tokviz.explain("मनुष्यों", bert).normalization if not c.after] == ["ु", "्", "ं"]
    assert len(tokviz.explain("a  b\n\tc", gpt2).tokens) == 6


def test_family_trees(from_hub):
    family = tokviz.explain("", tokviz.textbook("sennrich")).family("est·")
    assert (family.rank, family.step.count) == (3, 9)
    assert [(parent.token, parent.rank) for parent in family.parents] == [("est", 2), ("·", None)]
    the = tokviz.explain("", from_hub(GPT2)).family("Ġthe")
    assert json.loads(from_hub(GPT2).to_str())["model"]["merges"][the.rank - 1] == [
        each.token for each in the.parents
    ]
