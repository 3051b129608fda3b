"""The worked examples of the textbooks, each with the tie rule that gives its printed answer."""

from dataclasses import dataclass, replace
from typing import Any

from tokviz.errors import TokvizError
from tokviz.training.runs.notes import Note
from tokviz.training.runs.run import Run
from tokviz.training.train import train
from tokviz.wording import listed


@dataclass(frozen=True)
class Textbook:
    title: str
    rule: str
    counts: dict[str, int]
    arguments: dict[str, Any]  # of `train`
    sentence: str
    remark: str = ""

    @property
    def note(self) -> str:
        return f"{self.title}. {self.rule} {self.remark}".strip()


FIRST_SEEN = "By frequency; a tie goes to the pair seen first."
HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}

TEXTBOOKS = {
    "sennrich": Textbook(
        "Sennrich, Haddow and Birch (2016), Algorithm 1",
        FIRST_SEEN,
        {"low": 5, "lower": 2, "newest": 6, "widest": 3},
        {"kind": "plain", "end_of_word": "·", "ties": "first", "merges": 10},
        "lowest newer",
        "The paper's </w> is written · here.",
    ),
    "jurafsky-martin": Textbook(
        "Jurafsky and Martin, Speech and Language Processing, recent drafts",
        "By frequency; a tie goes to the pair seen first, reading the commonest words first.",
        {"▁new": 2, "▁renew": 2, "set": 1, "▁reset": 1},
        {
            "kind": "sentencepiece",
            "add_prefix_space": False,
            "special_tokens": [],
            "ties": "first",
            "merges": 8,
        },
        "set new renew",
    ),
    "jurafsky-martin-older": Textbook(
        "Jurafsky and Martin, Speech and Language Processing, earlier drafts",
        FIRST_SEEN,
        {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2},
        {"kind": "plain", "end_of_word": "_", "ties": "first", "merges": 8},
        "newer lower",
    ),
    "cs336": Textbook(
        "Stanford CS336, assignment 1",
        "By frequency; a tie goes to the pair that sorts last.",
        {"low": 5, "lower": 2, "widest": 3, "newest": 6},
        {"kind": "plain", "ties": "greatest", "merges": 12},
        "newest lowest",
    ),
    "hf-course-bpe": Textbook(
        "The Hugging Face course, chapter 6, on BPE",
        "By frequency; its three merges meet no tie.",
        HUG,
        {"kind": "plain", "special_tokens": ["[UNK]"], "merges": 3},
        "bug mug thug",
    ),
    "hf-course-wordpiece": Textbook(
        "The Hugging Face course, chapter 6, on WordPiece",
        "By likelihood; a tie goes to the pair seen first.",
        HUG,
        {"kind": "wordpiece", "score": "likelihood", "ties": "first", "merges": 3},
        "hugs bugs mug",
        "The course slips at merge 3: it makes hug, which scores 2/45, though hugs scores 1/15.",
    ),
}


def textbook(name: str) -> Run:
    """The run of a published example. Its first note names the source and the rule."""
    if not isinstance(name, str) or name not in TEXTBOOKS:
        raise TokvizError(f"There is no textbook {name!r}. Choose from {listed(TEXTBOOKS)}.")
    book = TEXTBOOKS[name]
    run = train(book.counts, min_frequency=1, **book.arguments)
    return replace(run, surprises=(Note(book.note), *run.surprises))
