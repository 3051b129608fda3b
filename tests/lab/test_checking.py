"""A student's own BPE: right ones in several styles, and the usual mistakes."""

import heapq
from collections import Counter
from functools import partial, reduce
from itertools import pairwise

import numpy as np
import pytest
import regex

import tokviz
from tokviz.training.merging.simple_bpe import decode, merge, vocabulary
from tokviz.training.pipeline.patterns import GPT2, GPT4
from tokviz.wording import speaking

END = "<|endoftext|>"


def words_of(text, pattern):
    return [[bytes([byte]) for byte in chunk.encode()] for chunk in regex.findall(pattern, text)]


def train(text, n, pattern=GPT4, pick=lambda counts: max(counts, key=counts.get), least=1):
    words, merges = words_of(text, pattern), []
    while len(merges) < n and (counts := Counter(pair for word in words for pair in pairwise(word))):
        if counts[best := pick(counts)] < least:
            break
        words = [merge(word, best) for word in words]
        merges.append(best)
    return merges


def encode(text, merges, pattern=GPT4):
    words = [reduce(merge, merges, word) for word in words_of(text, pattern)]
    return [vocabulary(merges).index(token) for word in words for token in word]


def train_on_ids(text, n):
    """As minbpe does: the whole text as ids, with a dictionary of counts."""
    ids, tokens = list(text.encode()), {id_: bytes([id_]) for id_ in range(256)}
    for new in range(256, 256 + n):
        if len(ids) < 2:
            return
        print("merging")
        [(pair, _count)] = Counter(pairwise(ids)).most_common(1)
        at = 0
        while at < len(ids) - 1:
            if (ids[at], ids[at + 1]) == pair:
                ids[at : at + 2] = [new]
            at += 1
        tokens[new] = tokens[pair[0]] + tokens[pair[1]]
        yield [tokens[pair[0]], tokens[pair[1]]]


def train_on_counts(text, n):
    counts = Counter(tuple(word) for part in text.split(END) for word in words_of(part, GPT2))
    merges = []
    for _step in range(n):
        pairs = Counter()
        for word, count in counts.items():
            for pair in pairwise(word):
                pairs[pair] += count
        if pairs:
            merges.append(heapq.nlargest(1, pairs, key=lambda pair: (pairs[pair], pair))[0])
            counts = {tuple(merge(list(word), merges[-1])): count for word, count in counts.items()}
    return tuple(merges)


def encode_by_rank(text, merges):
    ids = []
    for word in words_of(text, GPT2):
        while found := [pair for pair in pairwise(word) if pair in merges]:
            word = merge(word, min(found, key=merges.index))
        ids += map(vocabulary(merges).index, word)
    merges.clear()
    return np.array(ids)


@pytest.mark.parametrize(
    "given",
    [
        {"train": train, "encode": encode, "decode": decode, "assignment": "minbpe-regex"},
        {"train": train_on_ids, "encode": partial(encode, pattern="(?s).+"), "assignment": "minbpe-basic"},
        {"train": train_on_counts, "encode": encode_by_rank},
    ],
)
def test_a_right_program_in_any_style_passes(given, capsys):
    result = tokviz.check(**given)
    assert (result.passed, capsys.readouterr().out) == (True, ""), result.feedback


def longest_match(text, merges):
    ids = []
    for chunk in regex.findall(GPT4, text):
        rest = chunk.encode()
        while rest:
            ids.append(
                vocabulary(merges).index(token := max(filter(rest.startswith, vocabulary(merges)), key=len))
            )
            rest = rest[len(token) :]
    return ids


@pytest.mark.parametrize(
    ("given", "cause", "words"),
    [
        ({"train": partial(train, pick=lambda it: max(it, key=lambda p: (it[p], p)))}, "ties", "sort last"),
        ({"train": partial(train, pick=lambda it: max(reversed(it), key=it.get))}, "ties", "tie rule"),
        ({"train": partial(train, least=2)}, "length", "stops early"),
        ({"train": lambda text, n: train(text, n + 1)}, "length", "too long"),
        ({"train": partial(train, pattern="(?s).+")}, "pattern", "does not split"),
        ({"train": lambda text, n: [(1, 2)]}, "type", "pairs of bytes"),
        ({"encode": partial(encode, pattern="(?s).+")}, "pattern", "across chunks"),
        ({"encode": longest_match}, "longest-match", "earliest merge"),
        (
            {"decode": lambda ids, m: "".join(decode([it], m) for it in ids)},
            "token-by-token",
            "token by token",
        ),
        ({"decode": lambda ids, m: b"".join(vocabulary(m)[it] for it in ids).decode()}, "errors", "replace"),
    ],
)
@pytest.mark.slow
def test_the_usual_mistakes_are_named(given, cause, words):
    result = tokviz.check(**given, assignment="minbpe-regex")
    assert (result.passed, bool(result), result.cause) == (False, False, cause), result.feedback
    assert words in result.feedback


def test_the_input_is_the_smallest_and_the_player_opens_at_the_difference():
    result = tokviz.check(train=partial(train, least=2), assignment="minbpe-regex")
    assert regex.search(
        r"train\('.{1,3}', 1\)\nIt should return \[\(b.*\)\]\nIt returned \[\]", result.feedback
    )
    assert (len(result.run.steps), result.step) == (1, 1)


def test_an_exception_shows_the_students_line_in_the_readers_language():
    def careless(text, n):
        return [max(Counter(pairwise(words_of(text, GPT4)[0])))]

    result = tokviz.check(train=careless)
    assert "IndexError" in result.feedback
    assert "in careless: return [max(" in result.feedback
    with speaking("ko"):
        assert "반환" in result.feedback


@pytest.mark.parametrize("given", [{}, {"train": []}, {"train": train, "assignment": "mine"}])
def test_a_wrong_call_is_explained(given):
    with pytest.raises(tokviz.TokvizError):
        tokviz.check(**given)


@pytest.mark.parametrize("pattern", [GPT4.replace("{1,3}", "+"), GPT4.replace("(?i:", "(?:")])
@pytest.mark.parametrize("function", [train, encode])
def test_a_pattern_that_is_nearly_right_fails_and_nothing_else_is_blamed(function, pattern):
    result = tokviz.check(
        **{function.__name__: partial(function, pattern=pattern)}, assignment="minbpe-regex"
    )
    assert (result.passed, result.cause) == (False, None)


def test_a_program_that_ignores_the_counts_is_not_told_that_only_its_ties_differ():
    assert tokviz.check(train=partial(train, pick=max), assignment="minbpe-regex").cause is None
