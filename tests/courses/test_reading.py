"""A lecturer's own course."""

from pathlib import Path

import pytest

import tokviz
from tokviz.courses.facts import facts_of
from tokviz.courses.guide_data import card_data
from tokviz.wording import speaking

CLASS = """\
# Week 3

## 병합

### First merge
Count the {pairs}. **Then** press Page Down.

http://127.0.0.1:8501/?sample=korean-small&merges=8&step=2&until=4&look=words

### Which one?
Pick one.

- [ ] `a`
  Too rare.
- [x] `b`

## Comparing

### First merge
</compare?sample=english&sentence=a+b>

[Bytes alone](?rows=["byte"]), and [a paper](https://example.org/paper?id=1).

```
# not a heading
/not an address
```
"""


@pytest.fixture
def read(tmp_path):
    def course_of(text, encoding="utf-8"):
        (file := tmp_path / "class.md").write_bytes(text.encode(encoding))
        return tokviz.course(file)

    return course_of


def test_headings_text_and_addresses(read):
    course = read(CLASS)
    assert [(chapter.title, [card.id for card in chapter.cards]) for chapter in course.chapters] == [
        ("병합", ["first-merge", "which-one"]),
        ("Comparing", ["first-merge-2"]),
    ]
    first, question, last = course.cards.values()
    assert (first.title, first.text) == ("First merge", "Count the {pairs}. **Then** press Page Down.")
    assert (first.scene.sample, first.scene.step, first.until, first.look) == ("korean-small", 2, 4, "words")
    assert (question.text, question.scene.merges, question.until) == ("Pick one.", 8, 2)
    assert [(it.text, it.is_right, it.feedback) for it in question.choices] == [
        ("`a`", False, "Too rare."),
        ("`b`", True, ""),
    ]
    assert (last.address, last.scene.sentence) == ("/compare?card=first-merge-2", "a b")
    assert "# not a heading\n/not an address" in last.text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLASS.replace("\n", "\r\n"), "utf-8-sig"),
        (CLASS.replace("\n", "  \n"), "utf-8"),
        (CLASS.replace("\n", "\r"), "utf-16"),
        (CLASS.replace("# Week 3\n", "\n").replace("## ", "# "), "utf-8"),
    ],
)
def test_as_people_save_it(read, text, encoding):
    def outline(course):
        return [(card.title, card.text.split(), card.scene, card.choices) for card in course.cards.values()]

    assert outline(read(text, encoding)) == outline(read(CLASS))


def test_headings_of_one_level_are_the_cards_of_one_chapter(read):
    [chapter] = read("# One\n/scores\n# Two\nText\n").chapters
    assert (chapter.title, [card.address for card in chapter.cards]) == (
        "class",
        ["/scores?card=one", "/scores?card=two"],
    )


