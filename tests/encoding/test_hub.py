"""Fetching, from a small hub of our own."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_hub_download

import tokviz
from tokviz import TokvizError, limits
from tokviz.encoding.loading import hub

RUN = tokviz.train("Low low", "wordpiece", lowercase=False, wordpieces_prefix="@@", min_frequency=1)
VOCAB = {"vocab.txt": "\n".join(RUN.vocab).encode()}
REFUSALS = {
    "gated": (403, {"X-Error-Code": "GatedRepo"}),
    "unknown": (401, {"X-Error-Code": "RepoNotFound"}),
    "proxy": (403, {}),
    "busy": (429, {}),
    "narrow": (403, {"X-Error-Message": "Please enable access to public gated repositories."}),
}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.path.startswith("/api/models/"):
            model, revision, file = self.path.partition("?")[0].rpartition("/")[2], "main", "the listing"
            files = [{"rfilename": name, "size": len(data)} for name, data in self.server.files.items()]
            body = json.dumps({"id": model, "sha": self.server.commit, "siblings": files}).encode()
        else:
            _empty, _owner, model, _resolve, revision, file = self.path.split("/", 5)
            body = self.server.files.get(file, b"")
        self.server.asked.append(file)
        found = 200, {"X-Repo-Commit": self.server.commit, "ETag": f'"{hashlib.sha1(body).hexdigest()}"'}
        usual = found if body and revision in ("main", self.server.commit) else (404, {})
        status, headers = REFUSALS.get("busy" if file in self.server.busy else model, usual)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.asked, server.busy, server.commit = dict(VOCAB), [], [], "0" * 40
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(
            constants,
            "HUGGINGFACE_CO_URL_TEMPLATE",
            server.address + "/{repo_id}/resolve/{revision}/{filename}",
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        ("gated", "Accept its licence"),
        ("unknown", "Check the name"),
        ("proxy", "another network"),
        ("busy", "Wait"),
        ("narrow", "enable access to public gated repositories. Change the token"),
    ],
)
def test_each_refusal_has_its_own_remedy(server, model, remedy):
    with pytest.raises(TokvizError, match=remedy):
        tokviz.pretrained(f"a/{model}")


def test_offline_mode_and_a_cache_that_cannot_be_written(server, monkeypatch, tmp_path):
    (tmp_path / "cache").write_text("a file is in its place")
    with pytest.raises(TokvizError, match="Set HF_HOME"):
        tokviz.pretrained("a/model")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(TokvizError, match="Unset HF_HUB_OFFLINE"):
        tokviz.pretrained("a/model")


def test_fetching_again_brings_a_model_up_to_date(server):
    with pytest.warns(UserWarning, match="guessed"):
        tokviz.pretrained("a/model")
    server.files["tokenizer.json"], server.commit = RUN.tokenizer().to_str().encode(), "1" * 40
    hub.fetch("a/model", renew=True)
    assert tokviz.pretrained("a/model").to_str() == RUN.tokenizer().to_str()
    server.asked.clear()
    tokviz.pretrained("a/model")
    assert server.asked == []


def test_every_named_template_is_fetched_and_no_weights(server):
    others = {"additional_chat_templates/brief.jinja": b"low", "chat_template.jinja": b"Low"}
    server.files = {"tokenizer.json": RUN.tokenizer().to_str().encode(), "model.safetensors": b"0", **others}
    assert (
        tokviz.chat([{"role": "user", "content": "a"}], tokviz.pretrained("a/model"), template="brief").text
        == "low"
    )
    assert "model.safetensors" not in server.asked


@pytest.mark.parametrize("file", ["vocab.json", "merges.txt", "tokenizer_config.json"])
def test_a_file_that_was_deleted_from_the_cache_is_fetched_again(server, file):
    server.files = {
        "vocab.json": b'{"a": 0, "b": 1, "ab": 2}',
        "merges.txt": b"a b",
        "tokenizer_config.json": b"{}",
    }
    (hub.fetch("a/model") / file).unlink()
    assert (hub.fetch("a/model") / file).exists()


def test_a_file_past_the_limit_is_not_fetched(server, monkeypatch):
    monkeypatch.setattr(limits, "TOKENIZER_BYTES", 10)
    with pytest.raises(TokvizError, match="larger than"):
        tokviz.pretrained("a/model")
    assert server.asked == ["the listing"]


def test_a_repository_with_only_a_sentencepiece_model(server):
    server.files = {"spiece.model": b"\n\x0e\n\x05<unk>\x15 cut short"}
    with pytest.raises(TokvizError, match="a damaged SentencePiece model"):
        tokviz.pretrained("a/model")


@pytest.mark.slow
def test_fetch_goes_on_after_a_failure_and_a_silent_hub_leaves_the_cache(server, tmp_path):
    def fetch(address, *names):
        environment = os.environ | {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path / "cache")}
        code = "from tokviz import cli; from tokviz.encoding.loading import hub; hub.PATIENCE = 2; cli.main()"
        command = [sys.executable, "-c", code, "fetch", *names]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    result = fetch(server.address, "a/gated", "a/model")
    assert (result.returncode, result.stdout, "is gated" in result.stderr) == (1, "Ready: a/model\n", True)
    with socket.create_server(("127.0.0.1", 0)) as silent:  # it accepts connections and never answers
        result = fetch(f"http://127.0.0.1:{silent.getsockname()[1]}", "a/other", "a/model")
    assert (result.returncode, result.stdout) == (1, "Ready: a/model\n")
    assert "cannot be reached" in result.stderr


def test_a_token_that_the_hub_refuses_is_named(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "not a real token")
    with pytest.raises(TokvizError, match="does not accept your access token"):
        tokviz.pretrained("a/unknown")


def test_ready_means_that_it_opens_offline_with_its_own_template(server, monkeypatch):
    def template_offline():
        with monkeypatch.context() as offline:
            offline.setattr(constants, "HF_HUB_OFFLINE", True)
            return tokviz.chat([{"role": "user", "content": "a"}], tokviz.pretrained("a/model")).text

    monkeypatch.setattr("time.sleep", lambda _seconds: None)  # the hub's client waits before it tries again
    server.files = {"tokenizer.json": RUN.tokenizer().to_str().encode(), "chat_template.jinja": b"Low"}
    hf_hub_download("a/model", "tokenizer.json")  # as another program leaves it
    server.commit, server.busy = "1" * 40, ["chat_template.jinja"]
    with pytest.raises(TokvizError, match="too many requests"):
        hub.fetch("a/model", renew=True)
    with pytest.warns(UserWarning, match="could not check that this copy of a/model is whole"):
        tokviz.pretrained("a/model")
    server.busy = []
    hub.fetch("a/model", renew=True)
    assert template_offline() == "Low"

    server.commit, server.busy, server.files["chat_template.jinja"] = (
        "2" * 40,
        ["chat_template.jinja"],
        b"low",
    )
    hub.fetch("a/model", renew=True)
    assert template_offline() == "Low"
    server.busy = []
    hub.fetch("a/model", renew=True)
    assert template_offline() == "low"
