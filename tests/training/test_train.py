import os
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import pandas as pd
import pytest

import tokviz
from tokviz import TokvizError, limits

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def plain(corpus, **arguments):
    return tokviz.train(corpus, "plain", min_frequency=1, **arguments)


def test_frequency_takes_the_common_pair_and_likelihood_the_exclusive_one():
    counts = {"to": 9, "ta": 5, "no": 5, "qu": 2}
    assert tokviz.train(counts, "wordpiece").steps[0].token == "to"
    step = tokviz.train(counts, "wordpiece", score="likelihood").steps[0]
    assert (step.token, step.count, step.left_count, step.right_count) == ("qu", 2, 2, 2)
    assert step.score == Fraction(1, 2)


def test_one_answer_under_any_hash_seed():
    code = "import tokviz; print(tokviz.train('ka ki ko', 'wordpiece', min_frequency=1, merges=1).merges)"
    for seed in "012":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        assert (
            subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
            == "[('k', '##a')]\n"
        )


@pytest.mark.parametrize(
    ("ties", "pair"), [("ids", ("c", "d")), ("first", ("m", "n")), ("greatest", ("x", "y"))]
)
def test_tie_rules(ties, pair):
    assert plain("mn xy cd", ties=ties).merges[0] == pair


def test_greatest_compares_raw_bytes_so_a_space_is_small_though_its_symbol_is_not():
    assert tokviz.train([" a", "bc"], "byte", ties="greatest", min_frequency=1).merges[0] == ("b", "c")


def test_overlapping_pairs_count_but_save_nothing():
    run = plain("ㅋㅋㅋㅋㅋ 좋아 좋아 좋아")
    assert (run.steps[0].token, run.steps[0].count, run.steps[0].saved) == ("ㅋㅋ", 4, 2)
    assert list(run.growth()["tokens"][:2]) == [11, 9]


def test_end_of_word_is_a_symbol_of_its_own():
    run = plain(LOW, end_of_word="·", ties="first", merges=5)
    assert [step.token for step in run.steps] == ["es", "est", "est·", "lo", "low"]
    encoding = run.tokenizer().encode("lowest newer")
    assert encoding.tokens == ["low", "est·", "n", "e", "w", "e", "r", "·"]
    assert run.tokenizer().decode(encoding.ids) == "lowest newer"


def test_nothing_to_merge():
    run = plain("a b c")
    assert run.merges == []
    assert "no pair is left" in run.stop_reason
    assert run.to_frame().empty
    assert list(run.growth()["tokens"]) == [3]


def test_stops_when_the_words_are_whole():
    run = plain("moon moon", vocab_size=500)
    assert run.merges == [("m", "o"), ("o", "n"), ("mo", "on")]
    assert run.stop_reason == "Stopped after 3 merges: every word is one token, so no pair is left."


def test_stops_at_rare_pairs_and_says_how_to_go_on():
    run = tokviz.train("moon soon", "plain")
    assert run.merges == [("o", "n"), ("o", "on")]
    assert run.notes == [f"{run.stop_reason} Try min_frequency=1."]


def test_alphabet_that_fills_the_vocabulary():
    run = plain("가나다라 마바사아 자차카타", vocab_size=5)
    assert (len(run.vocab), run.merges) == (12, [])
    assert "needs a size of 13" in run.notes[0]


def test_bytes_spell_what_was_never_seen():
    tokenizer = tokviz.train("tea time", "byte", min_frequency=1).tokenizer()
    encoding = tokenizer.encode("tea 차")
    assert encoding.tokens == ["tea", "Ġ", "ì", "°", "¨"]
    assert tokenizer.decode(encoding.ids) == "tea 차"


def test_ever_longer_tokens_stop_at_the_limit():
    line = "".join(random.Random(0).choices("ACGT", k=20_000))
    run = plain([line, line], score="likelihood", merges=20_000)
    assert "10,000,000 characters" in run.stop_reason
    assert sum(map(len, run.tokens[:-1])) < limits.VOCABULARY_CHARACTERS <= sum(map(len, run.tokens))


def test_stops_at_the_limit_of_entries(monkeypatch):
    monkeypatch.setattr(limits, "VOCABULARY_ENTRIES", 12)
    run = plain(LOW, merges=12)
    assert len(run.vocab) == 12
    assert "at the limit" in run.stop_reason


@pytest.mark.parametrize("kind", ["wordpiece", "char"])
def test_chinese_learns_nothing_under_bert_and_says_so(kind):
    run = tokviz.train("我们喜欢学习 我们喜欢学习", kind)
    assert run.merges == []
    assert "Chinese" in run.notes[0]
    assert tokviz.train(
        "我们喜欢学习 我们喜欢学习", **{"kind": kind} | dict([run.surprises[0].remedy])
    ).merges


def test_notes_on_jamo_and_on_dropped_characters():
    assert "strip_accents=False" in tokviz.train("한글 한글", "wordpiece").notes[0]
    assert tokviz.train("한글 한글", "wordpiece", strip_accents=False).notes == []
    assert "1 character" in (note := plain("axb aab bb", limit_alphabet=2).notes[0])
    assert "adjacent: x " in note


def test_each_tokenizer_is_new_and_stands_at_its_step():
    run = plain(LOW, ties="first")
    run.tokenizer().add_tokens(["lowe"])
    assert [run.tokenizer(step).encode("lowest").tokens for step in (0, 2, None)] == [
        list("lowest"),
        ["l", "o", "w", "est"],
        ["low", "est"],
    ]


