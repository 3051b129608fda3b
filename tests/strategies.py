"""Corpora and settings for the property tests: few distinct letters, so that pairs repeat and tie."""

from hypothesis import strategies as st

from tokviz.training.pipeline.kinds import KINDS

LETTERS = ["a", "a", "b", "b", "c", "ab", "aaa", "A", "1", "'s", ".", "#", "한", "글", "ㅋㅋ"]
SPACES = [" ", " ", " ", "  ", "\t", "\n", "\r\n", " \n ", "\xa0", "\u3000", "\u2028", "\x85", "\x1c", "\x0b"]
AWKWARD = [
    *(
        "é",
        "e\u0301",
        "\u0301",
        "¨",
        "İ",
        "Σ",
        "ß",
        "ﬁ",
        "㎡",
        "…",
        "中",
        "べ",
        "मनु",
        "ﷺ",
        "\u1112\u1161\u11ab",
    ),
    *("😀", "👩\u200d💻", "\u200b", "\ufeff", "\ufffd", "\0", "▁", "Ġ", "<unk>", "[UNK]", "[SEP]", "␀"),
]


def strings_of(*groups, most=14):
    return st.lists(st.one_of(*map(st.sampled_from, groups)), max_size=most).map("".join)


texts = strings_of(LETTERS, LETTERS, LETTERS, SPACES, AWKWARD)
corpora = st.lists(texts, max_size=8).map(lambda lines: [*lines, "ab"])

OPTIONS = {
    "unicode_normalizer": st.sampled_from([None, "nfc", "nfd", "nfkc", "nfkd"]),
    "strip_accents": st.sampled_from([None, True, False]),
    "wordpieces_prefix": st.sampled_from(["##", "@@"]),
    "suffix": st.sampled_from(["</w>", "_$"]),
    "end_of_word": st.sampled_from([None, "·", "_"]),
}
OURS = ("pattern", "split_digits")  # the library's classes lack them, and they have a test of their own


def options_of(kind):
    return st.fixed_dictionaries(
        {},
        optional={name: OPTIONS.get(name, st.booleans()) for name in KINDS[kind].options if name not in OURS},
    )


@st.composite
def trainings(draw):
    """A corpus and the arguments of `train`, of any kind."""
    kind = draw(st.sampled_from(list(KINDS)))
    return draw(corpora), {"kind": kind, **draw(options_of(kind))}


@st.composite
def colliding_trainings(draw):
    """Trainings whose marker is an ordinary letter, so that merges spell tokens which are already in use."""
    marker = draw(st.sampled_from(["a", "ab", "aa", ""]))
    arguments = draw(
        st.sampled_from(
            [{"kind": "wordpiece", "wordpieces_prefix": marker}, {"kind": "char", "suffix": marker}]
        )
    )
    return [*draw(st.lists(strings_of("aab", "abc ", most=20), max_size=6)), "ab"], arguments
