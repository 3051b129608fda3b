import os
import stat
import threading

import pytest

import tokviz
from tokviz import TokvizError
from tokviz.writing import write_file, write_files


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o600)


def test_a_read_only_file_is_refused_and_nothing_else_is_written(tmp_path):
    (locked := tmp_path / "locked").write_text("old")
    locked.chmod(0o444)
    with pytest.raises(TokvizError, match="read-only"):
        write_files({tmp_path / "other": b"new", locked: b"new"})
    assert (list(tmp_path.iterdir()), locked.read_text()) == ([locked], "old")


def test_a_pipe_is_written_into_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write_file, args=(pipe, b"new"), daemon=True).start()
    assert (pipe.read_bytes(), pipe.is_fifo()) == (b"new", True)


def test_a_tilde_is_the_home_folder_everywhere(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "class.md").write_text("## A\n\n### B\nText\n")
    tokviz.train("ab ab", "byte").export("~/mine")
    assert (tmp_path / "mine" / "tokenizer.json").is_file()
    assert list(tokviz.course("~/class.md").cards) == ["b"]
