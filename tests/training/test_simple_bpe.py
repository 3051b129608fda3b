import ast
import inspect
import sys

from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

import tokviz
from tests.strategies import texts
from tokviz.training.merging import simple_bpe
from tokviz.training.pipeline.byte_symbols import bytes_of

SPACE = r"\s\x1c-\x1f"  # Python counts four more characters as whitespace
SAME_WORDS = Tokenizer(models.BPE())
SAME_WORDS.pre_tokenizer = pre_tokenizers.Sequence(
    [
        pre_tokenizers.Split(Regex(f" ?[^{SPACE}]+|[{SPACE}]"), "isolated"),
        pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
    ]
)
plain_words = st.lists(st.text("aab한", min_size=1, max_size=7), min_size=1).map(" ".join)


def check(corpus, kind, number, text):
    run = tokviz.train([corpus], kind, merges=number, ties="first", min_frequency=1)
    merges = simple_bpe.train(corpus, number)
    assert merges == [(bytes_of(left), bytes_of(right)) for left, right in run.merges]

    ids, real = simple_bpe.encode(text, merges), run.tokenizer().encode(text)
    tokens = simple_bpe.vocabulary(merges)
    assert [tokens[each] for each in ids] == list(map(bytes_of, real.tokens))
    # Hugging Face numbers the 256 bytes in another order.
    assert [each for each in ids if each >= 256] == [each for each in real.ids if each >= 256]
    assert simple_bpe.decode(ids, merges) == text


@given(plain_words, st.integers(0, 30), plain_words)
def test_on_letters_and_spaces_it_is_the_byte_kind(corpus, number, text):
    check(corpus, "byte", number, text)


@given(texts, st.integers(0, 30), texts)
def test_on_any_text_it_equals_the_real_trainer_given_the_same_words(corpus, number, text):
    check(corpus + "ab", SAME_WORDS, number, text + corpus)


def test_on_real_english_and_korean():
    english, korean = tokviz.sample("english").texts, tokviz.sample("korean").texts
    check("\n".join(english[:40] + korean[:40]), SAME_WORDS, 200, "\n".join(english[-9:] + korean[-9:]))


@given(texts, st.text())
def test_any_text_comes_back(corpus, text):
    merges = simple_bpe.train(corpus, 10)
    assert simple_bpe.decode(simple_bpe.encode(text, merges), merges) == text


def test_half_a_character_decodes_to_the_replacement_character():
    assert simple_bpe.decode(simple_bpe.encode("a물", [])[:2], []) == "a\ufffd"


def test_it_needs_only_python():
    nodes = list(ast.walk(ast.parse(inspect.getsource(simple_bpe))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert modules <= sys.stdlib_module_names