def test_table_of_steps():
    frame = plain(LOW, ties="first", merges=2, score="likelihood").to_frame()
    assert frame.iloc[0].to_dict() == {
        **{"step": 1, "left": "i", "right": "d", "token": "id", "id": 10},
        **{
            "count": 3,
            "left_count": 3,
            "right_count": 3,
            "score": 1 / 3,
            "saved": 3,
            "left_text": "i",
            "right_text": "d",
            "token_text": "id",
            "forced": False,
        },
    }


def test_every_form_of_corpus_trains_alike(tmp_path):
    lines = ["low low lower", "newest low"]
    (tmp_path / "text.txt").write_bytes(b"\xef\xbb\xbflow low lower\r\n\r\nnewest low\r\n")
    forms = ["\n".join(lines), iter(lines), pd.Series([*lines, None]), tmp_path / "text.txt"]
    for form in [*forms, {"low": 3, "lower": 1, "newest": 1, "never": 0}]:
        assert plain(form).steps == plain(lines).steps


def test_a_run_cannot_be_changed_through_its_results_and_survives_pickling():
    run = plain(LOW)
    run.vocab.clear()
    run.merges.clear()
    assert run.merges[0] == ("e", "s")
    with pytest.raises(ValueError, match="read-only"):
        run.steps.rows[0] = 0
    assert pickle.loads(pickle.dumps(run)).steps == run.steps


def test_progress_goes_to_standard_error_when_asked(capsys):
    plain(LOW)
    assert capsys.readouterr() == ("", "")
    plain(LOW, show_progress=True)
    assert "Merging" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("corpus", "arguments", "message"),
    [
        ("", {}, "empty or blank"),
        ([" ", "\n"], {}, "empty or blank"),
        ("\u200b", {"kind": "wordpiece"}, "deletes"),
        (__file__, {}, "read_corpus"),
        ([b"bytes"], {}, "Item 1 .* bytes"),
        (7, {}, "not a corpus"),
        (pd.DataFrame({"title": ["a"]}), {}, "one of its columns: 'title'"),
        ({"low": 1.5}, {}, "whole number"),
        ({"low": 10**20}, {}, "Make the counts smaller"),
        ("a" * 1_000_001, {}, "no whitespace"),
        ("a", {"kind": "bpe"}, "Choose from 'wordpiece'"),
        ("a", {"score": "best"}, "Choose from 'frequency'"),
        ("a", {"ties": "last"}, "Choose from 'ids'"),
        ("a", {"merges": 1, "vocab_size": 9}, "only one"),
        ("a", {"merges": -1}, "whole number"),
        ("a", {"vocab_size": 250_001}, "to 250,000"),
        ("a", {"lowercase": True}, "no option lowercase.*'wordpiece', 'byte', 'char'"),
        ("a", {"kind": "byte", "lowercase": "yes"}, "True or False"),
        ("a", {"kind": "byte", "unicode_normalizer": "nfx"}, "Choose from 'nfc'"),
        ("a", {"end_of_word": "</w>"}, "one visible character"),
        ("a", {"special_tokens": "<s>"}, "takes a list"),
        ("ab ab", {"score": lambda pair: None}, "return a number"),
        ("ab ab", {"score": lambda pair: float("nan")}, "return a number"),
        ("ab ab", {"score": lambda pair: pair.size}, "raised AttributeError"),
        ("ab" * 50_000, {"score": lambda pair: 1, "merges": 5000}, "limit is 2,000 merges"),
        ("ab" * 50_000, {"score": "gain", "merges": 50_000}, "limit is 20,000 merges"),
        ("ab ab", {"first_merges": [("a", "b"), ("b", "a")]}, "Merge 2 of first_merges"),
        ("ab ab", {"first_merges": ["ab"]}, "Give pairs"),
        ("a", {"kind": None}, "cannot be a kind"),
        ("a", {"special_tokens": [""]}, "not empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_get_a_remedy(corpus, arguments, message):
    with pytest.raises(TokvizError, match=message):
        tokviz.train(corpus, **{"kind": "plain"} | arguments)


def test_a_step_past_the_end_is_refused():
    with pytest.raises(TokvizError, match="from 0 to 3"):
        plain("moon").tokenizer(4)


@pytest.mark.parametrize(
    "arguments", [("hello",), (["a", None],), ([],), (["\ud800"],), (["a"], [], "x", [1, 2])]
)
def test_a_corpus_made_by_hand_is_checked_too(arguments):
    with pytest.raises(TokvizError):
        tokviz.Corpus(*arguments)


def test_a_byte_alphabet_with_gaps_gets_a_note():
    assert "lacks 252 of the 256 bytes" in tokviz.train("tea tea", "byte", initial_alphabet=["a"]).notes[-1]


@pytest.mark.parametrize("kind", ["byte", "wordpiece"])
def test_a_file_is_split_at_its_special_tokens_as_its_texts_are(tmp_path, kind):
    texts = ["low<e>lower<e>low", "lowest"]
    (path := tmp_path / "corpus.txt").write_text("\n".join(texts))
    runs = [tokviz.train(each, kind, special_tokens=["<e>"], split_special=True) for each in (path, texts)]
    assert runs[0].merges == runs[1].merges != []
