"""The site's folder: a page for each language, and the parts that those pages load."""

import hashlib
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from plotly.offline import get_plotlyjs

from tokviz.courses.cards import Card, Course
from tokviz.courses.guide_data import GUIDE_STYLES, SPOTLIGHT, contents_data, data_with_images
from tokviz.courses.images import Image
from tokviz.courses.reading import linked_scene, opening_scene
from tokviz.encoding.short_list import SHORT_LIST
from tokviz.errors import TokvizError
from tokviz.lab.notebooks import notebooks
from tokviz.scenes.address import address_of
from tokviz.scenes.scene import Scene
from tokviz.screens.stand_ins import for_cards
from tokviz.site.parts import Parts
from tokviz.site.screens import site_blocks, site_data
from tokviz.site.vocabularies import Vocabularies, copied_vocabularies
from tokviz.site.workshop import VIEWS, live_data
from tokviz.views.assets import (
    BLOCK_STYLES,
    FILES,
    inert_json,
    mounted_styles,
    script,
    styles,
)
from tokviz.views.blocks import AppOnly
from tokviz.views.reports.glossary import glossary_html
from tokviz.wording import _, language, speaking
from tokviz.wording.locales import SOURCE, for_the_browser, known_languages
from tokviz.writing import check_file, is_replaceable, write_files

PARTS = "tokviz-parts"
NOTICES = f"{PARTS}/NOTICES.txt"
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'self' file:; worker-src blob:; "
    "style-src 'unsafe-inline'; img-src data: blob: 'self' file:"
)
STYLES = (*GUIDE_STYLES, "headings.css", *BLOCK_STYLES, "reports.css", "site.css", "home.css", "live.css")


@dataclass
class Building:
    parts: Parts
    vocabularies: Vocabularies
    repository: str | None
    cards: Collection[str]
    needing_the_app: set[str | None] = field(default_factory=set)  # the ids of such cards
    copies: dict[str, bytes] = field(default_factory=dict)  # images and notebooks, by their names in the site

    def copy(self, image: Image, folder: str) -> str:
        name = hashlib.sha256(image.data).hexdigest()[:16] + image.path.suffix.lower()
        self.copies[name] = image.data
        return folder + name


def write_site(
    given: Course, folder: str | os.PathLike[str], overwrite: bool, repository: str | None
) -> list[str]:
    if repository is not None and not re.fullmatch(r"https?://\S+", repository):
        raise TokvizError("The repository's address must start with https://. Correct it, or leave it out.")
    root, parts, files = Path(folder).expanduser(), Parts(), {}
    homes = {code: "index.html" if code == SOURCE else f"{code}/index.html" for code in known_languages()}
    for home in (*homes.values(), NOTICES):
        check_file(root / home, overwrite)
    site = Building(parts, copied_vocabularies(parts), repository, given.cards)
    for code, home in homes.items():
        with speaking(code):
            files[root / home] = _page(given.again() if given.again else given, site, homes)
    with speaking(SOURCE):
        files[root / NOTICES] = "".join(
            f"{each}\n\n" for each in (*site.vocabularies.notices, *site.vocabularies.texts)
        ).encode()
    scripts = {root / PARTS / f"{name}.js": text.encode() for name, text in parts.scripts.items()}
    files = scripts | {root / PARTS / name: data for name, data in site.copies.items()} | files
    earlier = [file for file in (root / PARTS).glob("*") if file not in files and is_replaceable(file)]
    write_files(files, overwrite, obsolete=earlier)
    return [
        *site.vocabularies.failures,
        *(note for card in given.cards.values() for note in _notes(card, site)),
    ]


def _notes(card: Card, site: Building) -> list[str]:
    if card.id in site.needing_the_app:
        return [
            _("The page of “{title}” needs the app, so the site cannot show all of it.", title=card.title)
        ]
    names = [name for name in card.scene.needs if name in SHORT_LIST and card.has_facts]
    return [
        _(
            "{name} could not be fetched, so “{title}” shows a small tokenizer in its place.",
            name=name,
            title=card.title,
        )
        for name in names
        if not for_cards(name)[1]
    ]


def _screen(scene: Scene, site: Building, may_stand_in: bool = False) -> dict[str, Any]:
    shown, parts = site_blocks(scene, may_stand_in), site.parts
    if any(isinstance(block, AppOnly) for block in shown):
        site.needing_the_app.add(scene.card)
    blocks = site_data(scene, shown, site.vocabularies.describe)
    kinds = {kind for block in blocks if isinstance(block, dict) for kind in block}
    return {
        "part": parts.add(parts.shared_out(blocks)),
        "library": parts.add_script(get_plotlyjs()) if "charts" in kinds else None,
        "address": address_of(scene),
        "onward": _own_address(scene, site),
        "step": scene.step,
        "hasPlayer": "player" in kinds,
        "hasRounds": scene.view.steps == "rounds",
    }


def _own_address(scene: Scene, site: Building) -> str | None:
    if scene.card:
        return f"#card={quote(scene.card)}" if scene.card in site.cards else None
    if scene.page == "exercises":
        return "#practice=1"
    return f"#{address_of(scene)}" if scene.page in VIEWS else None


def _card(card: Card, site: Building, parts_folder: str) -> dict[str, Any]:
    """Its first screen is its own, and each link in its text has another."""
    data = data_with_images(card, lambda image: site.copy(image, parts_folder))
    try:
        scenes = [card.scene, *(linked_scene(card, link) for link in data["links"])]
        return data | {"screens": [_screen(each, site, card.has_facts) for each in scenes]}
    except TokvizError as error:
        raise TokvizError("The card “{title}”: {problem}", title=card.title, problem=error) from error


def _page(shown: Course, site: Building, homes: dict[str, str]) -> bytes:
    up = "../" * homes[language()].count("/")
    lab = notebooks(solutions=False, repository=site.repository)
    site.copies |= lab
    data = {
        "course": contents_data(shown),
        "cards": [_card(card, site, f"{up}{PARTS}/") for card in shown.cards.values()],
        "practice": _screen(replace(opening_scene(), page="exercises"), site),
        "isOurs": shown.is_ours,
        "live": live_data(site.parts, site.vocabularies),
        "notices": list(map(str, site.vocabularies.notices)),
        "repository": site.repository,
        "notebooks": [(name, f"{up}{PARTS}/{name}") for name in lab],
        "spotlight": SPOTLIGHT,
        "glossary": glossary_html(),
        "catalogue": for_the_browser(language()),
        "homes": {code: up + home for code, home in homes.items() if code != language()},
        "parts": f"{up}{PARTS}/",
        "styles": mounted_styles(),
    }
    logo, icon = (
        f"data:image/svg+xml,{quote(FILES[name].read_text('utf-8'))}" for name in ("logo.svg", "icon.svg")
    )
    needs = _("This course needs JavaScript.")
    return f"""<!doctype html>
<html lang="{language()}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="{icon}">
<title>{escape(Path(shown.name).stem)}</title>
<style>{styles(*STYLES)}</style>
<header class="tv"><a href="#home"><img src="{logo}" alt="tokviz"></a></header>
<main class="tv"></main>
<noscript>{needs}</noscript>
<script type="application/json">{inert_json(data)}</script>
<script type="module">{script("site.js")}</script>
</html>
""".encode()
