"""A course as the data that `web/guide/` draws."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qs

from tokviz.caching import once_for_each
from tokviz.courses.cards import Card, Course
from tokviz.courses.images import Image
from tokviz.courses.markdown import html_of
from tokviz.courses.reading import linked_scene
from tokviz.views.assets import FILES

GUIDE_STYLES = ("guide.css", "card.css", "dialogs.css")
SPOTLIGHT = FILES["spotlight.css"].read_text("utf-8")


def contents_data(course: Course) -> dict[str, Any]:
    chapters = [
        {"title": chapter.title, "cards": [{"id": card.id, "title": card.title} for card in chapter.cards]}
        for chapter in course.chapters
    ]
    return {"name": course.name, "chapters": chapters}


@dataclass
class _Writer:
    """It numbers a card's links from 1, and notes which it has met."""

    images: dict[str, str]
    links: list[str] = field(default_factory=list)

    def number_of(self, address: str) -> int:
        self.links.append(address)
        return len(self.links)

    def html(self, markdown: str, inline: bool = False) -> tuple[str, range]:
        first = len(self.links) + 1
        return html_of(markdown, self.images, self.number_of, inline), range(first, len(self.links) + 1)


def data_with_images(card: Card, address_of: Callable[[Image], str]) -> dict[str, Any]:
    writer = _Writer({image.source: address_of(image) for image in card.images})
    html, in_text = writer.html(card.text)
    choices, in_answer = [], range(0)
    for choice in card.choices:
        (text, _links), (feedback, links) = writer.html(choice.text, True), writer.html(choice.feedback, True)
        choices.append({"html": text, "isRight": choice.is_right, "feedback": feedback})
        in_answer = links if choice.is_right and not in_answer else in_answer
    ending, onward = writer.html(card.ending)
    shown = _worth_a_press(card, {number: writer.links[number - 1] for number in (*in_text, *in_answer)})
    stops = [
        *(number for number in in_text if number in shown),
        *(["answer"] if choices else []),
        *(number for number in in_answer if number in shown),
        *(["ending"] if ending else []),
    ]
    return {
        "id": card.id,
        "title": card.title,
        "html": html,
        "choices": choices,
        "ending": ending,
        "links": writer.links,
        "stops": stops,
        "onward": list(onward),
        "isSlide": card.is_slide,
        "look": None if card.is_slide else card.look,
        "from": card.scene.step,
        "until": card.until,
    }


def _worth_a_press(card: Card, links: dict[int, str]) -> set[int]:
    """A clicker passes over a link that changes nothing, and one that only refers to another card."""
    numbers, before = set(), linked_scene(card, "?")
    for number, link in links.items():
        query = parse_qs(link.partition("?")[2])
        scene = replace(linked_scene(card, link), card=card.id)
        if scene != before and ("card" not in query or "sample" in query):
            numbers.add(number)
            before = scene
    return numbers


@once_for_each
def card_data(card: Card) -> dict[str, Any]:
    return data_with_images(card, lambda image: image.data_address)
