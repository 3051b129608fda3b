"""Work that a session need not repeat at every click."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

import streamlit as st

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def remembered(name: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`function(*arguments)`, worked out again only when the arguments change. Runs and corpora compare by identity."""
    key = f"remembered.{name}"
    if key not in st.session_state or st.session_state[key][0] != arguments:
        with st.spinner("Working"):
            st.session_state[key] = arguments, function(*arguments)
    return cast(T, st.session_state[key][1])
