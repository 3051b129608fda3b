"""Scripted visitors. They speak Streamlit's protocol as a browser does, without the cost of drawing."""

import asyncio
import re
import time
from collections.abc import Sequence

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.server import HOST, Server

SECONDS = 120  # allowed for one visit
CONNECTIONS = 6  # that a browser opens to a host


async def visit(server: Server, query: str = "", files: Sequence[str] = ()) -> float:
    """The seconds until a new visitor has the files and a page with the player on it."""
    start, has_player = time.perf_counter(), False
    async with asyncio.timeout(SECONDS):
        await asyncio.gather(
            *(_fetch(server, files[at::CONNECTIONS]) for at in range(min(CONNECTIONS, len(files))))
        )
        address = f"ws://{HOST}:{server.port}/_stcore/stream"
        async with connect(address, max_size=None, open_timeout=None, proxy=None) as socket:
            while not has_player:  # behind a progress bar, a browser asks again
                request = BackMsg()
                request.rerun_script.query_string = query
                await socket.send(request.SerializeToString())
                while not (message := ForwardMsg.FromString(await socket.recv(decode=False))).HasField(
                    "script_finished"
                ):
                    element = message.delta.new_element
                    assert not element.HasField("exception"), "the page failed"
                    has_player |= element.bidi_component.component_name == "tokviz_player"
                await asyncio.sleep(0 if has_player else 0.25)
            return time.perf_counter() - start


async def together(server: Server, queries: Sequence[str], files: Sequence[str] = ()) -> list[float]:
    return await asyncio.gather(*(visit(server, query, files) for query in queries))


async def _fetch(server: Server, paths: Sequence[str]) -> None:
    """Bare HTTP, since a full client would take more of the processor than the server does."""
    reader, writer = await asyncio.open_connection(HOST, server.port, limit=2**22)
    for path in paths:
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{server.port}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), (path, head)
        await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
    writer.close()
