"""The Compare page's rows, and the one size that they are held to."""

from dataclasses import replace

import streamlit as st

from tokviz.classroom.scenes.scene import AS_ADDED, CHARACTERS, OURS, ROWS, UNIGRAM, WORDS
from tokviz.classroom.scenes.setup import BASELINES
from tokviz.encoding.baselines import baselines, ranked_units
from tokviz.encoding.comparison import UNIGRAM_AT_EVERY_SIZE, Comparison, compare
from tokviz.encoding.encoder import Encoder, TokenizerLike
from tokviz.encoding.loading.hub import LLMS, SHORT_LIST
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run
from tokviz.ui.controls import bound, by_label, more_settings, segments, tokenizer_menu
from tokviz.ui.notices import problem, remark
from tokviz.ui.parts.choosing import hub_hint, upload_button
from tokviz.ui.parts.unknowns import show_unknowns
from tokviz.ui.sidebar.settings import STOPS, all_kinds
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.pretrained import ask_for, fetch_together
from tokviz.ui.state.runs import saved_pruning, trained
from tokviz.ui.state.tokenizers import label_of, other_names, tokenizer
from tokviz.ui.state.visit import remembered
from tokviz.views.headings import ROW_LABELS
from tokviz.views.reports.comparison import comparison_html
from tokviz.wording import _


def comparison_controls() -> None:
    shown = scene()
    rows = bound("rows", held=lambda chosen: [row for row in ROWS if row in chosen])
    st.pills(_("Kinds of tokenizer"), ROWS, selection_mode="multi", format_func=by_label(ROW_LABELS), **rows)
    offered, examples = (
        [OURS, *[AS_ADDED] * bool(shown.extended), UNIGRAM, WORDS, CHARACTERS, *other_names()],
        _("GPT-2, whole words, …"),
    )
    tokenizer_menu(_("Also compare"), "also", offered, placeholder=examples, help=hub_hint())
    upload_button()
    if (shown.rows or OURS in shown.also or WORDS in shown.also) and (box := more_settings()).open:
        with box:
            segments(_("Give all tokenizers the same number of"), "equalised", STOPS)
            if shown.rows:
                all_kinds()


def own_rows() -> dict[str, Run]:
    chosen, requests = setup(), setup().row_requests

    def show_first(runs: list[Run]) -> None:
        first = dict(zip(requests, runs, strict=False))
        if (sizes := chosen.compared_sizes(first, {})) and scene().compare_view == "sentence":
            st.html(comparison_html(compared(chosen.sentence, first, {}, {scene().equalised: sizes[1]})))

    if not requests:
        return {}
    runs = trained("compare", list(requests.values()), meanwhile=show_first)
    return dict(zip(requests, runs, strict=True))


def llms_button() -> None:
    """One click swaps the rows that are trained here for today's LLMs, and another swaps them back."""

    def show_llms() -> None:
        ask_for(*LLMS)
        change({"rows": (), "also": tuple(LLMS)})

    if scene().rows:
        st.button(_("Today's LLMs"), on_click=show_llms)
    else:
        st.button(_("The four kinds"), on_click=change, args=[{"rows": ROWS, "also": ()}])


def further_rows() -> tuple[dict[str, TokenizerLike], dict[str, TokvizError]]:
    """And why the others cannot be had. One that fails does not stop the rest."""
    rows: dict[str, TokenizerLike] = {}
    failures = {}
    fetch_together(name for name in scene().also if name in SHORT_LIST)
    for name in scene().also:
        try:
            if name == UNIGRAM and scene().rows and not saved_pruning():  # the slider then chooses its round
                [rows[name]] = trained("every size", [UNIGRAM_AT_EVERY_SIZE])
            else:
                rows[name] = _baseline(name) if name in BASELINES else tokenizer(name)
        except TokvizError as error:
            failures[name] = error
    return rows, failures


def show_failures(failures: dict[str, TokvizError]) -> None:
    for name, error in failures.items():
        problem(f"{label_of(name)}: {error}")


def size_control(runs: dict[str, Run], further: dict[str, TokenizerLike]) -> dict[str, int]:
    """The slider, as an argument of `compare`. There is none if no tokenizer has a size to choose."""
    shown = scene()
    if not (sizes := setup().compared_sizes(runs, further)):
        return {}
    low, size, high = sizes
    labels = {
        "merges": _("Merges for each tokenizer trained here"),
        "vocab_size": _("Entries for each tokenizer trained here"),
    }
    if low < high:
        st.slider(labels[shown.equalised], low, high, **bound("compared_size", size))
    return {shown.equalised: size}


def at_size(further: dict[str, TokenizerLike], size: dict[str, int]) -> dict[str, TokenizerLike]:
    """Whole words have no steps to go back to, so they are made again."""
    if WORDS in further and "vocab_size" in size:
        return further | {WORDS: _baseline(WORDS, size["vocab_size"])}
    return further


def compared(
    sentence: str, runs: dict[str, Run], further: dict[str, TokenizerLike], size: dict[str, int]
) -> Comparison:
    """The rows get their labels last, since two may have the same."""
    numbered = {str(number): source for number, source in enumerate([*runs.values(), *further.values()])}
    rows = compare(sentence, numbered, merges=size.get("merges"), vocab_size=size.get("vocab_size")).rows
    show_unknowns(sentence, {id: row.pieces for id, row in zip(runs, rows, strict=False)})
    labels = [*(ROW_LABELS[id] for id in runs), *map(label_of, further)]
    return Comparison(sentence, [replace(row, name=label) for row, label in zip(rows, labels, strict=True)])


def labelled(runs: dict[str, Run], further: dict[str, TokenizerLike]) -> dict[str, TokenizerLike]:
    return {str(ROW_LABELS[id]): run for id, run in runs.items()} | {
        label_of(id): each for id, each in further.items()
    }


def show_surprises(runs: dict[str, Run], size: dict[str, int]) -> None:
    """What would surprise the user about the runs at this size. Each note names the runs that it is about."""
    names: dict[str, list[str]] = {}
    for id, run in runs.items():
        texts = [str(note.text) for note in run.surprises if not note.is_stop_reason]
        if len(run.steps) < size.get("merges", 0) or len(run.tokens) < size.get("vocab_size", 0):
            texts.append(run.stop_reason)
        if run.base_size > size.get("vocab_size", run.base_size):
            texts.append(_("The base vocabulary alone is larger than this size, and all of it is kept."))
        for text in texts:
            names.setdefault(text, []).append(str(ROW_LABELS[id]))
    for text, about in names.items():
        remark(f"{', '.join(about)}: {text}")


def _baseline(name: str, vocab_size: int | None = None) -> Encoder:
    def encoder(words: list[str], characters: list[str], size: int | None) -> Encoder:
        return baselines(words, characters, size)[BASELINES[name]]

    slot = name if vocab_size is None else f"{name}, fewer"
    return remembered(slot, encoder, *remembered("units", ranked_units, setup().corpus), vocab_size)
