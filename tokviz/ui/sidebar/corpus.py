"""The top of the sidebar: which corpus to train on."""

import re
from typing import Any

import streamlit as st

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.signatures import SAVED_RUN
from tokviz.corpus.samples import SAMPLES
from tokviz.errors import TokvizError
from tokviz.scenes.scene import Scene
from tokviz.screens.common import FROM_THE_CORPUS, OURS, UNIGRAM
from tokviz.screens.upload import Upload
from tokviz.training.unigram.run import UnigramRun
from tokviz.ui.controls import bound, menu, private_text, segments, uploader
from tokviz.ui.notices import notice, problem, remark
from tokviz.ui.state.corpus import chosen_upload, setup, whole_corpus
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.sources import VisitorsSources
from tokviz.ui.state.visit import visit
from tokviz.views.blocks import SOURCE
from tokviz.wording import _, counted, joined, ngettext

BOX: dict[str, Any] = {"height": 122, "label_visibility": "collapsed"}


def corpus_controls() -> None:
    if not scene().needs_corpus:
        return
    sources = {"sample": _("Sample"), "paste": _("Paste"), "counts": _("Counts"), "upload": _("Upload")}
    match segments(_("Corpus"), "source", sources):
        case "sample":
            menu(_("Sample"), "sample", SAMPLES, label_visibility="collapsed")
        case "paste":
            hint = _("Paste a text, then press Ctrl+Enter or click outside.")
            private_text(_("Your text"), "pasted", placeholder=hint, **BOX)
        case "counts":
            _counts()
        case "upload":
            _upload()
    try:
        whole_corpus(scene())
    except TokvizError as error:
        problem(error)
    remark(_summary(setup().corpus))
    if scene().saved_run:
        _saved_run_notice()


def _counts() -> None:
    now = visit()

    def typed(text: str) -> str:
        now.own_counts = text
        return text

    hint = _("One word and its count on each line")
    text = st.text_area(_("Words and their counts"), placeholder=hint, **bound("counts", held=typed), **BOX)
    if now.own_counts not in (None, text):
        st.button(_("Back to your own counts"), on_click=change, args=[{"counts": now.own_counts}])


def _upload() -> None:
    uploader(_("Text, a table, a document, subtitles, a chat or a saved run"), "upload", _use)
    if refused := visit().refusals.get("upload", (None, None))[1]:
        hint = _("You can then choose how to read it on the Corpus page.")
        values = {"upload": refused, "page": "corpus"}
        st.button(_("Keep this file anyway"), help=hint, on_click=change, args=[values])


def _use(upload: Upload) -> dict[str, Any]:
    if len(upload.files) == 1 and re.match(SAVED_RUN, upload.files[0][1]):
        page = {"page": "unigram"} if isinstance(VisitorsSources().saved(upload.id), UnigramRun) else {}
        return {"saved_run": upload.id, **page}
    chosen_upload(Scene(upload=upload.id))
    return {"upload": upload.id, "saved_run": None}


def _saved_run_notice() -> None:
    needs, saved = scene().needs, UNIGRAM if VisitorsSources().saved_pruning() else OURS
    if saved not in needs:
        said = _(
            "A saved run is open, but this page trains on the corpus above. A new corpus closes the run."
        )
    elif set(needs).intersection(FROM_THE_CORPUS) == {saved}:
        said = _("A saved run is open. This page shows it, and not the corpus above.")
    else:
        said = _(
            "A saved run is open. This page uses both it and the corpus above. A new corpus closes the run."
        )
    notice(said, SOURCE)
    st.button(_("Close it"), on_click=change, args=[{"saved_run": None}])


def _summary(corpus: Corpus) -> str:
    guesses: list[str] = [_("column {name!r}", name=corpus.column)] if corpus.column else []
    guesses += [corpus.encoding.upper()] if corpus.encoding and corpus.encoding != "utf-8" else []
    source = f"{corpus.name} ({', '.join(guesses)})" if guesses else corpus.name
    sizes = (
        counted(len(corpus.texts), "word" if corpus.counts else "text"),
        counted(corpus.characters, "character"),
    )
    notes = corpus.notes
    if corpus.format and notes:
        notes = [ngettext("The Corpus page has {n:,} note.", "The Corpus page has {n:,} notes.", len(notes))]
    return joined([f"{source}: {sizes[0]}, {sizes[1]}.", *notes])
