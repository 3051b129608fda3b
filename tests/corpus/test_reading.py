import gzip
import io
import json
import random
import unicodedata
import zipfile

import pandas as pd
import pytest

import tokviz
from tests.corpus.saving import (
    SUBTITLES,
    as_docx,
    as_parquet,
    as_pdf,
    as_picture,
    as_xlsx,
    as_zip,
    named,
    read,
)
from tokviz import TokvizError
from tokviz.corpus.profile import profile_of
from tokviz.corpus.reading.one_file import Choices
from tokviz.corpus.reading.read import read_files

TWO = ["The soup was cold", "Lovely staff and a good view"]
FRAME = pd.DataFrame(
    {"id": [1, 2], "link": ["https://example.org/reviews/first/long/address"] * 2, "said": TWO}
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "cp949") for text in ("똠얌꿍 맛집", "사과 배", "한글", "漢字 공부 ★")),
        *((text, "utf-16-le") for text in ("hi there", "안녕하세요 여러분")),
        *((text, "cp1252") for text in ("El niño comió.", "Die Straße ist schön.")),
    ],
)
def test_short_texts_in_other_encodings(text, encoding):
    corpus = read(text.encode(encoding))
    assert (corpus.texts, corpus.encoding) == ([text], encoding)
    assert encoding.upper() in corpus.notes[0]


def test_the_users_encoding_wins():
    assert read("사과".encode("cp949"), encoding="gb18030").texts == ["荤苞"]


def test_an_upload_read_twice():
    upload = named("one\ntwo", "a.txt")
    assert tokviz.read_corpus(upload).texts == tokviz.read_corpus(upload).texts == ["one", "two"]


def test_units():
    text = "a\r\nb\u2028c\x0cd\r\n \r\n\r\n  e\r\n"
    assert read(text).texts == ["a", "b\u2028c\x0cd", "  e"]
    assert read(text).notes == ["Left out 2 blank lines."]
    assert read(text, unit="paragraph").texts == ["a\nb\u2028c\x0cd", "  e"]
    assert read(text, unit="file").texts == ["a\nb\u2028c\x0cd\n \n\n  e"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.csv", "\ufefftitle,n\n{0},1\n{1},2\n"),
        ("table.txt", "id,text\n1,{0}\n2,{1}\n"),
        ("no-header.csv", "{0},5\n{1},4\n"),
        ("no-header.tsv", "neg\t{0}\npos\t{1}\n"),
        ("metadata.csv", "AB-0001|{0}|{0}\nAB-0002|{1}|{1}\n"),
        ("bars.txt", "AB-0001|{0}|{0}\nAB-0002|{1}|{1}\n"),
        ("bars.md", "| id | text |\n|---|---|\n| 1 | {0} |\n| 2 | {1} |\n"),
        ("coded.txt", "r_17,{0}\nr_18,{1}\n"),
        (
            "parts.jsonl",
            '{"content": "{0}"}\n{"content": [{"type": "image"}, {"type": "text", "text": "{1}"}]}',
        ),
        ("parts-first.jsonl", '{"content": [{"type": "text", "text": "{0}"}]}\n{"content": "{1}"}'),
        ("spaced.csv", "id, text\n1, {0}\n2, {1}\n"),
        ("hint.csv", "sep=;\nid;said\n1;{0}\n2;{1}\n"),
        ("title.csv", "Survey, spring\n\nid,comment\n1,{0}\n2,{1}\n"),
        ("comments.csv", "# Exported, today\n# By us\nn,said,stars\n1,{0},2\n\n2,{1},5\n,,\n"),
        (
            "form.csv",
            "When,What did you think of your visit?\n2026/03/01 9:00:00,{0}\n2026/03/02 10:30:00,{1}\n",
        ),
        ("index.csv", FRAME.to_csv()),
        ("one-column.csv", "리뷰\n{0}\n{1}\n"),
        ("years.csv", "comment,2023,2024\n{0},1,2\n{1},3,4\n"),
        ("r.tsv", '"said"\t"n"\n"1"\t"{0}"\t5\n"2"\t"{1}"\t4\n'),
        ("qualtrics.csv", 'id,Q1\nId,Tell us\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\n1,{0}\n2,{1}\n'),
        ("named.json", json.dumps({"alpha": {"said": TWO[0]}, "beta": {"said": TWO[1]}})),
        (
            "chat.json",
            json.dumps([{"text": ["The ", {"type": "bold", "text": "soup"}, " was cold"]}, {"text": TWO[1]}]),
        ),
        ("prose.csv", "{0}\n{1}\n"),
        ("prose.json", "{0}\n{1}\n"),
        ("strings.txt", json.dumps(TWO)),
        ("strings.jsonl", '"{0}"\n"{1}"\n'),
        ("keyed.json", json.dumps({"17": {"text": TWO[0]}, "18": {"text": TWO[1]}})),
        *(
            (f"{orient}.json", FRAME.to_json(orient=orient))
            for orient in ("columns", "index", "split", "values", "records")
        ),
        ("json.csv", FRAME.to_json(orient="records", lines=True)),
    ],
    ids=lambda value: value[:14],
)
def test_the_text_is_found_without_help(name, content):
    assert read(content.replace("{0}", TWO[0]).replace("{1}", TWO[1]), name).texts == TWO


