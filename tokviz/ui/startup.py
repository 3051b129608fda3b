"""What makes the server ready for a whole class to arrive in the same second."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import walk_packages

import streamlit as st
from starlette.middleware import Middleware

from tokviz import ui
from tokviz.serving.door import Door, lecturers_link
from tokviz.serving.shelf import VisitorCookie
from tokviz.serving.static_files import StaticFileCache
from tokviz.views.assets import script


@asynccontextmanager
async def warmed_up(_: st.App) -> AsyncIterator[None]:
    """A hundred threads that load the same modules at once take many times as long as one."""
    for name in (
        "pandas",
        "pyarrow",
        "PIL.Image",
        *(module.name for module in walk_packages(ui.__path__, f"{ui.__name__}.")),
    ):
        import_module(name)
    script("streamlit.js")
    gc.freeze()  # what exists by now lives for good, so the collector need not look at it again
    if not st.get_option("server.headless"):  # Streamlit skips this step for an `st.App`
        threading.Thread(target=webbrowser.open, args=[lecturers_link(_own_address())], daemon=True).start()
    yield


def _own_address() -> str:
    host = st.get_option("server.address")
    host = "127.0.0.1" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def middleware() -> list[Middleware]:
    door = Middleware(Door, st.get_option("server.address"))
    return [door, Middleware(StaticFileCache, st.get_option("server.baseUrlPath")), Middleware(VisitorCookie)]
