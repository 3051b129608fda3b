"""The presets' stages for many chunks at once. Calling the library for each would take half of a training.

Python's Unicode tables differ from the library's, so the library is asked how it treats each character that occurs.
"""

import codecs
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

import numpy as np
from tokenizers.normalizers import BertNormalizer, Normalizer
from tokenizers.pre_tokenizers import ByteLevel, Metaspace, PreTokenizer

from tokviz.training.counted import SEAM, Counted, code_points, pack
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL

Split = Callable[[str], Iterable[list[str]]]  # from the text of a batch to the words of each chunk

# Between chunks. No preset's normalizer deletes it or reaches across it, and its whitespace ends a word.
FENCE = "\n␀\n"
SYMBOLS = "".join(sorted(BYTE_OF_SYMBOL, key=BYTE_OF_SYMBOL.__getitem__))


def normalizing(normalizer: Normalizer | None) -> Callable[[str], str]:
    """For the text of a batch."""
    if normalizer is None:
        return str
    alone = cache(normalizer.normalize_str)

    def normalized(text: str) -> str:
        # BERT's is slow. It looks at one character at a time, unless it has combining marks to put in order.
        if isinstance(normalizer, BertNormalizer):
            table = {ord(each): each if each == SEAM else alone(each) for each in characters_in(text)}
            if not any(map(unicodedata.combining, "".join(table.values()))):
                return text.translate(table)
        together = str(normalizer.normalize_str(text.replace(SEAM, FENCE)))
        if together.count("␀") != text.count(SEAM):  # a chunk has one of its own
            return SEAM.join(map(normalizer.normalize_str, text.split(SEAM)))
        return together.replace(alone(FENCE), SEAM)

    return normalized


def characters_in(text: str) -> set[str]:
    """`set(text)`, without making a string for each place of a long text."""
    return set(map(chr, np.flatnonzero(np.bincount(code_points(text))).tolist()))


def splitter(pre_tokenizer: PreTokenizer, characters: set[str]) -> Split:
    """Cuts text made of these characters where the pre-tokenizer does. Bytes are left to `in_byte_symbols`."""
    space, adds_space = " ", False
    if isinstance(pre_tokenizer, Metaspace):
        pattern, space, adds_space = re.compile("▁[^▁]*|[^▁]+"), "▁", pre_tokenizer.prepend_scheme == "always"
    elif isinstance(pre_tokenizer, ByteLevel):
        pattern, adds_space = _gpt2_pattern(characters), pre_tokenizer.add_prefix_space
    else:
        pattern = _word_pattern(pre_tokenizer, characters)

    def split(text: str) -> Iterable[list[str]]:
        text = SEAM + text.replace(" ", space)
        if adds_space:
            text = re.sub(f"{SEAM}(?=[^{space}{SEAM}])", SEAM + space, text)
        return map(pattern.findall, text.split(SEAM)[1:])

    return split


def in_byte_symbols(words: Counted) -> Counted:
    return Counted(pack(codecs.charmap_decode(words.packed, "strict", SYMBOLS[:-1] + SEAM)[0]), words.counts)


def _word_pattern(pre_tokenizer: PreTokenizer, characters: set[str]) -> re.Pattern[str]:
    # Between two letters, a character leaves one word, or two if it is whitespace, or three if it stands alone.
    classes = _classes(characters, lambda character: len(pre_tokenizer.pre_tokenize_str(f"a{character}a")))
    space, alone = classes[2] + " ", classes[3]
    return re.compile(f"[^{space}{alone}]+|[^{space}]")


def _gpt2_pattern(characters: set[str]) -> re.Pattern[str]:
    cut = ByteLevel(add_prefix_space=False).pre_tokenize_str

    def like(character: str) -> str:
        """The pattern keeps runs of one class together."""
        return next((example for example in "a1." if len(cut(example + character)) == 1), " ")

    classes = _classes(characters | set("a1. "), like)
    letter, number, space = classes["a"], classes["1"], classes[" "]
    other = f"^{space}{letter}{number}"
    return re.compile(
        rf"'s|'t|'re|'ve|'m|'ll|'d| ?[{letter}]+| ?[{number}]+| ?[{other}]+|[{space}]+(?![^{space}])|[{space}]+"
    )


def _classes(characters: set[str], class_of: Callable[[str], object]) -> dict[object, str]:
    """Each class's characters, written for the inside of a pattern's brackets."""
    classes: dict[object, str] = defaultdict(str)
    for name, group in groupby(sorted(characters), class_of):
        members = list(group)
        # `re` tries characters past U+FFFF one at a time, so those become a range. What lies between never occurs.
        high = [character for character in members if character > "\uffff"]
        classes[name] += re.escape("".join(members[: len(members) - len(high)]))
        classes[name] += f"{high[0]}-{high[-1]}" if high else ""
    return classes
