"""A made-up language, in which every message of the source is its English between ⟦ and ⟧."""

from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from tokviz.paths import ROOT

CODE = "ko"  # which has one plural form


@cache
def source_messages():
    methods = [(f"{folder}/**.py", "python") for folder in ("tokviz", "pages")] + [
        ("tokviz/**.js", "javascript")
    ]
    return [
        (file, english)
        for file, _, english, *_ in extract_from_dir(ROOT, methods, directory_filter=_is_source)
    ]


def write_catalogue(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for file, english in source_messages():
        catalogue.add(
            english, f"⟦{english}⟧" if isinstance(english, str) else (f"⟦{english[1]}⟧",), [(file, 1)]
        )
    with (folder / f"{CODE}.po").open("wb") as out:
        write_po(out, catalogue)


def _is_source(folder):
    return not folder.rpartition("/")[2].startswith((".", "_", "node_modules", "tests"))
