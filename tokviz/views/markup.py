"""What static views share: a frame, a table and a bar."""

from collections.abc import Iterable

from tokviz.views.assets import styles


def framed(html: str, view: str = "comparison") -> str:
    """With the styles that it needs: those of `comparison.css`, and those of the view's own file."""
    css = styles(*dict.fromkeys(["comparison.css", f"{view}.css"]))
    return f'<div class="tv tv-{view}"><style>{css}</style>{html}</div>'


def table(headings: Iterable[str], rows: Iterable[list[str]]) -> str:
    """The rows' cells are HTML already."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return f'<div class="tv-scroll"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def budget_bar(parts: dict[str, tuple[int, str]], scale: int) -> tuple[str, str]:
    """The parts, each a size and a colour by its term, as a sum and as the pieces of a bar."""
    terms = (f'<span style="--key:{colour}">{term}</span>' for term, (size, colour) in parts.items() if size)
    pieces = (
        f'<i style="width:{100 * size / scale:.3f}%;background:{colour}"></i>'
        for size, colour in parts.values()
    )
    return " + ".join(terms), "".join(pieces)
