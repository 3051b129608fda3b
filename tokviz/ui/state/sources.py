"""How the app trains, fetches and finds what a scene names."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey

from tokviz.corpus.corpus import Corpus
from tokviz.encoding.encoder import Encoder
from tokviz.encoding.loading.hub import stored
from tokviz.encoding.loading.pretrained import from_hub
from tokviz.encoding.short_list import LLMS, NAMED, SHORT_LIST, on_the_hub
from tokviz.errors import TokvizError
from tokviz.models.model import LanguageModel
from tokviz.screens.common import UPLOADED
from tokviz.screens.sources import Arguments, Meanwhile, Sources, T
from tokviz.screens.upload import Upload
from tokviz.training.requests import Request
from tokviz.ui.state import runs
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.courses import card_named
from tokviz.ui.state.models import visitors_model
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sharing import OWN_COPY, allowance, is_shared
from tokviz.ui.state.uploads import find
from tokviz.ui.state.visit import remembered, visit
from tokviz.wording import _, joined


class VisitorsSources(Sources):
    def __init__(self) -> None:
        super().__init__(setup())
        self.file_bytes = allowance().file_bytes

    def trained(
        self, purpose: str, requests: Sequence[Request], corpus: Corpus, meanwhile: Meanwhile | None = None
    ) -> list[Any]:
        return runs.trained(purpose, requests, corpus, meanwhile)

    def check_entries(self, entries: int) -> None:
        runs.check_entries(entries)

    def fetched(self, name: str) -> Encoder:
        """A typed name goes to the hub, and is never read as a path on this computer."""
        _check_that_it_may_be_fetched(name)
        listed = [each for each in scene().needs if each in SHORT_LIST and not self.may_stand_in(each)]
        _fetch_together({name, *listed})
        if error := visit().hub_errors.get(name):
            raise TokvizError(*error.args)
        return from_hub(name)

    def pretrained_model(self, name: str) -> LanguageModel:
        model = visitors_model(name)
        if is_shared():  # an account sees only the time of the page's own thread
            import_module("torch").set_num_threads(1)
        return model

    def upload(self, id: str) -> Upload:
        return find(id)

    def remembered(self, name: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return remembered(name, function, *arguments)

    def may_stand_in(self, name: str) -> bool:
        """Only if the card on show has chosen it, and not the visitor."""
        card = card_named(self.scene.card) if self.scene.card else None
        is_cards = card is not None and card.has_facts and name in card.scene.needs
        return is_cards and name in SHORT_LIST and name not in visit().hub_errors


def other_names() -> list[str]:
    """The pretrained tokenizers on offer."""
    return [*(UPLOADED + id for id in scene().tokenizer_uploads), *(SHORT_LIST if is_shared() else NAMED)]


def ask_for(*names: str) -> None:
    """The visitor has chosen these, so they may be fetched, or tried again."""
    visit().hub_errors |= dict.fromkeys(names)


def _check_that_it_may_be_fetched(name: str) -> None:
    """A link must not make this computer fetch just anything."""
    hub_name = on_the_hub(name)
    if hub_name in map(on_the_hub, SHORT_LIST):
        return
    if is_shared():
        refusal = _("A shared app fetches only the tokenizers in its list. Upload this one's file.")
        raise TokvizError(joined([refusal, OWN_COPY]))
    if name not in visit().hub_errors and not stored(hub_name):
        with suppress(StreamlitDuplicateElementKey):  # several rows may need it, and one button is enough
            st.button(_("Fetch it"), key=f"fetch {name}", on_click=ask_for, args=[name])
        raise TokvizError("{name} has not been fetched from the Hugging Face hub yet.", name=name)


def _fetch_together(names: Iterable[str]) -> None:
    """A failure is remembered, so that a dead network is waited for only once."""
    errors = visit().hub_errors
    with st.spinner(_("Fetching the tokenizer")), ThreadPoolExecutor(len(LLMS)) as pool:
        results = {name: pool.submit(from_hub, name) for name in names if not errors.get(name)}
        for name, result in results.items():
            try:
                result.result()
            except TokvizError as error:
                errors[name] = TokvizError(*error.args)
