"""What a corpus holds, as HTML."""

from collections.abc import Iterable
from html import escape

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.profile import Profile
from tokviz.views.markup import framed, notes_html
from tokviz.wording import _, shortened

PREVIEW = 200


def corpus_html(corpus: Corpus, profile: Profile) -> str:
    notes = notes_html(corpus.notes)
    lists = _texts(corpus) + _words(profile) + _scripts(profile)
    return framed(f'{_facts(corpus, profile)}{notes}<div class="tv-lists">{lists}</div>', "corpus")


def _facts(corpus: Corpus, profile: Profile) -> str:
    facts = {
        _("Format"): (corpus.format or "").upper(),
        _("Encoding"): (corpus.encoding or "").upper(),
        _("Sheet"): corpus.sheet,
        _("Column"): corpus.column,
        _("Texts"): f"{profile.texts:,}",
        _("Duplicates"): f"{profile.duplicates:,}",
        _("Words"): f"{profile.words:,}",
        _("Distinct words"): f"{profile.distinct_words:,}",
        _("Distinct characters"): f"{profile.distinct_characters:,}",
    }
    items = "".join(
        f"<div><dt>{name}</dt><dd>{escape(shortened(value, 40))}</dd></div>"
        for name, value in facts.items()
        if value
    )
    return f"<dl>{items}</dl>"


def _texts(corpus: Corpus) -> str:
    title = _("Texts") if len(corpus.texts) <= PREVIEW else _("The first {count} texts", count=PREVIEW)
    return _list(title, ((shortened(text, 400).replace("\n", "↵"), "") for text in corpus.texts[:PREVIEW]))


def _words(profile: Profile) -> str:
    return _list(_("Most common words"), ((shortened(word, 60), f"{n:,}") for word, n in profile.commonest))


def _scripts(profile: Profile) -> str:
    total = sum(profile.scripts.values())
    return _list(
        _("Characters by script"), ((name, f"{n / total:.1%}") for name, n in profile.scripts.items())
    )


def _list(title: str, rows: Iterable[tuple[str, str]]) -> str:
    items = "".join(
        f'<li><span dir="auto">{escape(str(text))}</span><small>{number}</small></li>'
        for text, number in rows
    )
    return f'<section><h2>{title}</h2><ol tabindex="0">{items}</ol></section>'
