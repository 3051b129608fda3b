"""The rules that docs/corpora.md states for units, encodings and tables."""

import io

import pytest
from openpyxl import Workbook

import tokviz
from tests.corpus.saving import as_xlsx, named, read
from tokviz import TokvizError
from tokviz.corpus.reading.read import read_table
from tokviz.corpus.sources import as_corpus

CODE = "def f(x):\n    if x:\n        return g(x)\n\n    return [x]"
TWO = ["The soup was cold", "Lovely staff and a good view"]


def test_a_list_of_file_names_is_refused_and_a_list_of_paths_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("corpus.txt", "more"):
        (tmp_path / name).write_text(f"in {name}")
    for names in (["corpus.txt"], ("corpus.txt", "more"), ["misspelt.txt"]):
        with pytest.raises(TokvizError, match=r"tokviz\.read_corpus"):
            tokviz.train(names, "plain")
    assert as_corpus(["more", "words"]).texts == ["more", "words"]
    assert as_corpus([tmp_path / "corpus.txt", tmp_path / "more"]).texts == ["in corpus.txt", "in more"]
    assert as_corpus(tmp_path.glob("*.txt")).texts == ["in corpus.txt"]


def test_each_file_gets_its_own_unit_unless_one_is_given():
    files = [named("a,1\nb,2\n", "a.py"), named(CODE, "script"), named("one\ntwo", "notes.txt")]
    assert tokviz.read_corpus(files).texts == ["a,1\nb,2", CODE, "one", "two"]
    assert tokviz.read_corpus(files, unit="line").texts[:3] == ["a,1", "b,2", "def f(x):"]
    assert as_corpus(CODE).texts == [CODE]


