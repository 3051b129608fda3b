"""A scene's blocks, as the site holds them."""

from html import escape

from tokviz.errors import TokvizError
from tokviz.scenes.address import address_of
from tokviz.scenes.scene import FIRST, Scene
from tokviz.screens.pages import PAGES
from tokviz.screens.setup import built_in
from tokviz.screens.sources import Sources
from tokviz.views.blocks import PROBLEM, SOURCE, AppOnly, Block, Heading, Note, folded_html
from tokviz.views.describing.description import Lender, own_description
from tokviz.views.static import Data, static_data
from tokviz.wording import _

# Offered beside a card's own sentence, where the browser cannot encode.
PREPARED = ("The students were rereading it.", "학생들이 책을 다시 읽고 있었다.", "print(3.14159 * r**2)")


def site_blocks(scene: Scene, may_stand_in: bool) -> list[Block]:
    shown = scene.in_force
    if shown.extended:  # it would copy a pretrained vocabulary
        return [AppOnly("extended")]
    sources = Sources(built_in(shown), may_stand_in)
    blocks = list(shown.blocks(sources))
    for block in blocks:
        # The lecturer can mend a problem, and a student cannot.
        if isinstance(block, Note) and block.tone == PROBLEM:
            raise TokvizError(block.text)
    if shown.source in ("paste", "upload"):
        blocks.insert(0, _to_own_text(shown))
    return [
        *blocks,
        folded_html(_("Show the code"), f"<pre><code>{escape(shown.code(sources))}</code></pre>"),
    ]


def _to_own_text(scene: Scene) -> str:
    view = {name: scene.get(name) for name in PAGES[scene.page].names if name.endswith("_view")}
    address = escape(
        address_of(FIRST.having({"page": scene.page, "sample": scene.sample, "source": "paste"} | view))
    )
    sample, own = _("This page shows a sample."), _("Train on your own text")
    return f'<p class="tv-notice {SOURCE}">{sample} <a href="#{address}">{own}</a></p>'


def site_data(scene: Scene, blocks: list[Block], describe: Lender = own_description) -> list[Data]:
    heading = next((block for block in blocks if isinstance(block, Heading)), Heading())
    return [
        scene.heading_html(heading),
        *(data for block in blocks for data in static_data(block, PREPARED, describe)),
    ]
