"""Published examples, from ../shared/data/worked-examples.json."""

import json
from fractions import Fraction

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

import tokviz

ALL = {"min_frequency": 1}
FIRST = {"min_frequency": 1, "ties": "first"}
BYTE_LEVEL = Tokenizer(models.BPE())
BYTE_LEVEL.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
CASES = {
    "course-bpe-four-sentences": {
        "kind": BYTE_LEVEL,
        "special_tokens": ["<|endoftext|>"],
        "initial_alphabet": [],
        **FIRST,
    },
    "course-wordpiece-four-sentences": {
        "kind": "wordpiece",
        "lowercase": False,
        "score": "likelihood",
        **FIRST,
    },
    "tutorial1-wordpiece-30": {"kind": "wordpiece", **ALL},
    "tutorial1-wordpiece-100": {"kind": "wordpiece", **ALL},
    "tutorial1-wordpiece-100-pinned": {"kind": "wordpiece", **ALL},
    "tutorial1-wordpiece-100-likelihood": {"kind": "wordpiece", "score": "likelihood", **FIRST},
    "tutorial1-sentencepiece-50-iterator": {"kind": "sentencepiece", **ALL},
    "tutorial1-sentencepiece-50-file": {"kind": "sentencepiece", **ALL},
    "tutorial1-bytelevel-100": {"kind": "byte", **ALL},
    "tutorial1-bytelevel-280": {"kind": "byte", **ALL},
    "tutorial1-charbpe-50-whitespace": {"kind": "char", "split_on_whitespace_only": True, **ALL},
    "tutorial1-charbpe-50": {"kind": "char", **ALL},
    "course-wordpiece-hug-frequency": {"kind": "wordpiece"},
    "sennrich-2016-glued-suffix": {"kind": "char", **FIRST},
    "edge-overlap-aaa": {"kind": "plain"},
    "edge-limit-alphabet": {"kind": "plain", "limit_alphabet": 2, **ALL},
    "edge-merge-into-special": {"kind": "plain", "special_tokens": ["<s>"], **ALL},
}


def train_on(case, arguments):
    settings, corpus = case["settings"], case["corpus"]
    ending = "\n" if settings.get("input") == "file" else ""
    source = corpus.get("word_counts") or [line + ending for line in corpus["lines"]]
    size = {"merges": settings["merges"]} if "merges" in settings else {"vocab_size": settings["vocab_size"]}
    return tokviz.train(source, **size, **arguments)


@pytest.mark.parametrize("name", CASES)
def test_worked_example(examples, name):
    run, expected = train_on(examples[name], CASES[name]), dict(examples[name]["expected"])
    if name == "course-wordpiece-four-sentences":  # the course's base omits bare letters that start no word
        assert expected.pop("vocab")[45:] == list(run.vocab)[57:]
    check(run, expected, ids_were_random=name == "tutorial1-wordpiece-30")


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("sennrich", "sennrich-2016"),
        ("jurafsky-martin", "jurafsky-martin-set-new"),
        ("jurafsky-martin-older", "jurafsky-martin-low-newer"),
        ("hf-course-bpe", "course-bpe-hug"),
        ("hf-course-wordpiece", "course-wordpiece-hug"),
    ],
)
def test_textbook(examples, name, case):
    check(tokviz.textbook(name), json.loads(json.dumps(examples[case]["expected"]).replace("</w>", "·")))


def test_textbook_cs336():
    assert [" ".join(pair) for pair in tokviz.textbook("cs336").merges[:6]] == [
        "s t",
        "e st",
        "o w",
        "l ow",
        "w est",
        "n e",
    ]


def test_the_note_on_the_courses_slip_is_true():
    run = tokviz.textbook("hf-course-wordpiece")
    scores = {pair.left + pair.right[2:]: pair.score for pair in run.steps[2].candidates}
    assert f"hug, which scores {scores['hug']}, but hugs scores higher: {scores['hugs']}" in run.notes[0]


def test_cs336_reference_merges(data):
    folder = data / "peers" / "cs336"
    run = tokviz.train(
        folder / "corpus.en", "byte", special_tokens=["<|endoftext|>"], vocab_size=500, ties="greatest"
    )
    assert len(run.merges) == 243
    assert [" ".join(pair) for pair in run.merges] == (folder / "train-bpe-reference-merges.txt").read_text(
        "utf-8"
    ).splitlines()


def test_subword_nmt_reference_merges(data):
    folder, tokenizer = data / "peers" / "subword_nmt", Tokenizer(models.BPE(end_of_word_suffix="</w>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    run = tokviz.train(folder / "corpus.en", tokenizer, merges=1000, ties="greatest")
    assert [" ".join(pair) for pair in run.merges] == (folder / "bpe.ref").read_text("utf-8").splitlines()[1:]


def check(run, expected, ids_were_random=False):
    assert {"vocab", "steps", "encodings"} & expected.keys()

    if "vocab" in expected:
        order = sorted if ids_were_random else list
        assert order(run.vocab) == order(expected["vocab"])
    for step, wanted in zip(run.steps, expected["steps"], strict=True) if "steps" in expected else ():
        assert ([step.left, step.right], step.token) == (wanted["pair"], wanted["token"])
        assert (step.count, step.tied) == (wanted["count"], min(wanted["tied"], 10))
        assert step.score == Fraction(wanted.get("score", wanted["count"]))
        if "left_count" in wanted:
            assert (step.left_count, step.right_count) == (wanted["left_count"], wanted["right_count"])
    for wanted in expected.get("encodings", ()):
        encoding = run.tokenizer().encode(wanted["text"], add_special_tokens=False)
        assert encoding.tokens == wanted["tokens"]
        if "ids" in wanted and not ids_were_random:
            assert encoding.ids == wanted["ids"]


def test_wordpiece_adds_cls_and_sep(examples):
    tokenizer = train_on(examples["tutorial1-wordpiece-100"], CASES["tutorial1-wordpiece-100"]).tokenizer()
    cases = [
        case
        for case in examples["tutorial1-wordpiece-reloaded"]["expected"]["encodings"]
        if "after" not in case
    ]
    assert len(cases) == 3
    for case in cases:
        encoding = tokenizer.encode(
            case["text"], case.get("pair"), add_special_tokens=case.get("add_special_tokens", True)
        )
        assert encoding.tokens == case["tokens"]