@pytest.mark.parametrize(
    "prose",
    [
        "Hello, world\nGoodbye, moon",
        "Well; perhaps\nNo; never",
        "1,000 people came\n2,000 stayed away",
        "[1] First note\n[2] Second note",
        "[Enter the ghost]\nWho is there?",
        '["Quiet," she said]\nAnd left.',
        "{name} has joined\n{name} has left",
        "\tAn indented paragraph.\n\tAnd another.",
        "Please bring these.\n" + "\n".join(f"{n}.\tA numbered item" for n in range(1, 12)),
        '{"a": 1} is a JSON object.\nThis is not.',
        "# Title\n| a | b |\n|---|---|",
        '"Stop," he said.\n"Why," she asked.',
        "Name, rank and number\nwere all he gave, at first",
        "MZ세대는 이렇게 말한다\nBMW를 샀다",
        "BMW sales rose\nID3 tags fell",
        "\n".join(["春眠不觉晓,处处闻啼鸟", "夜来风雨声,花落知多少"] * 20),
        "WebVTT is a format\nfor subtitles",
        "오늘의 일기\n[가나] [오후 1:05] 밥 먹자\n[나] [오후 1:06] 그래",
        "# Title\nSome prose.\n| id | text |\n|---|---|\n" + "| 1 | a cell |\n" * 8 + "The end.",
        "either | or\nthis | that",
        "[Mina] [aside] said at 1:05\nnothing more",
        "좋아요,정말\n별로,다시는 안 가요",
    ],
)
def test_prose_stays_prose(prose):
    assert read(prose).texts == prose.split("\n")


def test_quotes_in_a_tsv_can_be_ordinary_characters():
    corpus = read('id\ttext\n1\t"well then\n2\tsecond\n3\tthird"\n4\tlast\n', "a.tsv")
    assert corpus.texts == ['"well then', "second", 'third"', "last"]


def test_cells_are_kept_as_typed_and_blanks_are_counted():
    typed = ["null", "None", "NA", "007", " padded ", "=1+1", "x" * 200_000]
    for corpus in (
        read("text,n\n" + "".join(f"{cell},1\n" for cell in [*typed, "", " "]), "a.csv", column="text"),
        read(json.dumps([*({"text": cell} for cell in typed), {"text": None}, {}]), "a.json", column="text"),
        read(as_parquet({"text": [*typed, None, ""]}), column="text"),
    ):
        assert (corpus.texts, corpus.notes) == (typed, ["Left out 2 blank texts."])
    assert read(as_xlsx(S=[["text"], *([cell] for cell in typed[:-1]), [12]])).texts == [*typed[:-1], "12"]


def test_workbook_with_a_cover_sheet_and_a_title():
    book = as_xlsx(
        Cover=[["Exported from the survey tool on the first of March"]],
        응답=[["Visits"], [], [None, "n", "said"], *([None, 1, t] for t in TWO)],
    )
    corpus = read(book, "misnamed.csv")
    assert (corpus.texts, corpus.format, corpus.sheet, corpus.column) == (TWO, "xlsx", "응답", "said")
    assert read(book, sheet="cover").texts == ["Exported from the survey tool on the first of March"]


