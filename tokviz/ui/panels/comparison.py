"""The Compare page's rows, and the one size that they are held to."""

from typing import Any

import streamlit as st

from tokviz.classroom.scenes.scene import CHARACTERS, OURS, UPLOADED, WORDS
from tokviz.encoding.baselines import baselines, ranked_units
from tokviz.encoding.comparison import TokenizerLike, line_up
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.training.runs.run import Run
from tokviz.ui.controls import bound, segments, tokenizer_menu, uploader
from tokviz.ui.notices import problem, remark
from tokviz.ui.sidebar.settings import STOPS, all_kinds
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import trained
from tokviz.ui.state.sharing import is_shared
from tokviz.ui.state.tokenizers import label_of, other_names, tokenizer, uploaded_tokenizer
from tokviz.ui.state.visit import remembered
from tokviz.wording import _

FEWEST_MERGES = 2000  # trained at least this far, so that the slider has room
KEPT_UPLOADS = 4


def comparison_controls() -> None:
    segments(_("Give each the same"), "equalised", STOPS)
    offered, examples = [OURS, WORDS, CHARACTERS, *other_names()], _("GPT-2, whole words, …")
    tokenizer_menu(_("Also compare"), "also", offered, placeholder=examples, help=hub_hint())
    upload_button()
    all_kinds()


def hub_hint() -> str:
    return _("Choose from the list") if is_shared() else _("Choose, or type any hub name")


def upload_button() -> None:
    """An upload is offered on every page, and is chosen at once on this one."""

    def use(upload: Upload) -> dict[str, Any]:
        uploaded_tokenizer(upload)
        shown, name = scene(), UPLOADED + upload.id
        chosen = (
            {"also": tuple(dict.fromkeys([*shown.also, name]))}
            if shown.page == "compare"
            else {"explained": name}
        )
        return chosen | {
            "tokenizer_uploads": tuple(dict.fromkeys([*shown.tokenizer_uploads, upload.id]))[-KEPT_UPLOADS:]
        }

    with st.popover(_("Upload"), icon=":material/upload:"):
        uploader(_("tokenizer.json, or vocab.txt, or vocab.json together with merges.txt"), "tokenizer", use)


def five_runs() -> dict[str, Run]:
    chosen = setup()
    requests = line_up(
        max(chosen.get("merges"), FEWEST_MERGES), chosen.get("min_frequency"), chosen.strip_accents
    )
    return dict(zip(requests, trained("compare", list(requests.values())), strict=True))


def size_control(runs: list[Run]) -> dict[str, int]:
    """The slider, as an argument of `compare`."""
    shown = scene()
    if shown.equalised == "merges":
        label, usual = _("Merges for every tokenizer trained here"), setup().get("merges")
        low, high = 0, max(len(run.steps) for run in runs)
    else:
        label, usual = _("Entries for every tokenizer trained here"), min(len(run.tokens) for run in runs)
        low, high = min(run.base_size for run in runs), max(len(run.tokens) for run in runs)
    size = max(min(usual if shown.compared_size is None else shown.compared_size, high), low)
    st.slider(label, low, max(high, low + 1), disabled=high == low, **bound("compared_size", size))
    return {shown.equalised: size}


def further_rows(vocab_size: int | None) -> dict[str, TokenizerLike]:
    """One that cannot be had is reported, and the others are still compared."""
    rows: dict[str, TokenizerLike] = {}
    for name in scene().also:
        try:
            rows[label_of(name)] = (
                _baselines(vocab_size)[name] if name in (WORDS, CHARACTERS) else tokenizer(name)
            )
        except TokvizError as error:
            problem(error)
    return rows


def show_surprises(runs: dict[str, Run], size: dict[str, int]) -> None:
    """What would surprise the user about the runs at this size. Each note names the runs that it is about."""
    names: dict[str, list[str]] = {}
    for name, run in runs.items():
        texts = [str(note.text) for note in run.surprises if not note.is_stop_reason]
        if len(run.steps) < size.get("merges", 0) or len(run.tokens) < size.get("vocab_size", 0):
            texts.append(run.stop_reason)
        if run.base_size > size.get("vocab_size", run.base_size):
            texts.append(_("The base vocabulary alone is larger than this, and is never cut."))
        for text in texts:
            names.setdefault(text, []).append(str(name))
    for text, about in names.items():
        remark(f"{', '.join(about)}: {text}")


def _baselines(vocab_size: int | None) -> dict[str, Encoder]:
    def encoders(words: list[str], characters: list[str], size: int | None) -> dict[str, Encoder]:
        return dict(
            zip(
                (WORDS, CHARACTERS), map(encoder_of, baselines(words, characters, size).values()), strict=True
            )
        )

    return remembered("baselines", encoders, *remembered("units", ranked_units, setup().corpus), vocab_size)
