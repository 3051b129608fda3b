"""Which language is being read, and its catalogue."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import polib
from cachetools.func import lru_cache

CATALOGUES = Path(__file__).with_name("catalogues")
SOURCE = "en"

_usual = SOURCE  # of the whole program
_language = ContextVar[str]("language")  # each visitor's page runs in a thread of its own


def known_languages() -> list[str]:
    return [SOURCE, *_codes_in(CATALOGUES)]


@lru_cache(maxsize=None)
def _codes_in(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.po"))


def best_language(wanted: str) -> str:
    """For a browser's Accept-Language, which lists the best first.

    >>> best_language("fr-CH, fr;q=0.9, en;q=0.8")
    'en'
    """
    codes = (each.partition(";")[0].partition("-")[0].strip().lower() for each in wanted.split(","))
    return next(filter(known_languages().__contains__, codes), SOURCE)


def language() -> str:
    return _language.get(_usual)


def use_everywhere(code: str) -> None:
    global _usual
    _usual = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@lru_cache(maxsize=None)  # unlike that of functools, it makes visitors who ask together wait for the first
def translations(code: str) -> gettext.NullTranslations:
    """Compiled when first needed, so that a translator edits one file and runs nothing."""
    if code == SOURCE:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_catalogue(CATALOGUES / f"{code}.po").to_binary()))


@lru_cache(maxsize=None)
def for_the_browser(code: str) -> dict[str, object]:
    """The messages that JavaScript uses, each as its plural forms, by its English."""
    entries = _catalogue(CATALOGUES / f"{code}.po").translated_entries() if code != SOURCE else []
    forms = {
        entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in entries
        if any(file.endswith(".js") for file, _line in entry.occurrences)
    }
    return {"language": code, "forms": forms}


@lru_cache(maxsize=None)
def _catalogue(path: Path) -> polib.POFile:
    return polib.pofile(path.read_text("utf-8-sig"))
