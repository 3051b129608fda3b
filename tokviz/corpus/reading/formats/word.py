"""Word files: the text that Word shows, read by mammoth, and a count of what is left out."""

import html
import io
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

from tokviz import limits
from tokviz.corpus.reading.files import Budget, File
from tokviz.corpus.reading.notes import Omission
from tokviz.corpus.reading.signatures import MEMBERS, NoTextError
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, ngettext

HIDDEN = ngettext("Left out {n:,} piece of hidden text.", "Left out {n:,} pieces of hidden text.", 1)
NOTE = ngettext("Left out {n:,} footnote or endnote.", "Left out {n:,} footnotes or endnotes.", 1)
LEFT_OUT = {
    "oMath": ngettext("Left out {n:,} equation.", "Left out {n:,} equations.", 1),
    "footnoteReference": NOTE,
    "endnoteReference": NOTE,
    "commentReference": ngettext("Left out {n:,} comment.", "Left out {n:,} comments.", 1),
    "rt": ngettext("Left out {n:,} phonetic guide.", "Left out {n:,} phonetic guides.", 1),
}
# mammoth drops the elements that it does not know. Each of these becomes one that it knows, and that shows the same.
SHOWN_AS = {"cr": "br", "ptab": "tab"} | dict.fromkeys(
    ("fldSimple", "dir", "bdo", "ruby", "rubyBase"), "smartTag"
)


def read_word(file: File, budget: Budget) -> tuple[list[str], list[Message]]:
    """The paragraphs, those in tables and text boxes too."""
    import mammoth

    try:
        shown, left_out = _without_asides(file, budget)
        markup = mammoth.convert_to_html(
            shown,
            style_map="br[type='page'] => br\nbr[type='column'] => br",
            include_default_style_map=False,  # so that headings and lists are paragraphs too
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        ).value
    except TokvizError:
        raise
    except Exception as error:  # mammoth lets through whatever its parser raises
        raise NoTextError(
            "{name} is a {what} that is damaged or too complex to read. Open it, and save it as plain text.",
            name=file.name,
            what=_("Word document"),
        ) from error
    notes = [_("Took the document's paragraphs and tables, without its page headers and footers.")]
    notes += [Omission(note.forms, {"n": count}) for note, count in left_out.items()]
    # mammoth has escaped every < of the text. As in Word, a line ends at a break, and not where the source's does.
    paragraphs = re.sub(r"[\r\n]+", " ", markup).replace("<br />", "\n").split("<p>")[1:]
    return [html.unescape(re.sub("<[^>]*>", "", each)) for each in paragraphs], notes


def _without_asides(file: File, budget: Budget) -> tuple[io.BytesIO, Counter[Message]]:
    """The file without what is not its running text. mammoth would show hidden text, and counts nothing."""
    left_out: Counter[Message] = Counter()
    shown = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file.data)) as source, zipfile.ZipFile(shown, "w") as copy:
        for member in source.infolist():
            with source.open(member) as stream:
                data = stream.read(member.file_size + 1)
            if member.filename.endswith(".xml"):
                budget.spend(file.name, (limits.WORD_XML_WEIGHT - 1) * len(data), unpacked=True)
            if MEMBERS.get(member.filename) == "docx":
                document = ElementTree.fromstring(data)
                _keep_what_is_shown(document, left_out)
                data = ElementTree.tostring(document)
            copy.writestr(member.filename, data)
    return shown, left_out


def _keep_what_is_shown(parent: ElementTree.Element, left_out: Counter[Message]) -> None:
    kept = []
    for child in parent:
        tag = child.tag.rpartition("}")[2]
        if note := HIDDEN if tag == "r" and _is_hidden(child) else LEFT_OUT.get(tag):
            left_out[note] += 1
        else:
            child.tag = child.tag.removesuffix(tag) + SHOWN_AS.get(tag, tag)
            _keep_what_is_shown(child, left_out)
            kept.append(child)
    parent[:] = kept


def _is_hidden(run: ElementTree.Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and {"0", "false", "off"}.isdisjoint(vanish.attrib.values())
