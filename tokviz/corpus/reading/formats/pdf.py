"""PDF files: the text of each page, as PDFium reads it. That is the PDF viewer in Chrome."""

from contextlib import closing

from tokviz import limits
from tokviz.apart import Process
from tokviz.corpus.reading.files import Budget, File
from tokviz.corpus.reading.signatures import NoTextError
from tokviz.wording import Message, _, joined, listed, ngettext

FAR = 1e9  # a line may run past the edge of its page
BROKEN_WORD = "\x02"  # PDFium's sign for a hyphen at the end of a line


def read_pdf(file: File, budget: Budget) -> tuple[list[str], list[Message]]:
    """The pages. A PDF does not record where its paragraphs end."""
    pages = _pages(file, budget)
    budget.spend(file.name, sum(len(page.encode()) for page in pages), unpacked=True)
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


def _pages(file: File, budget: Budget) -> list[str]:
    """PDFium must not be called from two threads, and unpacks a page whatever its size. So it gets a process."""
    memory = limits.PDF_MEMORY_BYTES + len(file.data)
    process = Process()
    try:
        with closing(process):
            pages = process.call(_pages_of, file.data, budget.left, memory=memory, seconds=limits.PDF_SECONDS)
    except Exception as error:
        raise NoTextError(
            "{name} is a {what} that is damaged or too complex to read. Open it, and save it as plain text.",
            name=file.name,
            what=_("PDF"),
        ) from error
    if pages is None:
        raise NoTextError("{name} has a password. Save a copy without one.", name=file.name)
    return pages


def _pages_of(data: bytes, most_characters: int) -> list[str] | None:
    """None if it needs a password. It stops after the page that passes `most_characters`."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            return None
        raise
    pages = []
    for page in document:
        text = page.get_textpage().get_text_bounded(-FAR, -FAR, FAR, FAR)
        page.close()
        pages.append(text.replace(BROKEN_WORD, "-\n"))
        most_characters -= len(text)
        if most_characters < 0:
            break
    return pages
