"""Help for a sentence that is in other characters than the corpus."""

from collections.abc import Mapping

import streamlit as st

from tokviz.corpus.samples import SAMPLES
from tokviz.encoding.pieces import Piece
from tokviz.ui.notices import notice
from tokviz.ui.state.corpus import setup, shared_sample
from tokviz.ui.state.navigation import change, scene
from tokviz.wording import _

OFFERED = ("english", "korean")


def show_unknowns(text: str, rows: Mapping[str, list[Piece]]) -> None:
    """`rows` has the pieces of each tokenizer that was trained on the corpus. Compare's own rows can be hidden."""
    if not (failed := [name for name, pieces in rows.items() if _is_mostly_unknown(text, pieces)]):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="offer"):
        notice(_("Most of this sentence is unknown, because training did not see its characters."))
        if name := _better_sample(text):
            sample_button(name)
        kept = tuple(row for row in scene().rows if row not in failed)
        if kept != scene().rows and (kept or scene().also):
            st.button(_("Hide those tokenizers"), on_click=change, args=[{"rows": kept}])


def sample_button(name: str) -> None:
    label = _("Train on “{sample}”", sample=SAMPLES[name])
    st.button(label, on_click=change, args=[{"source": "sample", "sample": name, "saved_run": None}])


def _is_mostly_unknown(text: str, pieces: list[Piece]) -> bool:
    lost = {at for piece in pieces if piece.unseen for at in range(piece.start, piece.end)}
    return 2 * len(lost) > len("".join(text.split()))


def _better_sample(text: str) -> str | None:
    letters = set("".join(text.split()))
    known = {name: len(letters.intersection("".join(shared_sample(name).texts))) for name in OFFERED}
    best = max(OFFERED, key=known.__getitem__)
    return best if 2 * known[best] > len(letters) and shared_sample(best) is not setup().corpus else None
