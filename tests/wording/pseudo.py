"""A made-up language, in which every message of the source is its English between ⟦ and ⟧."""

import tomllib
from functools import cache

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from tokviz.paths import ROOT

CODE = "ko"  # which has one plural form


@cache
def source_messages():
    """Each file and message, as `make messages` finds them."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]["mappings"]
    methods = [(each["pattern"], each["method"]) for each in settings]
    keywords = DEFAULT_KEYWORDS | dict.fromkeys(settings[0]["keywords"])
    return [
        (f"{folder}/{file}", english)
        for folder in ("tokviz", "pages")
        for file, _, english, *_ in extract_from_dir(ROOT / folder, methods, keywords=keywords)
    ]


def write_catalogue(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for file, english in source_messages():
        catalogue.add(
            english, f"⟦{english}⟧" if isinstance(english, str) else (f"⟦{english[1]}⟧",), [(file, 1)]
        )
    with (folder / f"{CODE}.po").open("wb") as out:
        write_po(out, catalogue)
