"""The regular expressions with which byte-level tokenizers split a text into words."""

from tokenizers import Regex, pre_tokenizers

_ENDING = r"'s|'t|'re|'ve|'m|'ll|'d"
_LEAD = r"[^\r\n\p{L}\p{N}]?"  # a space or a sign, which joins the letters after it
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SIGNS = r" ?[^\s\p{L}\p{N}]+"
_SPACES = r"\s+(?!\S)|\s+"  # all but the last of several, which the next word takes

GPT2 = rf"{_ENDING}| ?\p{{L}}+| ?\p{{N}}+|{_SIGNS}|{_SPACES}"
GPT4 = rf"(?i:{_ENDING})|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SIGNS}[\r\n]*|\s*[\r\n]+|{_SPACES}"
GPT4O = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+(?i:{_ENDING})?|{_LEAD}{_UPPER}+{_LOWER}*(?i:{_ENDING})?"
    rf"|\p{{N}}{{1,3}}|{_SIGNS}[\r\n/]*|\s*[\r\n]+|{_SPACES}"
)
QWEN = GPT4.replace("{1,3}", "")  # one digit at a time


def bytes_split_by(pattern: str) -> pre_tokenizers.PreTokenizer:
    split = pre_tokenizers.Split(Regex(pattern), "isolated")
    return pre_tokenizers.Sequence([split, pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)])
