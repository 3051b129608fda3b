"""A finished vocabulary as HTML: its share of each script, its longest tokens, and the results of a search."""

from html import escape

from tokviz.analysis.entries import SPECIAL, Entries, Entry
from tokviz.views.markup import framed, named, notes_html
from tokviz.views.tokens.faces import face_of, literal_face
from tokviz.wording import _, counted

FOUND = 120  # drawn of a search
DRAWN_LENGTH = 27


def entries_html(entries: Entries, query: str = "", spelled: bool = False) -> str:
    def chips(some: list[Entry], with_length: bool = False) -> str:
        cells = ""
        for each in some:
            notation = entries.encoder.model.notation
            face = (
                literal_face(each.token, 40)
                if each.script == SPECIAL
                else face_of(each.token, notation, DRAWN_LENGTH)
            )
            caption = f"{each.id} · {counted(len(each.text), 'character')}" if with_length else each.id
            cells += f'<span class="tv-cell">{face.html("", spelled)}<small>{caption}</small></span>'
        return f'<div class="tv-found">{cells}</div>'

    if query:
        found = entries.search(query)
        title = _("{found:,} of {all:,}", found=len(found), all=len(entries.entries))
        more = _("The {n} shortest are drawn.", n=FOUND) if len(found) > FOUND else ""
        tokens = f'<h2>{title} <span class="tv-quiet">{more}</span></h2>{chips(found[:FOUND])}'
    else:
        lists = {_("The longest words"): entries.longest_words, _("The longest tokens"): entries.longest}
        tokens = "".join(f"<h2>{title}</h2>{chips(some, with_length=True)}" for title, some in lists.items())
    attributes = named("entries", _("Tokens"))
    notes = notes_html(entries.encoder.notes)
    return framed(
        f'<div class="tv-beside"><div{attributes}>{tokens}</div>{_scripts(entries)}</div>{notes}', "entries"
    )


def _scripts(entries: Entries) -> str:
    total, most = len(entries.entries), max(entries.scripts.values(), default=1)
    rows = "".join(
        f'<tr><th scope="row">{escape(str(script))}</th><td>{count:,}</td><td>{count / total:.1%}</td>'
        f'<td><i style="width:{100 * count / most:.1f}%"></i></td></tr>'
        for script, count in entries.scripts.items()
    )
    title = _("{entries}, by script", entries=counted(total, "entry"))
    how = _("A token belongs to the script of its first letter.")
    attributes = named("charts", _("The scripts"))
    return f'<div{attributes}><h2>{title}</h2><table>{rows}</table><p class="tv-quiet">{how}</p></div>'
