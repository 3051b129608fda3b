import asyncio
import gzip

from starlette.responses import Response

from tokviz.ui.server import StaticFileCache


def test_only_static_files_are_kept_and_they_come_compressed():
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
        asyncio.run(cache(scope, None, send))
        return messages[1]["body"]

    assert [gzip.decompress(get("/static/a.js")) for _ in range(2)] == [b"/static/a.js"] * 2
    assert get("/static/a.js", b"identity") == b"/static/a.js"
    assert [get(path) for path in ["/media/run.json", "/static/missing"] * 2] == [
        b"/media/run.json",
        b"/static/missing",
    ] * 2
    assert asked == ["/static/a.js"] * 2 + ["/media/run.json", "/static/missing"] * 2