def test_the_address_of_one_of_our_cards_brings_its_scene(read):
    card = read("# Mine\nhttp://localhost:8501/?card=ties&step=3\n").cards["mine"]
    assert (facts_of(card.scene).learned, card.scene.step) == (
        facts_of(tokviz.course().cards["ties"].scene).learned,
        3,
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("http://127.0.0.1:8501/compar?sample=english", "'/compar'"),
        ("/?sample=klingon", "'sample=klingon'"),
        ("/?merges=ten&colour=red", "'merges=ten', 'colour=red'"),
        ("/?kept=1234", "only your browser has"),
        ("/?source=upload&upload=1234", "only your browser has"),
        ("/compare?look=words", "no part 'words'"),
        ("/?until=-1", "number of a merge"),
        ("/?card=nothing", "no card 'nothing'"),
        ("/?source=counts&counts=", "word"),
        ("See [this](?ties=last).", "'ties=last'"),
    ],
)
def test_a_bad_address_is_reported_with_its_line(read, line, cause):
    with pytest.raises(tokviz.TokvizError, match=r"^class\.md, line 4: ") as raised:
        read(f"# Card\nText.\n\n{line}\n")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        ("# A\n/scores\n/compare\n", "line 3: This card already"),
        ("a" * 1_000_001, "larger than 1 MB"),
    ],
    ids=["empty", "two addresses", "large"],
)
def test_other_mistakes(read, text, cause):
    with pytest.raises(tokviz.TokvizError, match=cause):
        read(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(tokviz.TokvizError, match="Check the path"):
        tokviz.course(tmp_path / "none.md")


def test_a_lecturers_text_cannot_run_as_html_or_load_anything(read):
    hostile = "<script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](https://example.org/b.png)"
    data = card_data(read(f"# Card\n{hostile}\n\n- [x] {hostile}\n  {hostile}\n").cards["card"])
    for html in (data["html"], data["choices"][0]["html"], data["choices"][0]["feedback"]):
        assert "&lt;script&gt;" in html
        assert not any(part in html for part in ("<script", "<img", 'href="javascript'))


@pytest.mark.parametrize("line", ["https://example.org/paper", "    /compare?sample=english"])
def test_a_web_link_or_indented_code_on_its_own_line_is_text(read, line):
    [card] = read(f"## A\n\n### B\nSee:\n\n{line}\n").cards.values()
    assert line in card.text
    assert card.scene.page == "merges"


def test_many_cards_with_one_title_get_their_own_ids(tmp_path):
    (path := tmp_path / "many.md").write_text("# Same 3\ntext\n" + "# Same\ntext\n" * 10_000)
    ids = list(tokviz.course(path).cards)
    assert ids[:4] + ids[-1:] == ["same-3", "same", "same-2", "same-4", "same-10001"]


@pytest.mark.parametrize(
    "line",
    [
        "</w>",
        "</s> ends a text.",
        "`</w>`",
        "$5 or $10",
        "low$, er$, and est$",
        "https://example.org/book/?chapter=2",
        "http://localhost:8888/tree",
        "[1] A paper",
        "- [1] A paper",
    ],
)
def test_what_only_resembles_an_address_a_formula_or_a_question_is_text(read, line):
    [card] = read(f"# Card\n{line}\n").cards.values()
    assert (card.text, card.choices) == (line, [])
    assert "<math" not in card_data(card)["html"]


@pytest.mark.parametrize(
    "choices",
    [
        "-\t[x] a\n-\t[ ] b\n\tWhy.",
        "1. [x] a\n2. [ ] b\n   Why.",
        "- [X] a\n- [] b\n  Why.",
        "  * [x] a\n  * [ ] b\n    Why.",
        "- [x] a\n\n- [ ] b\n\n  Why.",
        "- Which?\n    - [x] a\n    - [ ] b\n      Why.",
    ],
)
def test_a_question_is_read_however_its_list_is_written(read, choices):
    [card] = read(f"# Card\nPick.\n\n{choices}\n\nAfter.\n").cards.values()
    assert [(it.text, it.is_right, it.feedback) for it in card.choices] == [
        ("a", True, ""),
        ("b", False, "Why."),
    ]
    assert (card.text[:5], card.text[-6:]) == ("Pick.", "After.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("    - [x] a", "not in a list"),
        ("[x] a", "not in a list"),
        ("-[x] a", "not in a list"),
        ("- [v] a\n- [ ] b", "line of its own"),
        ("localhost:8501/?sampel=english", "'sampel=english'"),
        ("https://example.org/tokviz/?sampel=english", "'sampel=english'"),
        ("/?chapter=none", "no chapter 'none'"),
        ("![a](none.png)", "none.png"),
        ("![a](../a.png)", "outside"),
        ("![a](class.md)", "not an image"),
        ("$$x^$$", "formula"),
        (r"$\fraq{a}{b}$", "fraq"),
        ("![a](my figure.png)", "has a space"),
        ("- a\n- [x] b", "among a question's answers"),
        ("# B {.slid}", "'.slid'"),
    ],
)
def test_what_cannot_be_read_is_reported_with_its_line(read, text, cause):
    with pytest.raises(tokviz.TokvizError, match=r"^class\.md, line 4: ") as raised:
        read(f"# Card\nText.\n\n{text}\n")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        "localhost:8501/scores?merges=3",
        "“http://127.0.0.1:8501/scores?merges=3”",
        "[http://localhost:8501/scores?merges=3](http://localhost:8501/scores?merges=3)",
        "/scores?merges=3\n---",
        "- `/scores?merges=3`",
        "https://example.org/class/index.html#/scores?merges=3",
    ],
)
def test_an_address_as_editors_leave_it(read, line):
    [card] = read(f"---\ntitle: Week 3\n---\n# Card\nText.\n\n{line}\n").cards.values()
    assert (card.text, card.scene.page, card.scene.merges) == ("Text.", "scores", 3)


