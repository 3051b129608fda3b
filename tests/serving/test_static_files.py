import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

from starlette.responses import FileResponse, Response

from tokviz.serving.static_files import StaticFileCache


def run(work):
    """In another thread, since the browser tests keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work).result()


def test_only_static_files_are_kept_and_they_come_compressed_after_the_first_time():
    asked = []

    async def streamlit(scope, receive, send):
        asked.append(scope["path"])
        status = 404 if "missing" in scope["path"] else 200
        await Response(scope["path"], status, {"cache-control": "public, immutable"})(scope, receive, send)

    cache = StaticFileCache(streamlit)

    def get(path, encodings=b"gzip, br"):
        messages = []

        async def send(message):
            messages.append(message)

        scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", encodings)]}
        run(cache(scope, None, send))
        return messages[1]["body"]

    assert get("/static/a.js") == b"/static/a.js"
    assert [gzip.decompress(get("/static/a.js")) for _ in range(2)] == [b"/static/a.js"] * 2
    assert get("/static/a.js", b"identity") == b"/static/a.js"
    assert [get(path) for path in ["/media/run.json", "/static/missing"] * 2] == [
        b"/media/run.json",
        b"/static/missing",
    ] * 2
    assert asked == ["/static/a.js"] * 3 + ["/media/run.json", "/static/missing"] * 2


def test_a_visitor_who_goes_away_leaves_no_broken_file_for_the_others(tmp_path):
    (tmp_path / "a.js").write_bytes(content := b"script" * 100_000)
    cache = StaticFileCache(FileResponse(tmp_path / "a.js", headers={"cache-control": "immutable"}))
    scope = {
        "type": "http",
        "method": "GET",
        "path": "/static/a.js",
        "headers": [(b"accept-encoding", b"gzip")],
    }
    for _ in range(2):
        run(cache(scope, AsyncMock(return_value={"type": "http.disconnect"}), AsyncMock()))
    run(cache(scope, None, send := AsyncMock()))
    assert gzip.decompress(send.call_args[0][0]["body"]) == content
