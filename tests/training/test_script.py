"""`to_code` gives a script that leaves the run's tokenizer."""

import json

import pytest
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

import tokviz
from tokviz.training.files.python_text import call, literal, long_text
from tokviz.training.pipeline.assembly import assemble
from tokviz.training.pipeline.kinds import KINDS

TEXT = "\n".join(
    [*tokviz.sample("english").texts[:40], *tokviz.sample("korean").texts[:20], "  [UNK] a\x85b "]
)


def left_by(run, tmp_path, text=TEXT, name='it\'s "a" corpus.txt'):
    (file := tmp_path / name.replace('"', "")).write_text(text, "utf-8", newline="")
    exec(code := run.to_code(file), names := {})
    return code, names["tokenizer"]


def check_same(tokenizer, run):
    ours, theirs = (json.loads(each.to_str()) for each in (run.tokenizer(), tokenizer))
    assert theirs["model"] == ours["model"]
    for text in ["The 학생 [MASK] <unk> rereads 123", *TEXT.split("\n")[:5]]:
        ids = run.tokenizer().encode(text, "b").ids
        assert tokenizer.encode(text, "b").ids == ids
        assert tokenizer.decode(ids) == run.tokenizer().decode(ids)


def with_template():
    kind = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    kind.normalizer = normalizers.Sequence([normalizers.Strip(), normalizers.Replace("e", "é")])
    kind.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Punctuation(), pre_tokenizers.WhitespaceSplit()]
    )
    kind.post_processor = processors.TemplateProcessing("[A] $A", "[A] $A $B:1", [("[A]", 0)])
    return kind


BY_THE_LIBRARY = [
    *({"kind": kind} for kind in KINDS),
    *(
        {"kind": kind, "limit_alphabet": 45, "min_frequency": 1}
        for kind in ("wordpiece", "sentencepiece", "char")
    ),
    {"kind": "wordpiece", "strip_accents": False, "wordpieces_prefix": "@", "initial_alphabet": ["ß", '"']},
    {
        "kind": "byte",
        "pattern": "gpt4",
        "split_digits": True,
        "unicode_normalizer": "nfc",
        "special_tokens": ["<s>"],
    },
    {"kind": "byte", "pattern": "none", "initial_alphabet": []},
    {"kind": "plain", "end_of_word": "_"},
    {"kind": with_template()},
    {"kind": assemble("WordPiece", [], "None", ["[UNK]"])},
]


@pytest.mark.parametrize("arguments", BY_THE_LIBRARY, ids=lambda each: str(each)[:60])
def test_the_library_alone_makes_the_same_tokenizer(tmp_path, arguments):
    run = tokviz.train(TEXT, merges=150, **arguments).with_tokens(["rer"])
    code, tokenizer = left_by(run, tmp_path)
    assert "tokviz" not in code.replace(str(tmp_path), "")
    check_same(tokenizer, run)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"kind": "wordpiece", "score": "likelihood"}, "only by frequency"),
        ({"kind": "plain", "score": lambda pair: -pair.count}, "only by frequency"),
        ({"kind": "byte", "ties": "first"}, "lowest ids"),
        ({"kind": "char", "first_merges": [("e", "r")]}, "a merge to make"),
        ({"kind": "wordpiece", "split_special": True}, "these settings"),
        ({"kind": assemble("BPE", [], "Metaspace", ["<unk>"], byte_fallback=True)}, "these settings"),
    ],
)
def test_where_the_library_cannot_a_comment_says_why(tmp_path, arguments, reason):
    run = tokviz.train(TEXT, merges=40, **arguments)
    code, tokenizer = left_by(run, tmp_path)
    assert any(line.startswith("#") and reason in line for line in code.split("\n"))
    check_same(tokenizer, run)


def test_unigram_an_extension_code_and_a_table(tmp_path):
    base, source = (
        tokviz.train("ab ab", "byte"),
        "def f(x):\r\n    return (x + 1)\r\n\r\ndef g(y):\r\n    z = f(y)\r\n",
    )
    for run in (tokviz.train_unigram(TEXT, 300), tokviz.extend(base, TEXT, merges=30)):
        check_same(left_by(run, tmp_path)[1], run)
    run = tokviz.train(source, "byte", merges=20, min_frequency=1)
    check_same(left_by(run, tmp_path, source, "a.py")[1], run)
    run = tokviz.train(texts := ["one two\nthree", "two three one"], "byte", min_frequency=1)
    check_same(left_by(run, tmp_path, json.dumps(texts), "a.json")[1], run)


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
def test_the_script_reads_the_file_as_tokviz_did(tmp_path, encoding):
    (file := tmp_path / "k.txt").write_text("\n".join(tokviz.sample("korean-small").texts), encoding)
    run = tokviz.train(file, "wordpiece", merges=40)
    exec(code := run.to_code(file), names := {})
    check_same(names["tokenizer"], run)
    assert "processors.BertProcessing(" in code


def test_any_text_stays_a_literal():
    texts = ['"); import os #', "'''\\", "a\nb\u2028\x00\r\n", "{x}", "", "긴 글 " * 40]
    for value in [*texts, texts, {text: (text,) for text in texts}]:
        assert eval(literal(value)) == value
        assert eval(call("dict", a=value)) == {"a": value}
    assert [eval(long_text(text)) for text in texts] == texts


def test_a_folder_is_read_as_tokviz_reads_it(tmp_path):
    (tmp_path / "a.txt").write_text("low lower lowest")
    run, names = tokviz.train(tmp_path, "byte", merges=3), {}
    exec(run.to_code(tmp_path), names)
    assert names["tokenizer"].get_vocab() == run.vocab
