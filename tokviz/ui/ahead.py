"""While a page is read, the next cards and the other pages are made ready, so that the class does not wait."""

import uuid
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import streamlit as st

from tokviz import ui
from tokviz.analysis.languages import languages
from tokviz.classroom.course.cards import Card
from tokviz.classroom.course.reading import course, opening_scene
from tokviz.classroom.course.tokenizers import trained_here
from tokviz.classroom.scenes.scene import TRAINED_HERE, Scene
from tokviz.classroom.scenes.setup import built_in
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.samples import parallel_sample
from tokviz.serving.quotas import IN_A_ROOM
from tokviz.training.requests import AnyRun, Request
from tokviz.ui.state.courses import course_with
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import JOBS
from tokviz.views.cards import card_data
from tokviz.views.player.packing import packed_run, typed_sentence_data
from tokviz.wording.languages import for_the_browser, known_languages, speaking

AHEAD = 2
_HELPER = ThreadPoolExecutor(1, "cards")


def prepare_first_page() -> None:
    course()
    chosen = built_in(opening_scene())
    packed_run(run := _trained([chosen.settings], chosen.corpus)[0])
    typed_sentence_data(chosen.sentence, run)


def prepare_pages() -> None:
    """What each page needs for a first visit."""
    for code in known_languages():
        with speaking(code):
            card_data(course().chapters[0].cards[0])
            for_the_browser(code)
    for name in Scene().counting:
        languages(parallel_sample(), {name: trained_here(name)})
    for module in walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)


def prepare_next_cards() -> None:
    ids = list(cards := course_with(scene().card).cards)
    if (id := scene().card) not in ids:
        return
    coming = [cards[each] for each in ids[ids.index(id) + 1 :][:AHEAD]]
    for card in coming:
        _preparation(card)
    if any(card.scene.page == "vocabulary" for card in coming):
        # It is hidden, but makes the browser fetch the scripts for charts and tables.
        with st.container(key="ahead"):
            st.plotly_chart({"data": [{"type": "bar"}, {"type": "scatter"}]})
            st.dataframe([0])


@cache
def _preparation(card: Card) -> Future[None]:
    """Once for all visitors. If it fails, the card's page says why."""
    return _HELPER.submit(_prepare, card)


def _prepare(card: Card) -> None:
    """It fills the caches that the card's page will ask."""
    chosen, shown = built_in(card.scene), card.scene
    card_data(card)  # its facts also fetch the pretrained tokenizers
    match shown.page:
        case "compare":
            _trained(list(chosen.row_requests.values()), chosen.corpus)
        case "scores":
            _trained(chosen.race_requests, chosen.corpus)
        case "unigram":
            _trained([chosen.unigram_settings], chosen.corpus)
        case "languages":
            for name in set(shown.counting).intersection(TRAINED_HERE):
                trained_here(name)
        case "vocabulary" if shown.view == "size":
            from tokviz.ui.panels.held_out import held_out_curves  # its charts are slow to import

            held_out_curves(
                chosen, chosen.settings, lambda requests, corpus, _meanwhile: _trained(requests, corpus)
            )
        case "merges" | "pipeline" | "vocabulary":
            _trained([chosen.settings], chosen.corpus)


def _trained(requests: Sequence[Request], corpus: Corpus) -> list[AnyRun]:
    watcher = uuid.uuid4().hex  # two threads that were one watcher would cancel each other's jobs
    try:
        return [job.result() for job in JOBS.watch(watcher, corpus, list(requests), IN_A_ROOM)]
    finally:
        JOBS.leave(watcher)
