"""Controls that show a value of the scene, and change it. None has any state of its own."""

import io
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from tokviz.corpus.reading.signatures import OtherFileError
from tokviz.errors import TokvizError
from tokviz.screens.upload import Upload
from tokviz.ui.notices import problem
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change
from tokviz.ui.state.sharing import allowance
from tokviz.ui.state.sources import VisitorsSources, ask_for
from tokviz.ui.state.uploads import keep_text, take, text_of
from tokviz.ui.state.visit import visit
from tokviz.wording import _

TYPING_PAUSE = "120ms"  # as in the player
Draw = Callable[[], object]  # draws a control


def bound(
    name: str, shown: Any = None, *, key: str = "", held: Callable[[Any], Any] = lambda value: value
) -> dict[str, Any]:
    """The arguments that tie one of Streamlit's controls to a value of the scene.

    Args:
        name: The scene's name for it.
        shown: What to show, if not that value.
        key: For a second form of the same control.
        held: From the control's value to the scene's.
    """
    key, state = key or name, st.session_state
    value = setup().get(name) if shown is None else shown
    value = list(value) if isinstance(value, tuple) else value
    # Setting a control that already agrees would undo what is being typed into it. A new page or language needs it.
    if key not in state or state[key] != value or visit().drawn != visit().showing:
        state[key] = value

    def moved() -> None:
        try:
            value = held(state[key])
            change({name: tuple(value) if isinstance(value, list) else value})
        except TokvizError as error:
            visit().refusals[name] = error, None

    return {"key": key, "on_change": moved}


def segments(label: str, name: str, labels: Mapping[Any, str], **look: Any) -> Any:
    look = {"width": "stretch"} | look
    return st.segmented_control(
        label, list(labels), format_func=by_label(labels), required=True, **bound(name), **look
    )


def menu(label: str, name: str, labels: Mapping[Any, str], usual: Any = None, **look: Any) -> Any:
    """With a placeholder it may be empty. Without, a value that is not on offer shows as the `usual` or the first."""
    value = setup().get(name)
    if "placeholder" in look and value not in (None, *labels):  # so that it can be seen, and cleared
        labels = {**labels, value: value}
    elif "placeholder" not in look and value not in labels:
        value = next(iter(labels)) if usual is None else usual
    index = None if "placeholder" in look else 0
    return st.selectbox(label, list(labels), index, by_label(labels), **bound(name, value), **look)


def tokenizer_menu(label: str, name: str, offered: Collection[str], **look: Any) -> Any:
    """For one tokenizer or for several, as the scene's value is. A name on the hub can be typed."""
    value = setup().get(name)
    is_one = isinstance(value, str)
    label_of = VisitorsSources().label
    labels = {each: label_of(each) for each in (*offered, *([value] if is_one else value))}

    def held(chosen: Any) -> Any:
        ask_for(*([chosen] if is_one else chosen))
        return chosen

    control: Any = st.selectbox if is_one else st.multiselect
    return control(
        label,
        list(labels),
        format_func=by_label(labels),
        accept_new_options=True,
        **bound(name, held=held),
        **look,
    )


class Group(NamedTuple):
    """The controls of one thing in the sidebar."""

    usual: Sequence[Draw] = ()
    more: Sequence[Draw] = ()  # under "More settings"


def show_groups(*groups: Group) -> None:
    """A control that several have is drawn once."""
    usual = dict.fromkeys(draw for group in groups for draw in group.usual)
    more = dict.fromkeys(draw for group in groups for draw in group.more if draw not in usual)
    for draw in usual:
        draw()
    # Only while it is open: its controls would otherwise take a tenth of every page's time.
    if more and (box := st.expander(_("More settings"), key="more settings", on_change="rerun")).open:
        with box:
            for draw in more:
                draw()


def private_text(label: str, name: str, **look: Any) -> None:
    """A text area whose text waits with the uploads."""
    try:
        text = text_of(setup().get(name))
    except TokvizError:
        text = ""
    st.text_area(
        label, **bound(name, text, held=lambda typed: keep_text(typed) if typed.strip() else None), **look
    )
    _show_refusal(name)


def uploader(
    label: str, name: str, use: Callable[[Upload], Mapping[str, Any]], most: int | None = None
) -> None:
    """`use` reads an upload, and says what changes in the scene. If it refuses, nothing does.

    The uploader is then replaced by an empty one, so that each upload stands alone.
    """
    now = visit()
    key = f"{name} {now.uploads_taken}"

    def arrived() -> None:
        now.uploads_taken += 1
        upload = None
        try:
            # An upload that follows at once comes with a stand-in for the one that was just taken.
            if files := [file for file in st.session_state[key] or () if isinstance(file, io.BytesIO)]:
                with now.account.charged():  # a callback runs before the page's turn
                    change(use(upload := take(files)))
        except TokvizError as error:
            has_text = not isinstance(error, OtherFileError)  # and so may be read in some other way
            now.refusals[name] = error, upload.id if upload and has_text else None

    megabytes = (most or allowance().file_bytes) // 10**6
    st.file_uploader(label, accept_multiple_files=True, max_upload_size=megabytes, key=key, on_change=arrived)
    _show_refusal(name)


def sentence_box() -> None:
    """The sentence follows the user from page to page. Only a field of one line can answer as they type."""
    label, sentence = _("Your sentence"), setup().sentence
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key="typed"):
        if "\n" in sentence:
            lines = bound("sentence", key="sentence lines")
            st.text_area(label, height="content", label_visibility="collapsed", **lines)
        else:
            hint = dict[str, Any](placeholder=label, icon=":material/edit:", label_visibility="collapsed")
            st.text_input(label, live=TYPING_PAUSE, **hint, **bound("sentence"))
            st.button(_("Add a line"), type="tertiary", on_click=_add_a_line)


def _add_a_line() -> None:
    change({"sentence": f"{setup().sentence}\n"})


def search_box(name: str = "query") -> None:
    label, icon = _("Search the vocabulary"), ":material/search:"
    st.text_input(label, placeholder=label, icon=icon, label_visibility="collapsed", live=True, **bound(name))


def _show_refusal(name: str) -> None:
    if refusal := visit().refusals.get(name):
        problem(refusal[0])


def by_label(labels: Mapping[Any, str]) -> Callable[[Any], str]:
    """Said now, since Streamlit also asks for labels between runs, outside the visitor's language."""
    said = {value: str(label) for value, label in labels.items()}
    return lambda value: said.get(value, str(value))
