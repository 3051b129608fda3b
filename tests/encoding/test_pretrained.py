import os
import socket
import subprocess
import sys

import pytest

import tokviz
from tokviz import TokvizError
from tokviz.encoding.loading.hub import fetch

TEXT = "The students were rereading 학교 <unk> [MASK]."


@pytest.mark.parametrize(
    ("kind", "options"),
    [("wordpiece", {}), ("wordpiece", {"lowercase": False}), ("wordpiece", {"strip_accents": False})]
    + [(kind, {}) for kind in ("byte", "char", "sentencepiece", "plain")],
)
def test_plain_files_find_their_pipeline_even_after_notepad(tmp_path, kind, options):
    run = tokviz.train(["The students 학교 were reading"], kind, min_frequency=1, **options)
    for path in run.export(tmp_path).files:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    ids = run.tokenizer().encode(TEXT).ids
    assert tokviz.pretrained(tmp_path / "tokenizer.json").encode(TEXT).ids == ids
    (tmp_path / "tokenizer.json").unlink()
    assert tokviz.pretrained(str(tmp_path)).encode(TEXT).ids == ids


def test_the_first_tutorials_reloading(tmp_path, examples):
    case = examples["tutorial1-wordpiece-reloaded"]
    run = tokviz.train(case["corpus"]["lines"], "wordpiece", vocab_size=100, min_frequency=1)
    for wanted in case["expected"]["encodings"]:
        # The library leaves an added token out of vocab.txt, so that it must be appended. Our export does so.
        (run.with_tokens(["airplane"]) if "append" in wanted.get("after", "") else run).export(tmp_path)
        reloaded = tokviz.pretrained(tmp_path / "vocab.txt")
        specials = wanted.get("add_special_tokens", True)
        assert (
            reloaded.encode(wanted["text"], wanted.get("pair"), add_special_tokens=specials).tokens
            == wanted["tokens"]
        )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no tokenizer in this folder"),
        ({"tokenizer.json": "{"}, "not valid JSON"),
        ({"tokenizer.json": '{"model": {"type": "?"}}'}, "cannot load"),
        ({"vocab.txt": "just some prose"}, "no line \\[UNK\\]"),
        ({"vocab.json": '{"a": 0}', "merges.txt": "#version: 0.2\na b"}, "Line 2 of merges.txt"),
    ],
)
def test_bad_files(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(TokvizError, match=message):
        tokviz.pretrained(tmp_path)


@pytest.mark.parametrize("name", ["/etc/passwd", "../up", "a/b/c", "~", "https://example.org/x", ""])
def test_what_a_visitor_types_is_never_a_path(name):
    with pytest.raises(TokvizError, match="not the name of a model"):
        fetch(name)


def test_offline_the_cache_serves_and_anything_else_says_so(from_hub):
    from_hub("openai-community/gpt2")
    with socket.create_server(("127.0.0.1", 0)) as silent:  # it accepts connections and never answers
        environment = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        code = (
            "from tokviz import cli; from tokviz.encoding.loading import hub; hub.PATIENCE = 0.5; cli.main()"
        )
        command = [sys.executable, "-c", code, "fetch", "openai-community/gpt2", "nobody/nothing"]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "Ready: openai-community/gpt2\n")
    assert "cannot be reached" in result.stderr
