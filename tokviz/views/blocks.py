"""What a screen is made of. The app, the site and an offline file each draw all of these."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from markdown_it import MarkdownIt

from tokviz.analysis.race import Race
from tokviz.encoding.comparison import Comparison
from tokviz.encoding.document import Document
from tokviz.training.requests import AnyRun

if TYPE_CHECKING:
    import plotly.graph_objects as go

# HTML stays text, and nothing is loaded from elsewhere.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
PROBLEM, SOURCE = "tv-problem", "tv-source"  # the tones of a note, beside the usual one


@dataclass(frozen=True)
class Heading:
    """What the screen is showing, under the page's title. A download also offers the files of its run."""

    details: Sequence[str] = ()
    run: AnyRun | None = None

    @property
    def text(self) -> str:
        return " · ".join(map(str, self.details))


@dataclass(frozen=True)
class Offer:
    """A button that gives the scene other values."""

    label: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Note:
    text: str
    tone: str = ""
    offers: Sequence[Offer] = ()
    detail: str = ""  # one click away

    @property
    def html(self) -> str:
        role = ' role="alert"' if self.tone == PROBLEM else ""
        return f'<p class="tv-notice {self.tone}"{role}>{escape(str(self.text))}</p>'


@dataclass(frozen=True)
class Player:
    """The steps of one run, or of the two of a race. In the app, it follows the scene's sentence and switches."""

    runs: Sequence[AnyRun]
    sentences: Iterable[str] | None
    race: Race | None = None
    step: int = 0
    predict: bool = False
    spelled: bool = False
    word: int = 0  # of the sentence, whose splits Unigram shows
    opening: tuple[str, int] | None = None  # of a run that is not the scene's: a new id goes to that step


@dataclass(frozen=True)
class Charts:
    figures: Mapping[str, go.Figure]  # by title
    part: str = "charts"
    leads_to_merges: bool = False  # their x is a step, which a click opens


@dataclass(frozen=True)
class Offering:
    """HTML whose buttons give the scene other values: `data-offer="N"` gives the N-th. They need the app."""

    html: str
    offers: Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Explorer:
    """A sentence's stages, in which a token can be opened."""

    html: str
    opened: Mapping[str, int | None]  # what the viewer has opened, by its names in a scene
    leads_to_merges: bool = False


@dataclass(frozen=True)
class Typed:
    """A view of a sentence. Without Python, the browser can follow other sentences through `compared`."""

    text: str
    draw: Callable[[str], Block]
    compared: Callable[[], Comparison]
    in_stages: bool = False  # it shows one tokenizer's stages, and not a comparison


@dataclass(frozen=True)
class Coloured:
    """A document with its tokens, which can be edited."""

    document: Document
    labels: Sequence[str]  # of its tokenizers
    ids_only: bool = False


@dataclass(frozen=True)
class Practice:
    """An exercise, with boxes for an answer."""

    script: str
    score: str
    seed: int
    merges: str = ""  # as they were typed
    tokens: str = ""
    is_checked: bool = False  # then its marks follow, as further blocks


@dataclass(frozen=True)
class Control:
    """A place that the page's script in `pages/` fills, with a function of this name."""

    name: str
    arguments: tuple[Any, ...] = ()
    otherwise: Callable[[], str] = lambda: ""  # the HTML for the other hosts


@dataclass(frozen=True)
class AppOnly(Control):
    """One that no other host has anything to show for."""


# A string is HTML, in which every text has been escaped.
Block = str | Heading | Note | Player | Charts | Offering | Explorer | Typed | Coloured | Practice | Control
Blocks = Iterable[Block]


def remark_html(message: str) -> str:
    return f'<p class="tv-remark">{escape(str(message))}</p>'


def prose_html(markdown: str) -> str:
    return f'<div class="tv-prose">{MARKDOWN.render(str(markdown))}</div>'


def subheading_html(title: str) -> str:
    return f'<h2 class="tv-subheading">{escape(str(title))}</h2>'


def folded_html(title: str, html: str) -> str:
    return f'<details class="tv-folded"><summary>{escape(str(title))}</summary>{html}</details>'
