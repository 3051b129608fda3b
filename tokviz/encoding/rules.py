"""Which part of a splitting pattern made each word. A pattern is a list of rules, with | between them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tokenizers import Regex, normalizers, pre_tokenizers

from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.pipeline import Spec, blank_tokenizer, opened

Made = tuple[str, str | None]  # a word, and its rule
LOOKAHEAD = 100  # characters after a word that a rule may look at


def pattern_of(stage: Spec) -> str | None:
    if stage["type"] == "ByteLevel":
        return patterns.GPT2 if stage["use_regex"] else None
    return stage["pattern"].get("Regex") if stage["type"] == "Split" else None


def rules_of(pattern: str) -> list[str]:
    r"""
    >>> rules_of(r"(?i:'s|'t)|[|\]]+|\d")
    ["(?i:'s|'t)", '[|\\]]+', '\\d']
    """
    rules, depth = [""], 0
    for part in re.findall(r"\\.|\[\^?(?:\\.|[^\]])+\]|.", pattern, re.DOTALL):
        depth += (part == "(") - (part == ")")
        if part == "|" and not depth:
            rules.append("")
        else:
            rules[-1] += part
    return rules


def words_with_rules(text: str, pre_tokenizer: Spec | None) -> list[Made]:
    """Where several patterns split one after another, a word has the rule of the last that matched it."""
    words: list[Made] = [(text, None)]
    for stage in opened(pre_tokenizer):
        library = blank_tokenizer(pre_tokenizer=stage).pre_tokenizer
        words = [(cut, new or old) for word, old in words for cut, new in _cut(word, stage, library)]
    return words


def _cut(text: str, stage: Spec, library: pre_tokenizers.PreTokenizer) -> Iterator[Made]:
    pattern = pattern_of(stage)
    if stage.get("add_prefix_space") and not text.startswith(" "):
        text = f" {text}"
    for word, (start, end) in library.pre_tokenize_str(text):
        # The first rule that matches here decides. It made the word only if it matched just that.
        lengths = ((rule, _matched(rule, text[start : end + LOOKAHEAD])) for rule in rules_of(pattern or ""))
        rule, length = next(((rule, length) for rule, length in lengths if length), (None, 0))
        yield word, rule if length == end - start else None


def _matched(rule: str, text: str) -> int:
    """How many characters the rule matches at the start, by the library's own engine."""
    remover = _remover(rule)
    return len(text) - len(remover.normalize_str(text)) if remover else 0


@lru_cache(maxsize=256)
def _remover(rule: str) -> normalizers.Normalizer | None:
    try:
        return normalizers.Replace(Regex(rf"\A(?:{rule})"), "") if rule else None
    except Exception:  # a rule that cannot stand alone, such as one that refers to a group of another
        return None
