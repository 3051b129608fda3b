"""What a page says about its run: what it is, and what would surprise the user."""

import streamlit as st

from tokviz.classroom.scenes.changes import values_for
from tokviz.classroom.scenes.setup import built_in
from tokviz.classroom.textbooks import TEXTBOOKS
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.ui.notices import note_row, remark
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.runs import saved_pruning
from tokviz.ui.state.uploads import find
from tokviz.views.headings import run_details
from tokviz.views.labels import what_if_label
from tokviz.wording import N_, _, joined, ngettext

REMEDIES = {
    "vocab_size": N_("Allow {value:,} tokens"),
    "min_frequency": N_("Merge rarer pairs too"),
    "limit_alphabet": N_("Remove the limit"),
    "strip_accents": N_("Keep syllables whole"),
    "unicode_normalizer": N_("Keep syllables whole"),
    "handle_chinese_chars": N_("Let Chinese characters merge"),
    "kind": N_("Use SentencePiece"),
    "split_special": N_("Split the corpus at it"),
    "special_tokens": N_("Add it"),
}


def describe(run: Run | UnigramRun) -> list[str]:
    saved = scene().saved_run if isinstance(run, Run) or saved_pruning() else None
    name = find(saved).name if saved else setup().corpus.name
    return [name, *run_details(run)]


def show_notes(run: Run) -> int:
    """What would surprise the user, each with its remedy one click away. Returns how many there are."""
    if scene().saved_run and run.notes:  # they may be many, and no remedy applies
        with st.expander(
            ngettext("{n:,} note from its training", "{n:,} notes from its training", len(run.notes))
        ):
            for text in run.notes:
                remark(text)
        return 1
    for index, note in enumerate(run.surprises):
        with note_row(note.text):
            if note.remedy and note.remedy[0] in REMEDIES:
                name, value = note.remedy
                values = values_for(setup().kind, **{name: value})
                st.button(
                    str(REMEDIES[name]).format(value=value), f"remedy-{index}", on_click=change, args=[values]
                )
    return len(run.surprises)


def show_what_if(run: Run) -> None:
    """For a page without the player, which says this itself."""
    if run.steps.forced:
        with note_row(what_if_label(run)):
            if not scene().saved_run:
                st.button(_("Back to the real run"), on_click=change, args=[{"what_if": ()}])


def show_textbook(run: Run | UnigramRun) -> int:
    """Its source and its rule, for as long as the run is still the book's. Returns how many notes that takes."""
    book = TEXTBOOKS.get(scene().example or "")
    if not book or (book.scene.counts, book.scene.page == "unigram") != (
        scene().counts,
        isinstance(run, UnigramRun),
    ):
        return 0
    if run.settings in (built_in(book.scene).settings, built_in(book.scene).unigram_settings):
        with note_row(joined([book.title, book.rule], ". "), "tv-source"):
            if book.remark:  # it may name a winner, which a student is about to predict
                with st.popover(_("A detail"), type="tertiary"):
                    remark(book.remark)
        return 1
    return 0
