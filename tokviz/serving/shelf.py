"""Where uploads wait for their visitors.

Streamlit forgets a session two minutes after a phone is locked. So what a visitor uploads is kept here, outside
any session, under a secret that only their browser has. An address names an upload by its id, which is of no use
without that secret.
"""

import hashlib
import secrets
import threading
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from cachetools import TTLCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tokviz import limits
from tokviz.errors import TokvizError

COOKIE = "tokviz_visitor"
MOST_UPLOADS = 500  # of one visitor


@dataclass(frozen=True)
class Upload:
    """Files that were given together, by name."""

    files: tuple[tuple[str, bytes], ...]

    @classmethod
    def of(cls, text: str) -> "Upload":
        return cls((("", text.encode(errors="replace")),))

    @cached_property
    def id(self) -> str:
        digest = hashlib.sha256(repr([(name, len(data)) for name, data in self.files]).encode())
        for _, data in self.files:
            digest.update(data)
        return digest.hexdigest()[:12]

    @property
    def name(self) -> str:
        return self.files[0][0]

    @property
    def text(self) -> str:
        """Of what was typed or pasted."""
        return self.files[0][1].decode(errors="replace")

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.files)

    def opened(self) -> list[BytesIO]:
        streams = [BytesIO(data) for _, data in self.files]
        for stream, (name, _) in zip(streams, self.files, strict=True):
            stream.name = name
        return streams

    def only_file(self) -> BytesIO:
        if len(self.files) > 1:
            raise TokvizError(
                "Upload one file here, not {n:,}. Put all the rows in one table.", n=len(self.files)
            )
        return self.opened()[0]


Uploads = dict[str, Upload]  # by id, the one used last at the end


class Shelf:
    """When it is full, the visitor who has been away longest loses theirs."""

    def __init__(
        self, size: int = limits.KEPT_UPLOAD_BYTES, seconds: float = limits.KEPT_UPLOAD_SECONDS
    ) -> None:
        self._visitors: TTLCache[str, Uploads] = TTLCache(size, seconds, getsizeof=_size)
        self._lock = threading.Lock()

    def put(self, visitor: str, upload: Upload, room: int, id: str) -> None:
        """The visitor's oldest uploads go, until the rest fit in `room` bytes."""
        with self._lock:
            uploads = {key: each for key, each in self._visitors.get(visitor, {}).items() if key != id}
            while uploads and (_size(uploads) + upload.size > room or len(uploads) >= MOST_UPLOADS):
                del uploads[next(iter(uploads))]
            self._visitors[visitor] = uploads | {id: upload}

    def get(self, visitor: str, id: str) -> Upload | None:
        with self._lock:
            uploads = self._visitors.get(visitor, {})
            if upload := uploads.pop(id, None):
                self._visitors[visitor] = uploads | {id: upload}  # its time starts again
            return upload


def _size(uploads: Uploads) -> int:
    return sum(upload.size + 1000 for upload in uploads.values())


class VisitorCookie:
    """Gives each browser its secret, with the first page that it asks for."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={secrets.token_hex(16)}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        # The request tells a page from its parts. The answer cannot: for a cached page it is only "not modified".
        is_page = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
        is_new = is_page and COOKIE not in HTTPConnection(scope).cookies
        await self.app(scope, receive, with_cookie if is_new else send)
