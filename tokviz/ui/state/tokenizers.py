"""The tokenizers that a scene names: the sidebar's, those trained here, uploads, and those on the hub."""

from collections.abc import Mapping
from contextlib import suppress

import streamlit as st

from tokviz.classroom.scenes.scene import CHARACTERS, OURS, TRAINED_HERE, UPLOADED, WORDS
from tokviz.encoding.encoder import Encoder, new_encoder
from tokviz.encoding.loading.hub import SHORT_LIST, fetch, stored_files
from tokviz.encoding.loading.pretrained import from_files
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.training.runs.run import Run
from tokviz.training.train import train
from tokviz.ui.state.corpus import shared_sample
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.sharing import OWN_COPY, is_shared
from tokviz.ui.state.uploads import find
from tokviz.ui.state.visit import remembered, visit
from tokviz.wording import N_, _, joined

LABELS: dict[str, str] = {
    **{name: name for name in SHORT_LIST},
    OURS: N_("The tokenizer trained here"),
    WORDS: N_("Whole words"),
    CHARACTERS: N_("Single characters"),
    TRAINED_HERE[0]: N_("Bytes, from English"),
    TRAINED_HERE[1]: N_("Bytes, from Korean"),
    TRAINED_HERE[2]: N_("WordPiece, from English"),
}


def other_names() -> list[str]:
    return [*(UPLOADED + id for id in scene().tokenizer_uploads), *SHORT_LIST]


def label_of(name: str) -> str:
    if not name.startswith(UPLOADED):
        return str(LABELS.get(name, name))
    file = name[-6:]
    with suppress(TokvizError):
        file = find(name.removeprefix(UPLOADED)).name
    if number := [*other_names(), name].index(name):  # two files often have one name
        return _("Upload {number}: {file}", number=number + 1, file=file)
    return _("Uploaded {file}", file=file)


def tokenizer(name: str) -> Run | Encoder:
    """A name that a visitor types goes to the hub, and is never read as a path on this computer."""
    if name == OURS:
        return chosen_run()
    if name in TRAINED_HERE:
        return trained_here(name)
    if name.startswith(UPLOADED):
        return uploaded_tokenizer(find(name.removeprefix(UPLOADED)))
    hub_name, errors = SHORT_LIST.get(name, name.strip()), visit().hub_errors
    if hub_name not in SHORT_LIST.values():
        if is_shared():
            refusal = _("A shared app fetches only the tokenizers in its list. Upload this one's file.")
            raise TokvizError(joined([refusal, OWN_COPY]))
        # A link must not make this computer fetch just anything.
        if name not in errors and not stored_files(hub_name):
            st.button(_("Fetch it"), key=f"fetch {name}", on_click=ask_for, args=[name])
            raise TokvizError("{name} has not been fetched from the Hugging Face hub yet.", name=name)
    if (earlier := errors.get(name)) is None:  # so that a dead network is not waited for at every click
        try:
            with st.spinner(_("Fetching the tokenizer")):
                return _from_hub(hub_name)
        except TokvizError as error:
            errors[name] = earlier = error
    raise TokvizError(*earlier.args)


def ask_for(*names: str) -> None:
    """The visitor has chosen these, so they may be fetched, or tried again."""
    visit().hub_errors |= dict.fromkeys(names)


def uploaded_tokenizer(upload: Upload) -> Encoder:
    slot = f"tokenizer {[*scene().tokenizer_uploads, upload.id].index(upload.id)}"
    return remembered(slot, lambda files: _read(dict(files)), upload.files)


def _read(files: Mapping[str, bytes]) -> Encoder:
    return new_encoder(from_files(files).to_str())


@st.cache_resource(max_entries=12, show_spinner=False)
def _from_hub(name: str) -> Encoder:
    return _read(fetch(name))


@st.cache_resource(show_spinner=False)
def trained_here(name: str) -> Run:
    corpus, kind = name.removeprefix("~").split("-")
    return train(shared_sample(corpus), kind, merges=2000, show_progress=False)
