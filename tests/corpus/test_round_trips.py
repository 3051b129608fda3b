"""Whatever is written is read back, and nothing but a TokvizError is ever raised."""

import contextlib
import csv
import gzip
import json

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import tokviz
from tests.corpus.saving import (
    SUBTITLES,
    as_csv,
    as_docx,
    as_jsonl,
    as_parquet,
    as_pdf,
    as_xlsx,
    as_zip,
    read,
)
from tests.strategies import strings_of

CELL_PARTS = [
    "soup",
    "한글",
    " ",
    " ",
    ",",
    ", ",
    ";",
    "\t",
    '"',
    '""',
    "\n",
    "\\",
    "'",
    "null",
    "007",
    "é",
    "😀",
    "#",
    "{",
]
cells = st.lists(strings_of(CELL_PARTS, most=6).filter(str.strip), min_size=1, max_size=6)


def rows_of(texts):
    return [["id", "text", "label"], *([number, text, number % 2] for number, text in enumerate(texts))]


def records_of(texts):
    return [{"id": number, "text": text} for number, text in enumerate(texts)]


WRITERS = {
    "comma.csv": lambda texts: as_csv(rows_of(texts)),
    "semicolon.csv": lambda texts: as_csv(rows_of(texts), delimiter=";"),
    "quoted.csv": lambda texts: as_csv(rows_of(texts), quoting=csv.QUOTE_ALL),
    "tabs.tsv": lambda texts: as_csv(rows_of(texts), delimiter="\t"),
    "title.csv": lambda texts: as_csv([["A survey", "", ""], ["", "", ""], *rows_of(texts)]),
    "one-column.csv": lambda texts: as_csv([["text"], *([text] for text in texts)]),
    "list.json": lambda texts: json.dumps(records_of(texts), indent=2, ensure_ascii=False),
    "nested.json": lambda texts: json.dumps(
        {"version": "1", "data": [{"doc": each} for each in records_of(texts)]}
    ),
    "lines.jsonl": lambda texts: as_jsonl(records_of(texts), ensure_ascii=False),
    "table.parquet": lambda texts: as_parquet(records_of(texts)),
    "nested.parquet": lambda texts: as_parquet([{"docs": [each]} for each in records_of(texts)]),
    "book.xlsx": lambda texts: as_xlsx(Sheet=rows_of(texts)),
}


@pytest.mark.parametrize("name", WRITERS)
@given(
    texts=cells,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    packing=st.integers(0, 2),
)
@example(texts=["한글;", "soup;", ";"], encoding="utf-8", packing=0)
@example(texts=["soup;", ";", ";"], encoding="utf-8", packing=0)
@example(texts=[";", "soup;soup", ";"], encoding="utf-8", packing=0)
@example(texts=[";", "soup;soup"], encoding="utf-8", packing=0)
def test_every_format(name, texts, encoding, packing):
    # With both, each line of the cell could be a row of a TSV file that does not quote.
    assume(name != "tabs.tsv" or not any("\t" in text and "\n" in text for text in texts))
    data = WRITERS[name](texts)
    data = data.encode(encoding) if isinstance(data, str) else data
    data, name = [(data, name), (gzip.compress(data), f"{name}.gz"), (as_zip({name: data}), "all.zip")][
        packing
    ]
    assert read(data, name, column=" TEXT ").texts == texts


KOREAN = [
    text for text in tokviz.sample("korean").texts if text.encode("cp949", "replace").decode("cp949") == text
]
SENTENCES = {
    "cp949": KOREAN,
    "cp932": ["今日は図書館で本を読みました。", "駅前のカフェは混んでいます。", "明日の会議は10時からです。"],
    "euc_jp": ["今日は図書館で本を読みました。", "駅前のカフェは混んでいます。"],
    "gb18030": ["我们明天去图书馆看书。", "这家饭馆的面条很好吃。", "火车下午三点到站。"],
    "big5": ["我們明天去圖書館看書。", "這家飯館的麵條很好吃。"],
    "cp1252": [
        "Le café de la gare est déjà fermé, mais la boulangerie reste ouverte jusqu’à midi.",
        "Die Straße vor unserem Haus ist schön, und im Frühling blühen dort große Bäume.",
    ],
    "cp1251": ["Завтра мы пойдём в библиотеку.", "Поезд приходит в три часа."],
    "utf-16-le": [*KOREAN[:20], "hi there", "Привет мир"],
    "utf-16-be": [*KOREAN[:20], "hi there", "Привет мир"],
    "utf-32": ["hi there", "안녕"],
}


@pytest.mark.parametrize("encoding", SENTENCES)
@given(data=st.data(), ending=st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_encoding_and_line_ending(encoding, data, ending):
    lines = data.draw(st.lists(st.sampled_from(SENTENCES[encoding]), min_size=1, max_size=4))
    assert read(ending.join(lines).encode(encoding)).texts == lines


@pytest.mark.parametrize("name", ["file.txt", "file.csv", "file.json"])
@given(
    st.binary(max_size=60) | strings_of(CELL_PARTS, ["[", "]", "}", ":", "\r", "text", "1", "\0"], most=30)
)
def test_arbitrary_content_gives_a_corpus_or_a_clear_error(name, data):
    with contextlib.suppress(tokviz.TokvizError):
        assert any(map(str.strip, read(data, name).texts))


SOUND = {name: write(["first text", "둘째, 글"]) for name, write in WRITERS.items()}
SOUND |= {"all.zip": as_zip({"a.txt": "text"}), "text.gz": gzip.compress(b"text")}
SOUND |= {"a.docx": as_docx(["text"]), "a.pdf": as_pdf([["text"]]), **SUBTITLES}


@pytest.mark.parametrize("name", SOUND)
@given(place=st.integers(0, 999), patch=st.binary(max_size=3), lost=st.sampled_from([0, 1, 3, 10**6]))
def test_a_damaged_file_gives_a_corpus_or_a_clear_error(name, place, patch, lost):
    content = SOUND[name].encode() if isinstance(SOUND[name], str) else SOUND[name]
    at = len(content) * place // 1000
    with contextlib.suppress(tokviz.TokvizError):
        assert any(map(str.strip, read(content[:at] + patch + content[at + lost :], name).texts))
