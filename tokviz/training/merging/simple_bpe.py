"""Byte pair encoding (BPE) in one file: train, encode and decode.

A token is a few bytes, such as b"low". Each of the 256 single bytes is a token, so any text can be encoded.
Training makes longer tokens. It finds the most frequent pair of neighbours, joins it, and repeats.

>>> merges = train("low lower lowest", 3)
>>> merges
[(b'l', b'o'), (b'lo', b'w'), (b' ', b'low')]
>>> encode("slow low", merges)  # s, low, and low with its space
[115, 257, 258]
>>> decode(encode("slow 물", merges), merges)  # training never saw 물, but it comes back
'slow 물'
"""

import re
from collections import Counter
from itertools import pairwise

Word = list[bytes]  # its tokens, such as [b"lo", b"w"]
Pair = tuple[bytes, bytes]


def train(text: str, number_of_merges: int) -> list[Pair]:
    """Learn which pairs to merge, and in which order."""
    words = split_into_words(text)
    merges = []
    for _ in range(number_of_merges):
        counts = Counter(pair for word in words for pair in pairwise(word))
        if not counts:  # every word is already one token
            break
        best = max(counts, key=lambda pair: counts[pair])  # in a tie, the pair that was seen first wins
        words = [merge(word, best) for word in words]
        merges.append(best)
    return merges


def encode(text: str, merges: list[Pair]) -> list[int]:
    """Make the same merges in a new text, in the same order. Then give the id of each token."""
    words = split_into_words(text)
    for pair in merges:
        words = [merge(word, pair) for word in words]
    tokens = vocabulary(merges)
    return [tokens.index(token) for word in words for token in word]


def decode(ids: list[int], merges: list[Pair]) -> str:
    """Join the bytes of the tokens, and read them as text. An incomplete character becomes �."""
    tokens = vocabulary(merges)
    return b"".join(tokens[token_id] for token_id in ids).decode("utf-8", errors="replace")


def vocabulary(merges: list[Pair]) -> list[bytes]:
    """All the tokens: 256 bytes, and then one token for each merge. A token's id is its position here."""
    return [bytes([byte]) for byte in range(256)] + [left + right for left, right in merges]


def split_into_words(text: str) -> list[Word]:
    """Each word starts as single bytes. It keeps the space before it, so that nothing is lost.

    >>> split_into_words("a be")
    [[b'a'], [b' ', b'b', b'e']]
    """
    words = re.findall(r" ?\S+|\s", text)  # a word with its space, or else one whitespace character
    return [[bytes([byte]) for byte in word.encode("utf-8")] for word in words]


def merge(word: Word, pair: Pair) -> Word:
    """Join the pair everywhere in the word, from left to right.

    >>> merge([b"b", b"a", b"n", b"a", b"n", b"a"], (b"a", b"n"))
    [b'b', b'an', b'an', b'a']
    """
    merged: Word = []
    for token in word:
        if merged and (merged[-1], token) == pair:
            merged[-1] += token
        else:
            merged.append(token)
    return merged
