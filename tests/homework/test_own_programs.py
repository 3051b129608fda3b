"""Students' own trainers: one is written here, with each usual mistake as a switch."""

import json
import pprint
import re
from collections import Counter
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import tokviz
from tests.strategies import corpora
from tokviz import TokvizError
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.byte_symbols import symbols_of

END = "<|endoftext|>"
TEXT = (
    f"{END}\n".join(f"{text}\n\n  aaaa 12345 aaaaaa\n" for text in tokviz.sample("english").texts[:25])
    + "학교 학교"
)


def their_bpe(
    text, merges=60, pattern=patterns.GPT2, specials=True, lines=False, overlaps=True, greatest=True
):
    parts = text.split(END) if specials else [text]
    parts = [line for part in parts for line in part.split("\n")] if lines else parts
    found = (word for part in parts for word in regex.findall(pattern, part))
    found = [*found, *[END] * text.count(END)] if specials == "as a word" else found
    words = Counter(tuple(bytes([byte]) for byte in word.encode()) for word in found)
    for _merge in range(merges):
        counts = Counter()
        for word, count in words.items():
            for pair in pairwise(word) if overlaps else dict.fromkeys(pairwise(word)):
                counts[pair] += count * (1 if overlaps else len(word) - len(joined(word, pair)))
        yield (
            best := max(
                counts, key=(lambda pair, counts=counts: (counts[pair], pair)) if greatest else counts.get
            )
        )
        words = {joined(word, best): count for word, count in words.items()}


def joined(word, pair):
    result = []
    for token in word:
        result[-1:] = [pair[0] + pair[1]] if (*result[-1:], token) == pair else [*result[-1:], token]
    return tuple(result)


def as_minbpe(merges):
    ids = {bytes([byte]): byte for byte in range(256)}
    return {(ids[a], ids[b]): ids.setdefault(a + b, len(ids)) for a, b in merges}


CS336 = list(their_bpe(TEXT))
MINBPE = as_minbpe(CS336)


@pytest.fixture(scope="module")
def run():
    return tokviz.train([TEXT], "byte", merges=60, ties="greatest", special_tokens=[END], split_special=True)


@pytest.mark.parametrize(
    "answer",
    [
        CS336,
        repr(CS336),
        "\n".join(map(repr, CS336)),
        "\n".join(f"{a} {b}" for a, b in CS336),
        MINBPE,
        list(MINBPE),
        f"merges = {MINBPE}",
        "\n".join(
            f"merge {n - 255}/60: {pair} -> {n} (b'x') had 9 occurrences" for pair, n in MINBPE.items()
        ),
        f"minbpe v1\n{patterns.GPT4}\n1\n{END} 100257\n" + "".join(f"{a} {b}\n" for a, b in MINBPE),
    ],
    ids=range(9),
)
def test_a_correct_program_gets_full_marks_however_it_prints(run, answer):
    assert tokviz.mark(run, answer, ties="greatest").marks == 60


def test_minbpes_model_file_with_no_pattern(run, tmp_path):
    (tmp_path / "basic.model").write_text(
        "minbpe v1\r\n\r\n0\r\n" + "".join(f"{a} {b}\r\n" for a, b in MINBPE)
    )
    assert tokviz.mark(run, tmp_path / "basic.model").marks == 60


@pytest.mark.parametrize("written", [list, repr])
def test_literal_spaces(run, written):
    assert tokviz.mark(run, written([(a.decode(), b.decode()) for a, b in CS336[:10]])).marks == 10


@pytest.mark.parametrize("answer", ["{(32, 300): 256}", "minbpe v1\n\n0\n32"])
def test_what_cannot_be_read_is_refused(run, answer):
    with pytest.raises(TokvizError):
        tokviz.mark(run, answer)


def test_pasted_code_is_not_run(run, tmp_path):
    marking = tokviz.mark(run, f"[{CS336[0]}, (open({str(tmp_path / 'made')!r}, 'w'), b't')]")
    assert (marking.marks, list(tmp_path.iterdir())) == (1, [])


