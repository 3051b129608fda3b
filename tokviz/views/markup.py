"""What static views share: a frame, the names of parts, a table and a bar."""

from collections.abc import Iterable, Sequence
from html import escape, unescape

from tokviz.limits import DRAWN_TOKENS
from tokviz.views.assets import REPORT_STYLES, styles

COLOURS = ("#5b6ee1", "#12a594", "#e8793a", "#d6409f")
GREY, PALE_GREY = "#7d8597", "#c5c9d3"


def framed(html: str, view: str = "comparison", with_tables: bool = False) -> str:
    """With the styles that it needs: those of all reports, and those of the view's own file."""
    css = styles(*dict.fromkeys([*REPORT_STYLES, f"{view}.css"]))
    classes = f"tv tv-{view} tv-comparison" if with_tables else f"tv tv-{view}"
    return f'<div class="{classes}"><style>{css}</style>{html}</div>'


def named(part: str = "", picture: str = "") -> str:
    """Attributes: the name by which a course card picks an element out, and its label as a picture to save."""
    values = {"part": part, "picture": picture}
    return "".join(f' data-{key}="{escape(str(value))}"' for key, value in values.items() if value)


def table(headings: Sequence[str], rows: Iterable[list[str]], attributes: str = "") -> str:
    """Headings and cells are HTML already. Each cell carries its heading, for a narrow screen that restacks them."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    labels = [f' data-label="{escape(unescape(str(heading)))}"' for heading in headings[1:]]
    body = ""
    for name, *cells in rows:
        labelled = zip(labels or [""] * len(cells), cells, strict=True)
        body += f'<tr><th scope="row">{name}</th>{"".join(f"<td{label}>{cell}</td>" for label, cell in labelled)}</tr>'
    whole = f'<table class="tv-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return f'<div class="tv-scroll"{attributes}>{whole}</div>'


def id_list(ids: Sequence[int]) -> str:
    more = " …" if len(ids) > DRAWN_TOKENS else ""
    return f'<span class="tv-ids">{" ".join(map(str, ids[:DRAWN_TOKENS]))}{more}</span>'


def budget_bar(parts: dict[str, tuple[int, str]], scale: int) -> tuple[str, str]:
    """The parts, each a size and a colour by its term, as a sum and as the pieces of a bar."""
    terms = (f'<span style="--key:{colour}">{term}</span>' for term, (size, colour) in parts.items() if size)
    pieces = (
        f'<i style="width:{100 * size / scale:.3f}%;background:{colour}"></i>'
        for size, colour in parts.values()
    )
    return " + ".join(terms), "".join(pieces)


def quiet(text: str) -> str:
    return f'<span class="tv-quiet">{text}</span>'


def notes_html(notes: Iterable[str]) -> str:
    """A quiet paragraph for each. They are text, and not HTML."""
    return "".join(f'<p class="tv-quiet">{escape(str(note))}</p>' for note in notes)