def test_our_cards_and_chapters_between_a_lecturers(read):
    text = "# A\n## Mine\nText.\n/scores\n/?card=walls\n## Ties\n/?card=ties&lang=ko\n# B\n/?chapter=why\n"
    first, second = read(text).chapters
    with speaking("ko"):
        korean = tokviz.course()
        assert read(text).cards["walls"].text == korean.cards["walls"].text
    assert [card.title for card in first.cards] == ["Mine", tokviz.course().cards["walls"].title, "Ties"]
    assert first.cards[2].text == korean.cards["ties"].text
    assert [card.id for card in second.cards] == [card.id for card in korean.chapters[0].cards]


def test_a_slide_with_an_image_and_formulas(read, tmp_path):
    (tmp_path / "my figure.png").write_bytes(b"image")
    hostile = r"$\text{<script>} \href{javascript:a}{b}$"
    data = card_data(read(f"# A {{.slide}}\n![b](<my figure.png>) $a < b^2$ {hostile}").cards["a"])
    assert data["isSlide"]
    assert '<img src="data:image/png;base64,aW1hZ2U=" alt="b">' in data["html"]
    assert "<mo>&lt;</mo><msup><mi>b</mi><mn>2</mn></msup>" in data["html"]
    assert not any(part in data["html"] for part in ("<script", "javascript"))


@pytest.mark.parametrize(
    ("id", "stops"),
    [
        ("ties", [2, 3]),
        ("padding", [1]),
        ("sampling", [1]),
        ("kinds-question", ["answer", 1]),
        ("cheap-unknowns", []),
    ],
)
def test_what_a_clicker_stops_at(id, stops):
    assert card_data(tokviz.course().cards[id])["stops"] == stops


def test_the_example_lecture_is_the_same_in_both_languages():
    english, korean = (
        tokviz.course(Path(__file__).parents[2] / f"docs/lecture/{it}.md") for it in ("en", "ko")
    )
    assert list(english.cards) == list(korean.cards)
    assert sum(int(chapter.title.rpartition("(")[2].split()[0]) for chapter in english.chapters) == 75


def test_two_questions_under_one_heading_are_not_pooled(read):
    with pytest.raises(tokviz.TokvizError, match="line 6"):
        read("# A\nOne?\n- [x] a\n- [ ] b\n\nTwo?\n- [x] c\n- [ ] d\n")


def test_aligned_formulas_have_rows(read):
    card = read("# A\n" + r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$").cards["a"]
    assert card_data(card)["html"].count("<mtr>") == 2


def test_rules_dollars_and_tables_swallow_nothing(read):
    cards = read("---\n\n# A\n$$ ends a word.\n\n---\n\n# B\nlow$$\n\n|a|\n|-|\n|1|\n/scores\n").cards
    assert [(card.id, card.scene.page) for card in cards.values()] == [("a", "merges"), ("b", "scores")]


def test_bold_may_end_in_a_bracket_before_a_korean_particle(read):
    card = read("# A\n**토큰(token)**이란 **가**(나)**다**").cards["a"]
    assert (
        "<strong>토큰(token)</strong>이란 <strong>가</strong>(나)<strong>다</strong>"
        in card_data(card)["html"]
    )