def test_a_literal_space_is_sentencepieces_marker():
    assert tokviz.mark(tokviz.train("to to", "sentencepiece", merges=1), [(" ", "t")]).marks == 1


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({}, None),
        ({"greatest": False}, "ties"),
        ({"pattern": patterns.GPT4}, "pattern"),
        ({"pattern": r"\S+"}, "pattern"),
        ({"specials": False}, "special-tokens"),
        ({"lines": True}, "line-ends"),
        ({"overlaps": False}, "overlaps"),
    ],
)
def test_the_cause_is_found(mistake, cause):
    merges = list(their_bpe(TEXT, **mistake))
    found = tokviz.diagnose(TEXT, repr(merges))
    assert (found.cause, "exactly your list" in found.feedback) == (cause, cause is not None)
    assert found.first_difference == next(
        (n for n, (a, b) in enumerate(zip(merges, CS336, strict=True), 1) if a != b), None
    )


@pytest.mark.parametrize(
    ("assignment", "pattern"), [("minbpe-basic", "(?s).+"), ("minbpe-regex", patterns.GPT4)]
)
def test_minbpes_assignments(assignment, pattern):
    merges = as_minbpe(their_bpe(TEXT, 30, pattern, specials=False, greatest=False))
    assert tokviz.diagnose(TEXT, merges, assignment).feedback.startswith(
        "All 30 merges equal the assignment's."
    )


def test_an_unusual_mistake_is_not_blamed_on_a_usual_cause():
    found = tokviz.diagnose(TEXT, [*CS336[:5], (b"q", b"u"), *CS336[5:9]])
    assert (found.first_difference, found.cause) == (6, None)
    assert re.search(rf"'q' \+ 'u', with count {TEXT.count('qu')}\.", found.feedback)


def test_a_corpus_that_has_lost_its_line_ends_and_a_files_name_are_refused():
    for text in (tokviz.sample("english"), __file__):
        with pytest.raises(TokvizError, match="exactly as your program read it"):
            tokviz.diagnose(text, CS336)


def test_a_special_token_that_was_not_declared_gets_a_note():
    [note] = tokviz.train([TEXT], "byte", merges=5, split_special=True).notes
    assert note.endswith(f"Try special_tokens={[END]}.")
    assert not [
        piece for piece in tokviz.train_unigram([TEXT], special_tokens=[END]).seed if "endof" in piece
    ]


def test_a_special_token_in_the_corpus_gets_a_note_with_its_remedy(run):
    [note] = tokviz.train([TEXT], "byte", merges=5, special_tokens=[END]).notes
    assert note.endswith("Try split_special=True.")
    assert (run.notes, [word for word in run.words if "endof" in word]) == ([], [])


@given(corpora, st.sampled_from(["gpt2", "gpt4", "none", patterns.GPT4O, r"\w+ \w+"]), st.booleans())
def test_every_pattern_gives_the_librarys_words(corpus, pattern, split_digits):
    run = tokviz.train(corpus, "byte", merges=0, pattern=pattern, split_digits=split_digits)
    split = run.tokenizer().pre_tokenizer.pre_tokenize_str
    assert list(run.words.items()) == list(
        Counter(word for text in corpus for word, _span in split(text)).items()
    )


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("(", "not a regular expression"), ("GPT-4", "no pattern"), (r"(a|aa)+\1$", "takes too long")],
)
def test_a_bad_pattern(pattern, message):
    with pytest.raises(TokvizError, match=message):
        tokviz.train("a" * 60 + "!", "byte", pattern=pattern)


KOREAN = "학교에 가는 학생이 학교에서 café를 본다. the cat then the hat " * 3
BYTES = list(their_bpe(KOREAN, 25))


