"""Subtitles, chats, Word and PDF files give their words and nothing else."""

import io
import zipfile

import pytest
from pypdf import PdfWriter

from tests.corpus.saving import SUBTITLES, as_docx, as_pdf, as_picture, as_zip, read
from tokviz import TokvizError

SPOKEN = ["밥 먹었니?", "Yes, at 12:30.", "Tom & Jo"]


@pytest.mark.parametrize("name", SUBTITLES)
@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp949", "\r\n"), ("utf-16", "\r")]
)
def test_subtitles_by_their_content(name, encoding, ending):
    corpus = read(SUBTITLES[name].replace("\n", ending).encode(encoding), "renamed.txt")
    assert (corpus.texts, corpus.format) == (SPOKEN, name[2:])


def test_a_subtitle_is_a_paragraph_and_the_guess_can_be_overruled():
    assert read(SUBTITLES["a.srt"], unit="paragraph").texts == ["\n".join(SPOKEN[:2]), SPOKEN[2]]
    assert read(SUBTITLES["a.srt"], format="text").texts[0] == "1"


@pytest.mark.parametrize(
    ("opening", "before", "notice"),
    [
        (
            "가나 님과 카카오톡 대화\n저장한 날짜 : 2026년 3월 3일 오전 9:00\n\n2026년 3월 2일 오후 1:05\n",
            "2026년 3월 2일 오후 1:05, 가나 : ",
            "2026년 3월 2일 오후 1:06, 다라님이 들어왔습니다.\n\n2026년 3월 3일 오전 8:00",
        ),
        (
            "Talk_2026.3.3 09:00-1.txt\n\n2026년 3월 2일 월요일\n",
            "2026. 3. 2. 13:05, 가나 : ",
            "2026. 3. 2. 13:06: 다라님이 나갔습니다.",
        ),
        (
            "",
            "[가나] [오후 1:05] ",
            "다라님이 나갔습니다.\n--------------- 2026년 3월 3일 화요일 ---------------",
        ),
        (
            "Mina with KakaoTalk Chats\n",
            "[Mina P.] [1:05 PM] ",
            "--------------- Tuesday, March 3, 2026 ---------------",
        ),
        ("", "Mar 2, 2026 at 1:05\u202fPM, Mina : ", "Tuesday, March 3, 2026"),
    ],
    ids=["android", "iphone", "windows", "windows-english", "iphone-english"],
)
def test_kakaotalk(opening, before, notice):
    chat = f"{opening}{before}밥 먹자\n{before}사진\n{notice}\n{before}시간 : 1:30, 어때?\n둘째 줄\n"
    corpus = read(chat.replace("\n", "\r\n"))
    assert (corpus.texts, corpus.format) == (["밥 먹자", "시간 : 1:30, 어때?", "둘째 줄"], "kakaotalk")
    assert "Left out 1 photo" in corpus.notes[1]


def test_kakaotalk_on_a_mac():
    chat = 'Date,User,Message\n2026-03-02 13:05:00,"가나","밥 먹자"\n2026-03-02 13:06:00,"다라","그래"\n'
    assert read(chat, "chat.csv").texts == ["밥 먹자", "그래"]


def test_word_with_a_table_and_tracked_changes():
    with zipfile.ZipFile(
        io.BytesIO(as_docx(["첫 문단입니다.", "", "CHANGED"], table=["a cell", "another"]))
    ) as plain:
        members = {name: plain.read(name) for name in plain.namelist()}
    members["word/document.xml"] = members["word/document.xml"].replace(
        b"<w:r><w:t>CHANGED</w:t></w:r>",
        b"<w:r><w:t>un</w:t></w:r><w:del><w:r><w:delText>sure</w:delText></w:r></w:del>"
        b"<w:ins><w:r><w:t>done</w:t></w:r></w:ins>",
    )
    corpus = read(as_zip(members), "essay.docx")
    assert (corpus.texts, corpus.format) == (["첫 문단입니다.", "undone", "a cell", "another"], "docx")


def test_pdf_names_the_pages_that_have_no_text():
    corpus = read(as_pdf([["The boat left.", "It was late."], [], ["The end."]]), "a.pdf")
    assert (corpus.texts, corpus.format) == (["The boat left.", "It was late.", "The end."], "pdf")
    assert corpus.notes[1].endswith("may be scans: 2.")


def test_a_scan_is_refused_as_one():
    with pytest.raises(TokvizError, match="is a scan"):
        read(as_picture("PDF"), "a.pdf")


def test_a_protected_pdf_is_read_unless_opening_it_needs_a_password():
    def protected(password):
        writer = PdfWriter(io.BytesIO(as_pdf([["The boat left."]])))
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(out := io.BytesIO())
        return out.getvalue()

    assert read(protected("")).texts == ["The boat left."]
    with pytest.raises(TokvizError, match="has a password"):
        read(protected("secret"))


def test_brackets_and_numbers_that_are_spoken_stay():
    srt = "1\n00:00:01,000 --> 00:00:02,000\n<Parasite> won. {웃음}\n42\n"
    assert read(srt).texts == ["<Parasite> won. {웃음}", "42"]


def test_rolling_captions_give_each_line_once():
    cues = ["so<c> today</c>", "so today", "so today\nwe<c> begin</c>", "we begin"]
    vtt = "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues))
    assert read(vtt).texts == ["so today", "we begin"]


def test_a_date_inside_a_message_stays():
    lines = ["모임 안내", "2026년 3월 5일", "2026년 3월 5일 오후 3:00, 학생회관 앞"]
    assert read("[가나] [오후 1:05] " + "\n".join(lines) + "\n[다라] [오후 1:06] 네").texts == [*lines, "네"]
