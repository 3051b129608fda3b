"""Files as their publishers ship them, against the standard library's reading of each."""

import csv
import json

import pytest

import tokviz


def lines(path, encoding="utf-8"):
    return path.open(encoding=encoding, newline="")


def tsv(encoding="utf-8", **dialect):
    def read(path):
        with lines(path, encoding) as file:
            return list(csv.DictReader(file, **{"delimiter": "\t"} | dialect))

    return read


def whole(path):
    return json.loads(path.read_bytes())


def by_line(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


FILES = {
    "klue_ynat_dev_rebuilt.json": (800, ["title"], whole),
    "klue_ynat_dev_noheader.csv": (2162, ["column 4"], tsv(delimiter=",", fieldnames=[1, 2, 3, "column 4"])),
    "klue_sts_dev.json": (113, ["sentence1", "sentence2"], whole),
    "nsmc_ratings_rebuilt.txt": (2028, ["document"], tsv()),
    "nsmc_cp949_transcoded.tsv": (699, ["document"], tsv("cp949")),
    "nsmc_utf16_transcoded.txt": (699, ["document"], tsv("utf-16")),
    "korsts_test.tsv": (1081, ["sentence1", "sentence2"], tsv(quoting=csv.QUOTE_NONE)),
    "ko_chatbot_qa.csv": (1507, ["Q", "A"], tsv(delimiter=",")),
    "gsm8k_test.jsonl": (177, ["question", "answer"], by_line),
    "koconovel_text.jsonl": (13, ["text"], by_line),
}


@pytest.mark.parametrize("name", FILES)
def test_upload(data, name):
    path, (count, columns, read) = data / "uploads" / name, FILES[name]
    records = read(path)
    assert len(records) == count
    guessed = tokviz.read_corpus(path)
    assert guessed.column in columns
    assert guessed.texts == [record[guessed.column] for record in records]
    for column in columns:
        assert tokviz.read_corpus(path, column=column).texts == [record[column] for record in records]


@pytest.mark.parametrize("name", ["escaped_quotes", "newlines", "newlines_crlf", "quotes_and_newlines"])
def test_csv_spectrum(data, name):
    path = data / "uploads" / "csv_spectrum" / f"{name}.csv"
    records = whole(path.with_suffix(".expected.json"))
    for column in records[0]:
        cells = [record[column] for record in records]
        if b"\r" not in path.read_bytes():  # this copy of newlines_crlf.csv has lost its carriage returns
            cells = [cell.replace("\r", "") for cell in cells]
        assert tokviz.read_corpus(path, column=column).texts == cells


@pytest.mark.parametrize(
    "name", ["texts/alice.txt", "texts/tiny_shakespeare.txt", "bench/ko/nsmc_reviews_1.txt"]
)
def test_any_few_lines_of_prose_stay_prose(data, name, tmp_path):
    prose = [line for line in (data / name).read_text("utf-8").split("\n") if line.strip()]
    with_commas = [line for line in prose if line.count(",") == 1]
    for source in (prose, with_commas):
        for start, size in zip(range(0, 400, 4), [1, 2, 3, 5, 30] * 20, strict=True):
            (tmp_path / "prose.txt").write_text("\n".join(source[start : start + size]), "utf-8")
            assert tokviz.read_corpus(tmp_path / "prose.txt").texts == source[start : start + size]
