"""The course that this server offers, and the cards that a scene can name."""

import os
from functools import cache

from tokviz.classroom.course.cards import Card, Course
from tokviz.classroom.course.reading import COURSE_FILE, course

_lecturers = cache(course)


def served_course() -> Course:
    return _lecturers(file) if (file := os.environ.get(COURSE_FILE)) else course()


def course_with(id: str | None) -> Course:
    """Beside a lecturer's course, our own cards still open from links and from "Try this"."""
    return course() if id not in served_course().cards and id in course().cards else served_course()


def card_named(id: str | None) -> Card | None:
    return course_with(id).cards.get(id or "")
