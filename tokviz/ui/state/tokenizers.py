"""Choosing tokenizers other than the sidebar's: from the short list, by hub name, or by upload."""

import streamlit as st

from tokviz.encoding.encoder import Encoder, new_encoder
from tokviz.encoding.loading.hub import SHORT_LIST, fetch
from tokviz.encoding.loading.pretrained import from_files
from tokviz.errors import TokvizError
from tokviz.ui.notices import problem
from tokviz.ui.state.sharing import OWN_COPY, allowance, is_shared

OURS = "The sidebar's tokenizer"


def hub_hint() -> str:
    return "Choose from the list" if is_shared() else "Choose, or type any hub name"


def other_names() -> list[str]:
    return [*st.session_state.get("uploaded_tokenizers", {}), *SHORT_LIST]


def other_tokenizer(name: str) -> Encoder:
    """A name that a visitor types goes to the hub, and is never read as a path on this computer."""
    state = st.session_state
    if name in state.get("uploaded_tokenizers", {}):
        encoder: Encoder = state.uploaded_tokenizers[name]
        return encoder
    if is_shared() and SHORT_LIST.get(name, name.strip()) not in SHORT_LIST.values():
        raise TokvizError(
            f"A shared app fetches only the tokenizers in its list. Upload this one's file, or {OWN_COPY}."
        )
    failures = state.setdefault("hub_failures", {})  # so that a dead network is not waited for at every click
    if name not in failures:
        try:
            return _from_hub(SHORT_LIST.get(name, name.strip()))
        except TokvizError as error:
            failures[name] = str(error)
    raise TokvizError(failures[name])


def try_again() -> None:
    st.session_state.pop("hub_failures", None)


def upload_button(key: str, several: bool) -> None:
    """An upload is chosen at once in the control `key`, which may hold `several` names."""
    with st.popover("Upload", icon=":material/upload:"):
        st.file_uploader(
            "tokenizer.json, or vocab.txt, or vocab.json with merges.txt",
            accept_multiple_files=True,
            max_upload_size=allowance().file_bytes // 10**6,
            key="tokenizer_files",
            on_change=_take_upload,
            args=(key, several),
        )
        if message := st.session_state.get("tokenizer_problem"):
            problem(message)


def _take_upload(key: str, several: bool) -> None:
    state = st.session_state
    files, state.tokenizer_problem = {file.name: file.getvalue() for file in state.tokenizer_files}, None
    if not files:
        return
    try:
        name = f"Uploaded {next(iter(files))}"
        state.uploaded_tokenizers = {name: new_encoder(from_files(files).to_str())}
        state[key] = (
            [*(other for other in state[key] if not other.startswith("Uploaded ")), name] if several else name
        )
    except TokvizError as error:
        state.tokenizer_problem = str(error)


@st.cache_resource(max_entries=12, show_spinner="Fetching the tokenizer")
def _from_hub(name: str) -> Encoder:
    return new_encoder(from_files(fetch(name)).to_str())