@pytest.mark.parametrize("lines", [1, 3, 30, 300])
def test_korean_utf8_that_lacks_a_byte_is_refused_with_its_line(lines):
    encoded = [text.encode() for text in tokviz.sample("korean").texts[:lines]]
    encoded[lines // 2] = encoded[lines // 2].replace(b"\xec", b"", 1)
    with pytest.raises(TokvizError, match=f"Line {lines // 2 + 1} .* not UTF-8"):
        read(b"\n".join(encoded))


def test_utf8_that_lacks_a_byte_is_refused_in_every_script(data):
    rows = [
        line.split("\t") for line in (data / "texts" / "udhr_parallel.tsv").read_text("utf-8").splitlines()
    ]
    for language in ("ko", "ja", "zh", "es", "de", "tr", "fi", "ru", "ar", "hi", "th", "vi", "fr"):
        whole = "\n".join(row[rows[0].index(language)] for row in rows[1:9]).encode()
        at = max(at for at, byte in enumerate(whole) if byte > 127)
        with pytest.raises(TokvizError, match=f"Line {whole[:at].count(10) + 1} .* not UTF-8"):
            read(whole[:at] + whole[at + 1 :])


@pytest.mark.parametrize("english", [10, 1000])
def test_lines_of_english_do_not_outvote_the_korean_after_them(english):
    lines = [*["We walk to the park, since it is warm."] * english, "오늘은 날씨가 좋아서 공원에 갑니다."]
    assert read("\r\n".join(lines).encode("cp949")).texts == lines


@pytest.mark.parametrize(("text", "encoding"), [("안녕하세요 여러분", "cp949"), ("a café", "cp1252")])
def test_a_file_with_the_mark_of_utf8_is_never_read_as_another_encoding(text, encoding):
    with pytest.raises(TokvizError, match=r"Line 2 .* not UTF-8"):
        read("Hello\n".encode("utf-8-sig") + text.encode(encoding))


def test_the_mark_of_a_second_file_is_kept_with_a_note():
    corpus = read("one\n".encode("utf-8-sig") + "two\n".encode("utf-8-sig"))
    assert corpus.texts == ["one", "\ufefftwo"]
    assert "byte-order mark" in corpus.notes[0]


def test_a_guessed_encoding_is_shown_with_the_first_line_that_depends_on_it():
    data = "Ann Lee\nJohn Smith\nJosé Muñoz\n".encode("cp1252")
    guessed = read(data)
    assert f"{guessed.encoding.upper()}, in which line 3 has {guessed.texts[2]!r}" in guessed.notes[0]
    chosen = read(data, encoding="cp1252")
    assert (chosen.texts[2], chosen.notes) == ("José Muñoz", [])


def test_a_course_shows_its_guessed_encoding_and_takes_another(tmp_path):
    (path := tmp_path / "week.md").write_bytes("# Week one\nAsk José Muñoz.\n".encode("cp1252"))
    assert "line 2 has 'Ask José Mu" in tokviz.course(path).notes[0]
    chosen = tokviz.course(path, encoding="cp1252")
    assert (chosen.cards["week-one"].template, chosen.notes) == ("Ask José Muñoz.", [])


def test_a_table_of_labels_asks_for_its_column(data):
    path = data / "uploads" / "klue_ner_dev_head.tsv"
    with pytest.raises(TokvizError, match="a header, or data"):
        tokviz.read_corpus(path)
    with pytest.raises(TokvizError, match=r"labels that repeat.*'column 1', 'column 2': column="):
        tokviz.read_corpus(path, header=False)
    assert tokviz.read_corpus(path, column="1").texts[:2] == ["경", "찰"]


def test_each_table_is_read_as_if_it_were_alone():
    files = [named("id,title\n1,Soup", "a.csv"), named(f"id,title,body\n1,View,{TWO[1]}", "b.csv")]
    assert tokviz.read_corpus(files).texts == ["Soup", TWO[1]]


@pytest.mark.parametrize(
    ("first", "second", "third", "is_header"),
    [
        ("review_text", "{0}", "{1}", True),
        ("REVIEW_TEXT", "{0}", "{1}", True),
        ("Review Text", "{0}", "{1}", True),
        ("review_text,", "{0},", "{1},", True),
        ("My survey\nmood,said", "sad,{0}", "glad,{1}", True),
        ("said,stars", "{0},4", "{1},5", True),
        ("key,said", "AB-1,{0}", "AB-2,{1}", True),
        ("0,1", "pos,{0}", "neg,{1}", True),
        ("Great,5", "{0},4", "{1},3", False),
        ("pos,Great", "pos,{0}", "neg,{1}", False),
        ("How was your visit today?", "{0}", "{1}", True),
        ("mood,said", "sad,{0}", "glad,{1}", True),
        ("calm,Great.", "sad,{0}", "glad,{1}", False),
        ("Great", "{0}", "{1}", False),
    ],
)
def test_the_rules_for_a_header(first, second, third, is_header):
    texts = read("\n".join([first, second, third]).format(*TWO), "a.csv").texts
    assert texts[-2:] == TWO
    assert len(texts) == (2 if is_header else 3)


def test_a_first_row_that_no_rule_decides_is_asked_about():
    rows = [["Ann Lee", "very good"], ["Bo Chen", "too cold"]]
    for content in ("\n".join(map(",".join, rows)), as_xlsx(Sheet=rows)):
        with pytest.raises(TokvizError, match=r"header, or data.*'Ann Lee'.*--no-header"):
            read(content, "a.csv")
        assert len(read(content, "a.csv", header=True).texts) == 1
        assert read(content, "a.csv", column="column 2").texts == ["very good", "too cold"]


def test_an_answer_about_the_header_leaves_the_prose_beside_the_table_alone():
    files = [named("Ann Lee,very good\nBo Chen,too cold", "a.csv"), named("Well, yes\nOh, no", "b.txt")]
    assert tokviz.read_corpus(files, header=True).texts[1:] == ["Well, yes", "Oh, no"]


def test_a_text_file_with_uneven_tabs_is_asked_about():
    content = "1\tThe soup was cold\n2\tFine by me\nno tab here\n3\tA good view"
    with pytest.raises(TokvizError, match=r"may be a table.*--input-format"):
        read(content)
    assert read(content, format="text").texts == content.split("\n")
    assert read(content, format="csv").texts == ["The soup was cold", "Fine by me", "A good view"]


@pytest.mark.parametrize("cells", [["a|b|c", "d|e|f"], ["x|1|a+b, c+d", "y|2|e+f, g+h"], ["1", "2"]])
def test_one_column_of_answers_stays_one(cells):
    content = "\n".join(["Paste your line", *cells])
    assert read_table(named(content, "answers.csv"), 1000) == {"Paste your line": cells}


def test_a_hidden_sheet_is_taken_only_by_name():
    book = Workbook()
    for text in ("text", "a visible sentence"):
        book.active.append([text])
    hidden = book.create_sheet("old")
    hidden.sheet_state = "hidden"
    for text in ("text", *(f"a much longer hidden sentence, number {n}" for n in range(9))):
        hidden.append([text])
    book.save(file := io.BytesIO())
    assert tokviz.read_corpus(named(file.getvalue(), "a.xlsx")).texts == ["a visible sentence"]
    assert len(tokviz.read_corpus(named(file.getvalue(), "a.xlsx"), sheet="old").texts) == 9


def test_a_line_that_is_said_again_is_kept_where_captions_do_not_roll():
    cues = ["Ready?\nYes", "Yes\nGo", "Where to?", "Home", "Fine"]
    srt = "\n".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{cue}\n" for n, cue in enumerate(cues, 1))
    assert tokviz.read_corpus(named(srt.encode(), "a.srt")).texts == "\n".join(cues).split("\n")


@pytest.mark.parametrize(("text", "encoding"), [("사과가 맛있어요", "cp949"), ("José Muñoz", "cp1252")])
@pytest.mark.parametrize("certain", ["utf-8", "utf-16", "utf-32"])
def test_among_several_files_a_chosen_encoding_leaves_a_certain_one_alone(text, encoding, certain):
    files = [named(text.encode(encoding), "old.txt"), named(text.encode(certain), "new.txt")]
    assert tokviz.read_corpus(files, encoding=encoding).texts == [text, text]


def test_json_lines_that_are_read_as_text_are_not_code(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a"}\n' * 12)
    assert len(tokviz.read_corpus(tmp_path / "a.jsonl", format="text").texts) == 12
