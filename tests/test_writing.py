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
    write_file(link, b"new", overwrite=True)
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


def test_only_its_own_unchanged_file_is_replaced_unasked(tmp_path):
    write_file(path := tmp_path / "file", b"first")
    write_file(path, b"second")
    path.write_text("edited")
    with pytest.raises(TokvizError, match=r"has been changed since.*--overwrite"):
        write_files({tmp_path / "other": b"third", path: b"third"})
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "edited")
    write_file(path, b"edited")  # which loses nothing
    write_file(path, b"model", finished=True)
    with pytest.raises(TokvizError, match="finished work"):
        write_file(path, b"half a model")
    write_file(path, b"another model", overwrite=True)
    assert path.read_text() == "another model"


RUN = tokviz.train("low lower lowest", "byte")


@pytest.mark.parametrize(
    "write",
    [RUN.save, RUN.to_html, tokviz.explain("a", RUN).to_html, tokviz.worksheet(1).to_answer_page],
    ids=range(4),
)
def test_every_function_that_writes_a_file_follows_the_rule(tmp_path, write):
    (path := tmp_path / "file").write_text("someone's")
    with pytest.raises(TokvizError, match="not written here by tokviz"):
        write(path)
    write(path, overwrite=True)
    assert path.read_text("utf-8") != "someone's"
    with pytest.raises(TokvizError, match="is a folder"):
        write(f"{tmp_path}/new/")


@pytest.mark.parametrize(
    "name", ["tokenizer.json", "special_tokens_map.json", "added_tokens.json", "chat_template.jinja"]
)
def test_an_export_does_not_mix_with_another_models_files(tmp_path, name):
    (tmp_path / name).write_text('{"<other>": 900}')
    with pytest.raises(TokvizError, match=name):
        RUN.export(tmp_path)
    assert sorted(RUN.export(tmp_path, overwrite=True).files) == sorted(tmp_path.iterdir())
    assert sorted(tokviz.train("low", "wordpiece").export(tmp_path).files) == sorted(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.usefixtures("no_copied_vocabularies")
def test_a_site_touches_only_its_own_unchanged_files(tmp_path):
    def build(sample):
        (tmp_path / "course.md").write_text(f"## A\n\n### B\nText\n\n/?sample={sample}\n")
        tokviz.course(tmp_path / "course.md").to_site(tmp_path / "site")
        return set((tmp_path / "site" / "tokviz-parts").iterdir())

    first = build("english-tiny")
    (foreign := tmp_path / "site" / "tokviz-parts" / f"{'0' * 16}.js").write_text("someone's")
    second = build("korean-tiny")
    assert foreign in second
    assert first - second
    with (tmp_path / "site" / "index.html").open("a") as page:
        page.write("<p>Office hours</p>")
    with pytest.raises(TokvizError, match=r"index\.html was not written here"):
        build("english-tiny")
