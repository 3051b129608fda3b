import pytest

from tokviz import TokvizError
from tokviz.corpus.typed_counts import read_counts


@pytest.mark.parametrize(
    "typed",
    [
        "low 5\nlower 1200",
        "low: 5, lower: 1,200",
        "low,5\r\n\r\nlower,1200\r\n",
        "“low”: 5\n‘lower’ 1200",
        "[('low', 5),\n ('lower', 1200)]",
        "low\t5\nlower\t1200",
        "5 low\n1200 lower",
        "5× low, 1200x lower",
        "low × 2; lower = 1200; low x3",
        "{'low': 5,\n 'lower': 1200}",
        '("low", 5), ("lower", 1200)',
    ],
)
def test_counts_as_people_type_them(typed):
    corpus = read_counts(typed)
    assert (corpus.texts, corpus.counts) == (["low", "lower"], [5, 1200])


@pytest.mark.parametrize("line", ["lower", "lower -2", "lower 2.5", "lower two"])
def test_a_bad_line_is_named(line):
    with pytest.raises(TokvizError, match="Line 2"):
        read_counts(f"low 5\n{line}")
