"""Word and PDF files: their text, and notes on what they hold besides."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tokviz.corpus.reading.files import Budget, File
from tokviz.corpus.reading.signatures import NoTextError
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, joined, listed, ngettext


def read_word(file: File) -> tuple[list[str], list[Message]]:
    """The paragraphs, those in tables and text boxes too."""
    from docx import Document

    paragraphs: dict[object, list[str]] = {}
    with _unless_damaged(file, _("Word document")):
        # Word stores a text box twice. The second copy is a fallback for old programs.
        runs = Document(io.BytesIO(file.data)).element.body.xpath(
            ".//w:r[not(ancestor::*[local-name() = 'Fallback' or local-name() = 'moveFrom'])]"
        )
        for run in runs:
            paragraphs.setdefault(next(run.iterancestors("{*}p")), []).append(run.text)
    note = _("Took the document's paragraphs and tables, without headers, footnotes and comments.")
    return ["".join(texts) for texts in paragraphs.values()], [note]


def read_pdf(file: File, budget: Budget) -> tuple[list[str], list[Message]]:
    """The pages. A PDF does not record where its paragraphs end."""
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it reports each small fault that it repairs
    with _unless_damaged(file, _("PDF")):
        reader = PdfReader(io.BytesIO(file.data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise NoTextError("{name} has a password. Save a copy without one.", name=file.name)
        for page in reader.pages:  # measuring is quick, and reading is not
            budget.spend(file.name, _unpacked_size(page), unpacked=True)
        pages = [page.extract_text() for page in reader.pages]
    empty = [number for number, page in enumerate(pages, 1) if not page.strip()]
    if len(empty) == len(pages):
        raise NoTextError(
            "{name} is a scan: its pages are pictures, with no text in them. "
            "Turn it into text with an OCR program first.",
            name=file.name,
        )
    took = ngettext("Took the text of {n:,} page.", "Took the text of {n:,} pages.", len(pages) - len(empty))
    notes = [joined([took, _("Lines end where they do on the page.")])]
    if empty:
        notes.append(_("Found no text on these pages, which may be scans: {pages}.", pages=listed(empty)))
    return pages, notes


def _unpacked_size(page: Any) -> int:
    contents = page.get_contents()
    return 0 if contents is None else len(contents.get_data())


@contextmanager
def _unless_damaged(file: File, what: str) -> Iterator[None]:
    try:
        yield
    except TokvizError:
        raise
    except Exception as error:  # the libraries let through whatever their parsers raise
        raise NoTextError(
            "{name} is a {what} that is damaged or too complex to read. Open it, and save it as plain text.",
            name=file.name,
            what=what,
        ) from error