def test_every_guess_can_be_overruled():
    content = "id,text\n1,one\n2,two"
    assert read(content, format="text").texts == content.split("\n")
    assert read(content, header=False, column="column 2").texts == ["text", "one", "two"]
    assert read("Hello, world\nGoodbye, moon", format="csv", header=False, column="1").texts == [
        "Hello",
        "Goodbye",
    ]


def test_a_folder_a_zip_and_a_list_make_the_same_corpus(tmp_path):
    files = {
        "a.txt": b"one",
        "b/c.csv": "id,text\n1,둘째 글입니다".encode("cp949"),
        "d.png": as_picture("PNG"),
        ".DS_Store": b"\0\0",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for source in (tmp_path, named(as_zip(files), "all.zip"), [tmp_path / name for name in list(files)[:3]]):
        corpus = tokviz.read_corpus(source)
        assert (corpus.texts, corpus.format, corpus.encoding) == (
            ["one", "둘째 글입니다"],
            "text, csv",
            "utf-8, cp949",
        )
        assert "d.png is a picture" in corpus.notes[1]


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.txt", unicodedata.normalize("NFD", "한글 한글"), "decomposed Hangul"),
        ("a.json", '["half \\ud83d pair"]', "surrogate pair"),
        ("a.txt", "cafe\u0301", "accent stored apart"),
        ("a.txt", "no\xa0break", "no-break space"),
        ("a.txt", "a text with one stray\0 NUL in it", "NUL"),
        ("a.csv", "id,text\n1,a stray\0 NUL", "NUL"),
    ],
)
def test_awkward_text_trains_with_a_note(tmp_path, name, content, note):
    (tmp_path / name).write_text(content, "utf-8")
    run = tokviz.train(tmp_path / name, "byte", min_frequency=1)
    assert run.merges
    assert note in " ".join(run.notes)


