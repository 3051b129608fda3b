"""Streamlit's own scripts, served to a whole class in the same second."""

import asyncio
import gzip
import threading
from collections import deque
from pathlib import PurePosixPath

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEPT_FILE_BYTES = 5 * 10**7
SCRIPT_SENT = threading.Event()


class StaticFileCache:
    """Streamlit reads its scripts from disk for each visitor, and sends them uncompressed. This does both once."""

    def __init__(self, app: ASGIApp, base_path: str = "") -> None:
        self.app, self.folder = app, str(PurePosixPath("/", base_path.strip("/"), "static")) + "/"
        self.answers: dict[str, tuple[Message, Message]] = {}
        self.size = 0
        self.asked_for: deque[str] = deque(maxlen=500)
        self.turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _asks_for_a_whole_static_file(scope, self.folder):
            await self.app(scope, receive, send)
            return
        if (path := scope["path"]) not in self.answers and path not in self.asked_for:
            # The first to ask is usually on this computer, and would only wait for the compression.
            self.asked_for.append(path)
            await self.app(scope, receive, send)
            if path.endswith(".js"):
                SCRIPT_SENT.set()
            return
        async with self.turn:  # those who ask together wait for the first
            answer = self.answers.get(path) or await self._answer(scope)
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


def _asks_for_a_whole_static_file(scope: Scope, folder: str) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith(folder):
        return False
    headers = Headers(scope=scope)
    return "gzip" in headers.get("accept-encoding", "") and "range" not in headers