@pytest.mark.parametrize(
    "printed",
    [
        "\n".join(f"merge {n}: {a} + {b} -> {a + b}" for n, (a, b) in enumerate(BYTES, 1)),
        json.dumps([[a.decode("latin-1"), b.decode("latin-1")] for a, b in BYTES]),
        json.dumps([[symbols_of(a), symbols_of(b)] for a, b in BYTES]),
        json.dumps([[symbols_of(a), symbols_of(b)] for a, b in BYTES], ensure_ascii=False, indent=2),
        "\n".join(f"{symbols_of(a)} {symbols_of(b)}" for a, b in BYTES),
        pprint.pformat(as_minbpe(BYTES)),
        pprint.pformat({pair: rank for rank, pair in enumerate(BYTES)}),
        "\n".join([*map(repr, BYTES), repr(BYTES)]),
    ],
    ids=range(8),
)
def test_a_spelling_that_the_text_confirms_is_read(printed):
    assert tokviz.diagnose(KOREAN, printed).first_difference is None


@pytest.mark.parametrize(
    "printed",
    [
        "\n".join(f"{a.hex()} {b.hex()}" for a, b in BYTES),
        "\n".join(f"{a} {b}" for a, b in as_minbpe(BYTES)),
        repr([(a + 1, b + 1) for a, b in list(as_minbpe(BYTES))[:1]]),
        repr([(a.decode(errors="replace"), b.decode(errors="replace")) for a, b in BYTES]),
        repr([(tuple(a), tuple(b)) for a, b in BYTES]),
        "\n".join(f"{a.decode('latin-1')} {b.decode('latin-1')}" for a, b in BYTES),
        json.dumps([f"{symbols_of(a)} {symbols_of(b)}" for a, b in BYTES]),
        repr([(list(a), list(b)) for a, b in BYTES]),
        repr([tuple(symbols_of(each).replace("Ġ", "_") for each in pair) for pair in BYTES]),
        f"{BYTES[:5]} ... {BYTES[-5:]}",
    ],
    ids=range(10),
)
def test_an_uncertain_spelling_is_refused_with_an_example(printed):
    with pytest.raises(TokvizError, match=r"Paste pairs of bytes.*\(b' ', b't'\)"):
        tokviz.diagnose(KOREAN, printed)


@pytest.mark.parametrize("newline", [None, ""])
def test_minbpe_opens_a_windows_file_as_text(tmp_path, newline):
    (file := tmp_path / "story.txt").write_bytes(TEXT.replace("\n", "\r\n").encode())
    with file.open(encoding="utf-8", newline=newline) as opened:
        merges = as_minbpe(their_bpe(opened.read(), 40, "(?s).+", specials=False, greatest=False))
    found = tokviz.diagnose(file, merges, "minbpe-basic")
    assert found.first_difference is None
    assert "Compared on story.txt" in found.feedback


def test_the_number_of_merges_can_be_given():
    short, long = (tokviz.diagnose(TEXT, CS336[:n], expected=50) for n in (3, 60))
    assert (short.first_difference, short.cause, long.first_difference, long.cause) == (
        4,
        "length",
        51,
        "length",
    )
    assert "has 3 merges, but it should have 50" in short.feedback
    assert tokviz.diagnose(TEXT, CS336, expected=60).feedback.endswith("Expected 60 merges.")
    assert tokviz.diagnose("abab", [(b"a", b"b"), (b"ab", b"ab")], expected=9).first_difference is None


def test_a_special_token_that_is_kept_as_one_word_is_named():
    found = tokviz.diagnose(TEXT, list(their_bpe(TEXT, specials="as a word")))
    assert found.cause == "special-tokens"
    assert "keeps the special token as a word" in found.feedback
    assert "exactly your list" in found.feedback


def test_a_list_that_skips_a_merge_is_diagnosed():
    assert tokviz.diagnose(TEXT, CS336[1:]).first_difference == 1


def test_bytes_have_one_spelling_so_a_pair_that_never_occurs_is_a_wrong_merge():
    found = tokviz.diagnose("to be to be", [(b"o", b"t"), (b"t", b"o")])
    assert (found.first_difference, "with count 0" in found.feedback) == (1, True)