KOREAN = "\n".join(tokviz.sample("korean-small").texts)


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        ("a.txt", b"", {}, "empty or blank"),
        ("a.txt", random.Random(0).randbytes(5000), {}, "binary"),
        ("a.txt", bytes(5000), {}, "binary"),
        *(("a.txt", as_picture(kind), {}, "is a picture") for kind in ("BMP", "TIFF", "GIF", "JPEG", "WEBP")),
        ("a.txt", b"%PDF-1.4", {}, "is a PDF"),
        (
            "a.docx",
            as_zip({"[Content_Types].xml": "", "word/document.xml": ""}),
            {},
            "Word document that is damaged.*plain text",
        ),
        ("a.hwp", b"\xd0\xcf\x11\xe0...HWP Document File", {}, "HWP.*Text"),
        ("a.hwpx", as_zip({"mimetype": "", "Contents/section0.xml": ""}), {}, "HWP"),
        ("a.gz", gzip.compress(b"some text")[:-6], {}, "damaged or incomplete"),
        ("a.zip", as_zip({}), {}, "no files"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a")))), {}, "inside 3 other"),
        ("a.txt", KOREAN.encode()[:-2], {}, "Line 4 .* not UTF-8"),
        (
            "a.txt",
            KOREAN.encode("cp949").replace(b"\n", b"\n\xff", 1),
            {"encoding": "cp949"},
            "Line 2 .* not CP949",
        ),
        ("a.txt", "text", {"encoding": "korean-ish"}, "not a text encoding"),
        ("a.txt", "text", {"encoding": "hex"}, "not a text encoding"),
        ("a.txt", "some text", {"column": "title"}, "is plain text"),
        ("a.txt", "text", {"unit": "word"}, "Choose from 'line'"),
        ("a.csv", "id,title\n1,a", {"column": "text"}, "no column 'text'. Choose from 'id', 'title'"),
        ("a.csv", "id,title\n1,a", {"column": 1}, "Give its name"),
        ("a.csv", "id,title\n", {}, "no rows"),
        ("a.csv", "id,n\n1,2\n", {}, "contains words"),
        ("a.csv", "id,text\n1,fine\n2,not, quoted\n3,fine", {}, "Line 3 .* 3 cells"),
        ("a.csv", 'id,text\n1,"a, b"\n2,"open\n3,fine', {}, "line 3 .* not closed"),
        ("a.jsonl", '{"a": "x"}\n{"a": "y"\n{"a": "z"}', {}, "Line 2 "),
        ("a.jsonl", '{"a": "x"}\n{"a": "y\n{"a": "z"}', {}, "Line 2 "),
        ("a.txt", '[\n {"a": "x"},\n {"a": y}\n]', {}, "Line 3 "),
        ("a.json", '["a",\n]', {}, "no comma before"),
        ("a.json", "[" * 65 + '"a"' + "]" * 65, {}, "64 levels"),
        ("a.json", "[" * 100_000, {}, "64 levels"),
        ("a.txt", "a" * 1_000_001, {}, "no whitespace"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_refusals_name_the_cause(name, content, arguments, message):
    with pytest.raises(TokvizError, match=message):
        read(content, name, **arguments)


def test_json_may_nest_up_to_the_limit():
    assert read("[" * 64 + '"a"' + "]" * 64, "a.json").texts == ["a"]


@pytest.mark.parametrize(
    "content",
    [
        b"word " * 30_000,
        gzip.compress(b"word " * 30_000),
        as_zip({"a.txt": "word " * 15_000, "b.txt": "word " * 15_000}),
        as_parquet({"text": ["word " * 1000] * 100}),
        as_xlsx(S=[["word " * 1000]] * 100),
        as_docx(["word " * 1000] * 100),
        as_pdf([["word " * 1000] * 100]),
    ],
    ids=["text", "gzip", "zip", "parquet", "xlsx", "docx", "pdf"],
)
def test_the_limit_holds_also_once_unpacked(content):
    with pytest.raises(TokvizError, match="limit of 100 KB"):
        read_files([io.BytesIO(content)], Choices(), limit=100_000)


@pytest.mark.parametrize(
    ("source", "message"), [("no/such.txt", "Check the path"), (io.StringIO("a"), "binary mode")]
)
def test_what_is_no_file(source, message):
    with pytest.raises(TokvizError, match=message):
        tokviz.read_corpus(source)


def test_profile():
    profile = profile_of(tokviz.Corpus(["가 ab 가", "1!", "1!"]))
    assert (profile.texts, profile.duplicates, profile.words, profile.distinct_words) == (3, 1, 5, 3)
    assert profile.distinct_characters == 5
    assert profile.scripts == {"Hangul": 2, "Latin": 2, "Digits": 2, "Punctuation, symbols": 2}
    assert profile.commonest == [("가", 2), ("1!", 2), ("ab", 1)]


def test_a_random_part_follows_its_seed_and_keeps_the_order():
    corpus = tokviz.Corpus([f"{n:03}" for n in range(100)])
    assert corpus.part(2).texts == ["000", "001"]
    assert (
        corpus.part(9, seed=1).texts == sorted(corpus.part(9, seed=1).texts) != corpus.part(9, seed=2).texts
    )


def test_a_line_break_inside_a_cell_is_kept_as_it_is():
    assert read('id,text\r\n1,"one\r\ntwo"\r\n', "a.csv").texts == ["one\r\ntwo"]


def test_texts_keyed_by_name_are_all_kept():
    texts = {"greeting": "Hello there", "farewell": "Goodbye", "thanks": "Thank you"}
    assert read(json.dumps(texts), "a.json").texts == list(texts.values())
    assert read(json.dumps(texts), "a.json", column="thanks").texts == ["Thank you"]


def test_a_short_first_answer_is_no_header():
    assert read(as_xlsx(S=[["Great"], *([text] for text in TWO)])).texts == ["Great", *TWO]


def test_a_few_comments_beat_many_names():
    rows = "".join(
        f"{n},Mina Park {chr(97 + n % 26) * 2}{chr(97 + n // 26)},{f'{n}: {TWO[1]} today' * (n % 6 == 0)}\n"
        for n in range(240)
    )
    assert read("id,name,comment\n" + rows, "a.csv").column == "comment"


@pytest.mark.parametrize("rows", [2, 3, 300])
@pytest.mark.parametrize(
    "other",
    [
        lambda n, dice: (
            f"CC-BY 2.0 (France) Attribution: example.org #{1245 + n} ({dice.choice(['ab', 'Mina'])})"
        ),
        lambda n, dice: f"https://example.org/sentences/show/{n}/with/a/long/address",
        lambda n, dice: f"{dice.getrandbits(128):032x}",
        lambda n, dice: "All rights are reserved by the publisher of this collection",
    ],
    ids=["licence", "link", "id", "boilerplate"],
)
def test_short_sentences_beat_long_cells_that_are_no_language(other, rows):
    dice = random.Random(0)
    words = sorted(
        {word for text in tokviz.sample("english").texts for word in text.split() if word.isalpha()}
    )
    texts = [f"{word.capitalize()}." for word in dice.sample(words, rows)]
    assert read("".join(f"{other(n, dice)}\t{text}\n" for n, text in enumerate(texts))).texts == texts


def test_titles_beat_longer_lists_of_tags():
    dice, tags = (
        random.Random(0),
        ["international", "entertainment", "technology", "environment", "business", "science"],
    )
    titles = [" ".join(text.split()[:3]) for text in tokviz.sample("korean").texts[:60]]
    rows = [[" ".join(dice.sample(tags * 2, 3)), title] for title in titles]
    assert read(as_xlsx(S=[["a", "b"], *rows]), header=True).texts == titles


def test_bars_leave_quotes_and_commas_in_the_text():
    texts = ['"Wait, he said', 'and then, "no"']
    assert read("".join(f"LJ-{n}|{text}|x\n" for n, text in enumerate(texts)), "metadata.csv").texts == texts


def test_rows_that_two_stray_quotes_swallow_are_named():
    corpus = read('id,text\n1,fine\n2,"so good\n3,bad\n4,meh\n5,a screen of 27"\n6,fine\n', "a.csv")
    assert "lines 3 to 6 into one row" in corpus.notes[0]
    assert not any("Quotes" in note for note in read('id,text\n1,"one\ntwo"\n2,fine', "a.csv").notes)


def test_a_linked_folder_is_read_once(tmp_path):
    for name in ("corpus", "elsewhere"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(name)
    (tmp_path / "corpus" / "more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "corpus")
    assert tokviz.read_corpus(tmp_path / "corpus").texts == ["corpus", "elsewhere"]


def test_a_chosen_column_applies_in_the_files_that_have_it():
    files = [named("id,title,body\n1,One,A longer text", "a.csv"), named("id,review\n1,Two words", "b.csv")]
    corpus = tokviz.read_corpus(files, column="title")
    assert corpus.texts == ["One", "Two words"]
    assert "b.csv: There is no column 'title'. Took the column 'review'" in corpus.notes[1]


def test_a_header_may_leave_a_column_without_a_name():
    table = "id,,text\n" + "".join(f"{n},x{n},a sentence of some words {n}\n" for n in range(5))
    assert read(table, "a.csv", column="text").texts == [f"a sentence of some words {n}" for n in range(5)]


def test_json_may_mix_strings_and_records():
    assert read('["one two", {"text": "three four"}]', "a.json").texts == ["one two", "three four"]


def test_a_soft_line_break_in_subtitles_is_one():
    soft = SUBTITLES["a.ass"].replace("\\N", "\\n")
    assert read(soft, "a.ass").texts == read(SUBTITLES["a.ass"], "a.ass").texts


def test_a_formula_whose_result_is_empty_is_a_blank_cell():
    book = zipfile.ZipFile(io.BytesIO(as_xlsx(a=[["text"], ["one two"], ['=""'], ["three four"]])))
    files = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    files[sheet] = files[sheet].replace(b'<c r="A3">', b'<c r="A3" t="str">')  # as Excel stores it
    assert read(as_zip(files), "a.xlsx").texts == ["one two", "three four"]
