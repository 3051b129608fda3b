"""Subtitles, chats, Word and PDF files give their words and nothing else."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.corpus.saving import SUBTITLES, as_docx, as_pdf, as_picture, as_zip, read
from tokviz import TokvizError, limits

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
    """Both files are `as_pdf([["The boat left."]])`, which pypdf encrypted with AES-128."""
    here = Path(__file__).parent
    assert read((here / "protected.pdf").read_bytes()).texts == ["The boat left."]
    with pytest.raises(TokvizError, match="has a password"):
        read((here / "password.pdf").read_bytes())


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


@pytest.mark.parametrize(
    ("sami", "spoken"),
    [
        ("<SAMI><BODY><SYNC Start=1><P Class=KRCC>one<SYNC Start=2><P Class=KRCC>two", ["one", "two"]),
        ("<SYNC Start=1><P>one<br>more\n<SYNC Start=2><P>two", ["one", "more", "two"]),
        ("<HEAD><TITLE>Film</TITLE></HEAD><BODY><SYNC Start=1>one</BODY>", ["one"]),
        (
            "<SAMI><SYNC Start=1><P Class=KRCC>비가 와요<P Class=ENCC>It is raining",
            ["비가 와요", "It is raining"],
        ),
        ("<SAMI><SYNC Start=3000ms><P>No!<SYNC Start=4000ms><P>No!</BODY></SAMI>", ["No!", "No!"]),
        ("<SAMI><SYNC Start=1><P>a <b and\nc<!-- <P>note --><SYNC Start=2><P>d", ["a <b and c", "d"]),
        ("<SYNC Start=1>a<br clear=all>b<hr><SYNC Start=2 c<SYNC Start 3>d<SYNC>e", [*"abcde"]),
        ('<SYNC Start=1><P><font color="red>a</font><SYNC Start=2><P KRCC><font color="red">b', ["a", "b"]),
        (
            "<SYNC Start=1>a</br>b&nbsp<SYNC Start=2>{\\an8}<marquee><font #f00>c</font color></marquee>",
            [*"abc"],
        ),
        (
            "<SAMI><HEAD><TITLE>Film</TITLE><STYLE>P {}</STYLE></HEAD><BODY><SYNC Start=1>a</BODY>" * 2,
            [*"aa"],
        ),
    ],
)
def test_sami_as_people_write_it(sami, spoken):
    assert read(sami, "a.smi").texts == spoken


@pytest.mark.parametrize(
    "title", ["<Parasite>", "<기생충>", "<I Am Sam>", "<A Quiet Place>", "<Style>", "<Title>", "<1917>", "<3"]
)
@pytest.mark.parametrize(
    "subtitles",
    [
        '<SAMI><SYNC Start=1><P Class=KRCC><font color="red"><i>See</i></font> {}',
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann><c.red><font color=red><I>See</I></font></c><00:01.500> {}",
        '1\n00:00:01,000 --> 00:00:02,000\n<font color="red"><i>See</i></font> {}',
    ],
)
def test_a_title_in_brackets_is_no_tag(subtitles, title):
    assert read(subtitles.format(title)).texts == [f"See {title}"]


def as_srt(cues, seconds_apart=1):
    starts = range(0, 60, seconds_apart)
    return "".join(
        f"{at + 1}\n00:00:{start:02},000 --> 00:00:{start + 1:02},000\n{cue}\n\n"
        for (at, cue), start in zip(enumerate(cues), starts, strict=False)
    )


def test_joined_srt_files_have_no_numbers_or_times_in_their_text():
    assert read("\ufeff" + as_srt(["a"]) + "\ufeff" + as_srt(["b"])).texts == ["a", "b"]


def test_the_text_beside_a_drawing_stays():
    lines = [r"{\p1}m 0 0 l 9 0{\p0}a sign", r"{\pos(1,2)\p1}m 0 0 l 9 0", r"{\pos(1,2)}said"]
    events = "".join(
        f"Dialogue: 0,0:00:0{n}.00,0:00:0{n}.50,Default,,0,0,0,,{it}\n" for n, it in enumerate(lines)
    )
    assert read(f"[Script Info]\nScriptType: v4.00+\n[Events]\n{events}").texts == ["a sign", "said"]


def test_srt_as_a_player_shows_it():
    corpus = read(as_srt([r"C:\New folder, Q&notes", "one<br>two", "Tom &amp; Jo"]))
    assert corpus.texts == [r"C:\New folder, Q&notes", "one", "two", "Tom & Jo"]


def test_rolling_srt_gives_each_line_once_but_a_line_said_again_stays():
    corpus = read(as_srt(["so today", "so today", "so today\nwe begin", "we begin", "we begin\nwith BPE"]))
    assert corpus.texts == ["so today", "we begin", "with BPE"]
    assert corpus.notes[1].startswith("Left out 4 lines")
    assert read(as_srt(["No!", "No!"], seconds_apart=2)).texts == ["No!", "No!"]


def test_an_srt_that_would_take_minutes_is_refused():
    with pytest.raises(TokvizError, match="read it as text"):
        read(as_srt(["a\n\n" + "1" * 30_000 + " b"]))


def test_vtt_counts_what_a_player_skips():
    corpus = read(
        "WEBVTT\n\n00:01.000 --> 00:02.000\n\nlost\n\n00:0x --> 1\ntoo\n\n00:03.000 --> 00:04.000\nkept"
    )
    assert corpus.texts == ["kept"]
    assert corpus.notes[1].startswith("Left out 2 blocks of text")


@pytest.mark.parametrize(
    ("before", "notice"),
    [
        ("2026. 3. 2. 17:03, 가나 : ", "2026. 3. 2. 17:04: A invited B."),
        ("2026. 3. 2. 17:03, 가나 : ", "2026. 3. 2. 17:04: Whatever a later version announces"),
        (
            "2026년 3월 2일 오후 1:05, 가나 : ",
            "2026년 3월 2일 오후 1:06, 다라님이 부방장에서 해제되었습니다.",
        ),
        ("[가나] [오후 1:05] ", "다라님이 부방장에서 해제되었습니다."),
        ("[가나] [오후 1:05] ", "채팅방 관리자가 메시지를 가렸습니다."),
        ("[Mina] [1:05 PM] ", "A invited B."),
    ],
)
def test_kakaotalk_keeps_only_what_has_the_form_of_a_message(before, notice):
    corpus = read(f"{before}밥 먹자\n{notice}\n{before}파일: 과제.pdf\n{before}선생님이 오셨습니다.")
    assert corpus.texts == ["밥 먹자", "선생님이 오셨습니다."]
    assert corpus.notes[1:] == ["Left out 1 photo, video, file or emoticon.", "Left out 1 notice."]


def test_a_mac_chat_loses_its_photos_and_notices_unless_a_column_is_chosen():
    cells = ["밥 먹자", "사진", "다라님이 들어왔습니다."]
    chat = "Date,User,Message\n" + "".join(f'2026-03-02 13:05:00,"가나","{cell}"\n' for cell in cells)
    assert read(chat, "chat.csv").texts == ["밥 먹자"]
    assert read(chat, "chat.csv", column="Message").texts == cells


def word_with(xml):
    with zipfile.ZipFile(io.BytesIO(as_docx(["HERE"]))) as plain:
        members = {name: plain.read(name) for name in plain.namelist()}
    document = members["word/document.xml"]
    return as_zip(members | {"word/document.xml": document.replace(b"<w:t>HERE</w:t>", xml.encode())})


@pytest.mark.parametrize(
    ("between", "texts", "notes"),
    [
        (
            '<w:r><mc:AlternateContent><mc:Choice Requires="w16se"/>'
            "<mc:Fallback><w:t>😀</w:t></mc:Fallback></mc:AlternateContent></w:r>",
            ["un😀done"],
            [],
        ),
        (
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>",
            ["undone"],
            ["Left out 1 piece of hidden text."],
        ),
        ('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>&lt;b></w:t></w:r>', ["un<b>done"], []),
        ("<w:del><w:r><w:br/></w:r></w:del>", ["undone"], []),
        ("<w:r><w:br/></w:r>", ["un", "done"], []),
        ('<w:r><w:br w:type="page"/></w:r>', ["un", "done"], []),
        ('<w:r><w:br w:type="column"/></w:r>', ["un", "done"], []),
        ("<w:r><w:t>a\nb</w:t></w:r>", ["una bdone"], []),
        ("<w:r><w:tab/></w:r>", ["un\tdone"], []),
        ("<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>" * 2, ["undone"], ["Left out 2 equations."]),
        ('<w:r><w:footnoteReference w:id="2"/></w:r>', ["undone"], ["Left out 1 footnote or endnote."]),
        ("<w:fldSimple w:instr='DATE'><w:r><w:t>&lt;2024></w:t></w:r></w:fldSimple>", ["un<2024>done"], []),
        ("<w:dir><w:r><w:cr/><w:t>a</w:t><w:ptab/></w:r></w:dir>", ["un", "a\tdone"], []),
        (
            "<w:r><w:ruby><w:rt><w:r><w:t>한</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>漢</w:t></w:r></w:rubyBase>"
            "</w:ruby></w:r>",
            ["un漢done"],
            ["Left out 1 phonetic guide."],
        ),
    ],
    ids=[
        "emoji",
        "hidden",
        "not hidden",
        "deleted break",
        "break",
        "page",
        "column",
        "newline",
        "tab",
        "equations",
        "footnote",
        "field",
        "direction",
        "phonetic guide",
    ],
)
def test_word_gives_what_word_shows(between, texts, notes):
    corpus = read(word_with(f"<w:t>un</w:t></w:r>{between}<w:r><w:t>done</w:t>"), "a.docx")
    assert (corpus.texts, corpus.notes[1:]) == (texts, notes)


@pytest.mark.parametrize(
    ("name", "text"), [("strict-format.docx", "Test"), ("korean_uhc.pdf", "사과가 맛있어요")]
)
def test_real_documents(data, name, text):
    assert read((data / "uploads" / name).read_bytes(), name).texts == [text]


def test_pdf_ligatures_are_letters_and_a_hyphen_at_the_end_of_a_line_stays():
    assert read(as_pdf([[r"the mis\256ts are well-", "known"]])).texts == ["the misfits are well-", "known"]


def test_several_visitors_can_read_a_pdf_at_once():
    words = [f"page {n}" for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda word: read(as_pdf([[word]])).texts[0], words)) == words


def test_a_pdf_that_unpacks_past_the_memory_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PDF_MEMORY_BYTES", 150 * 10**6)
    assert read(as_pdf([["small"]])).texts == ["small"]
    with pytest.raises(TokvizError, match="too complex"):
        read(as_pdf([["a" * 30_000] * 3000]))
