"""Streamlit's own scripts, served to a whole class in the same second."""

import asyncio
import gzip
import threading
from pathlib import PurePosixPath

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEPT_FILE_BYTES = 5 * 10**7
SCRIPT_SENT = threading.Event()

Answer = tuple[Message, Message]  # its start and its body


class StaticFileCache:
    """Streamlit reads its scripts from disk for each visitor, and sends them uncompressed. This does both once."""

    def __init__(self, app: ASGIApp, base_path: str = "") -> None:
        self.app, self.folder = app, str(PurePosixPath("/", base_path.strip("/"), "static")) + "/"
        self.answers: dict[str, Answer] = {}
        self.size = 0
        self.turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _asks_for_a_whole_static_file(scope, self.folder):
            await self.app(scope, receive, send)
            return
        async with self.turn:  # those who ask together wait for the first
            if (path := scope["path"]) in self.answers:
                answer = self.answers[path] = _compressed(*self.answers[path])
            else:  # the first is usually on this computer, and would only wait for the compression
                answer = await self._answer(scope)
        for message in answer:
            await send(message)
        if path.endswith(".js"):
            SCRIPT_SENT.set()

    async def _answer(self, scope: Scope) -> Answer:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        # The answer is for everyone, so it must not break off if this visitor goes away: nothing is ever received.
        await self.app(scope, asyncio.Queue[Message]().get, collect)
        start, body = messages[0], b"".join(message.get("body", b"") for message in messages[1:])
        headers = MutableHeaders(scope=start)
        is_for_all = start["status"] == 200 and "immutable" in headers.get("cache-control", "")
        answer = start, {"type": "http.response.body", "body": body}
        if is_for_all and "set-cookie" not in headers and self.size + len(body) <= KEPT_FILE_BYTES:
            self.answers[scope["path"]], self.size = answer, self.size + len(body)
        return answer


def _compressed(start: Message, rest: Message) -> Answer:
    if "content-encoding" in (headers := MutableHeaders(raw=list(start["headers"]))):
        return start, rest
    body = gzip.compress(rest["body"], compresslevel=5)
    headers.update({"content-encoding": "gzip", "content-length": str(len(body)), "vary": "Accept-Encoding"})
    return {**start, "headers": headers.raw}, {**rest, "body": body}


def _asks_for_a_whole_static_file(scope: Scope, folder: str) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith(folder):
        return False
    headers = Headers(scope=scope)
    return "gzip" in headers.get("accept-encoding", "") and "range" not in headers
