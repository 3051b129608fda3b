"""The tokenizers that a scene names: the sidebar's, those trained here, uploads, and those on the hub."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import streamlit as st

from tokviz.classroom.course.stand_ins import for_cards
from tokviz.classroom.scenes.scene import (
    CHARACTERS,
    OURS,
    TRAINED_HERE,
    UNIGRAM,
    UPLOADED,
    WORDS,
    tokenizers_in,
)
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.encoding.loading.hub import LLMS, NAMED, SHORT_LIST, stored_files
from tokviz.encoding.loading.opened import Opened, from_hub, opened
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.training.requests import AnyRun
from tokviz.training.runs.run import Run
from tokviz.training.train import train
from tokviz.ui.notices import remark
from tokviz.ui.state.corpus import shared_sample
from tokviz.ui.state.courses import card_named
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_pruning, chosen_run
from tokviz.ui.state.sharing import OWN_COPY, is_shared
from tokviz.ui.state.uploads import find
from tokviz.ui.state.visit import remembered, visit
from tokviz.wording import N_, _, joined

LABELS: dict[str, str] = {
    **{name: name for name in NAMED},
    OURS: N_("The tokenizer trained here"),
    UNIGRAM: N_("Unigram, trained here"),
    WORDS: N_("Whole words"),
    CHARACTERS: N_("Single characters"),
    TRAINED_HERE[0]: N_("Bytes, from English"),
    TRAINED_HERE[1]: N_("Bytes, from Korean"),
    TRAINED_HERE[2]: N_("WordPiece, from English"),
}


def other_names() -> list[str]:
    return [*(UPLOADED + id for id in scene().tokenizer_uploads), *(SHORT_LIST if is_shared() else NAMED)]


def label_of(name: str) -> str:
    if _is_for_card(name) and not for_cards(name)[1]:
        return _("In place of {name}", name=name)
    if not name.startswith(UPLOADED):
        return str(LABELS.get(name, name))
    file = name[-6:]
    with suppress(TokvizError):
        file = find(name.removeprefix(UPLOADED)).name
    if number := [*other_names(), name].index(name):  # two files often have one name
        return _("Upload {number}: {file}", number=number + 1, file=file)
    return _("Uploaded {file}", file=file)


def tokenizer(name: str) -> AnyRun | Encoder:
    if name == OURS:
        return chosen_run()
    if name == UNIGRAM:
        return chosen_pruning()
    return trained_here(name) if name in TRAINED_HERE else with_files(name).encoder


def with_files(name: str) -> Opened:
    """With its chat template and notes. A typed name goes to the hub, and is never read as a path on this computer."""
    if name in (OURS, UNIGRAM, *TRAINED_HERE):
        return Opened(encoder_of(tokenizer(name)))
    if name.startswith(UPLOADED):
        return uploaded_tokenizer(find(name.removeprefix(UPLOADED)))
    if _is_for_card(name):
        return for_cards(name)[0]
    hub_name = NAMED.get(name, name.strip())
    if hub_name not in SHORT_LIST.values():
        if is_shared():
            refusal = _("A shared app fetches only the tokenizers in its list. Upload this one's file.")
            raise TokvizError(joined([refusal, OWN_COPY]))
        # A link must not make this computer fetch just anything.
        if name not in visit().hub_errors and not stored_files(hub_name):
            st.button(_("Fetch it"), key=f"fetch {name}", on_click=ask_for, args=[name])
            raise TokvizError("{name} has not been fetched from the Hugging Face hub yet.", name=name)
    fetch_together([name])
    if error := visit().hub_errors.get(name):
        raise TokvizError(*error.args)
    return from_hub(name)


def fetch_together(names: Iterable[str]) -> None:
    """A failure is remembered, so that a dead network is waited for only once."""
    errors = visit().hub_errors
    wanted = [name for name in names if not errors.get(name) and not _is_for_card(name)]
    with st.spinner(_("Fetching the tokenizer")), ThreadPoolExecutor(len(LLMS)) as pool:
        for name, result in [(name, pool.submit(from_hub, name)) for name in wanted]:
            try:
                result.result()
            except TokvizError as error:
                errors[name] = TokvizError(*error.args)


def _is_for_card(name: str) -> bool:
    """Whether the card on show has chosen it, and not the visitor."""
    card = card_named(scene().card) if scene().card else None
    is_cards = card is not None and card.has_facts and name in tokenizers_in(card.scene)
    return is_cards and name in SHORT_LIST and name not in visit().hub_errors


def ask_for(*names: str) -> None:
    """The visitor has chosen these, so they may be fetched, or tried again."""
    visit().hub_errors |= dict.fromkeys(names)


def uploaded_tokenizer(upload: Upload) -> Opened:
    slot = f"tokenizer {[*scene().tokenizer_uploads, upload.id].index(upload.id)}"
    return remembered(slot, lambda files: opened(dict(files)), upload.files)


def show_guesses(names: Iterable[str]) -> None:
    for name in names:
        if name.startswith(UPLOADED) or not (name.startswith("~") or name in SHORT_LIST):
            for note in with_files(name).notes:
                remark(note)


@st.cache_resource(show_spinner=False)
def trained_here(name: str) -> Run:
    corpus, kind = name.removeprefix("~").split("-")
    return train(shared_sample(corpus), kind, merges=2000, show_progress=False)
