"""What makes the server ready for a whole class to arrive in the same second."""

import asyncio
import gc
import gzip
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import iter_modules

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tokviz import ui
from tokviz.ui.shelf import VisitorCookie
from tokviz.views.assets import script

KEPT_FILE_BYTES = 5 * 10**7


@asynccontextmanager
async def warmed_up(_: st.App) -> AsyncIterator[None]:
    """A hundred threads that load the same modules at once take many times as long as one."""
    for name in (
        "pandas",
        "pyarrow",
        "PIL.Image",
        *(f"{ui.__name__}.{module.name}" for module in iter_modules(ui.__path__)),
    ):
        import_module(name)
    script("streamlit.js")
    gc.freeze()  # what exists by now lives for good, so the collector need not look at it again
    if not st.get_option("server.headless"):  # Streamlit skips this step for an `st.App`
        threading.Thread(target=webbrowser.open, args=[_own_address()], daemon=True).start()
    yield


def _own_address() -> str:
    host = st.get_option("server.address")
    host = "127.0.0.1" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


class StaticFileCache:
    """Streamlit reads its scripts from disk for each visitor, and sends them uncompressed. This does both once."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.answers: dict[str, tuple[Message, Message]] = {}
        self.size = 0
        self.turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _asks_for_a_whole_static_file(scope):
            await self.app(scope, receive, send)
            return
        async with self.turn:  # those who ask together wait for the first
            answer = self.answers.get(scope["path"]) or await self._answer(scope)
        for message in answer:
            await send(message)

    async def _answer(self, scope: Scope) -> tuple[Message, Message]:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        # The answer is for everyone, so it must not break off if this visitor goes away: nothing is ever received.
        await self.app(scope, asyncio.Queue[Message]().get, collect)
        start, body = messages[0], b"".join(message.get("body", b"") for message in messages[1:])
        headers = MutableHeaders(scope=start)
        is_for_all = start["status"] == 200 and "immutable" in headers.get("cache-control", "")
        if is_for_all and "content-encoding" not in headers:
            body = gzip.compress(body, compresslevel=5)
            headers.update(
                {"content-encoding": "gzip", "content-length": str(len(body)), "vary": "Accept-Encoding"}
            )
        answer = start, {"type": "http.response.body", "body": body}
        if is_for_all and "set-cookie" not in headers and self.size + len(body) <= KEPT_FILE_BYTES:
            self.answers[scope["path"]], self.size = answer, self.size + len(body)
        return answer


def _asks_for_a_whole_static_file(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith("/static/"):
        return False
    headers = Headers(scope=scope)
    return "gzip" in headers.get("accept-encoding", "") and "range" not in headers


MIDDLEWARE = [Middleware(StaticFileCache), Middleware(VisitorCookie)]
