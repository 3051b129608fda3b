import psutil
import pytest

import tokviz
from tokviz.errors import CancelledError
from tokviz.serving import worker
from tokviz.serving.worker import record_in_worker
from tokviz.training.progress import silently
from tokviz.training.runs.storage import run_bytes
from tokviz.training.settings import settings_for
from tokviz.wording import speaking

CORPUS, SETTINGS = tokviz.sample("korean"), settings_for("wordpiece", score="likelihood", merges=100)


def workers():
    return [
        each
        for each in psutil.Process().children()
        if each.status() != "zombie" and worker.__name__ in str(each.cmdline())
    ]


def test_the_run_is_the_one_that_this_process_makes(tmp_path, monkeypatch):
    (tmp_path / "tokviz.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    run = record_in_worker(CORPUS, SETTINGS, silently, 10**10, 60)
    assert run_bytes(run) == run_bytes(tokviz.train(CORPUS, "wordpiece", score="likelihood", merges=100))
    assert not run.joins.flags.writeable


def test_a_refusal_comes_back():
    with pytest.raises(tokviz.TokvizError, match="No word of"):
        record_in_worker(tokviz.Corpus(["\u200b"]), SETTINGS, silently, 10**10, 60)


def test_a_refusal_comes_back_as_a_message(other_language):
    with speaking(other_language), pytest.raises(tokviz.TokvizError, match=r"^⟦No word of"):
        record_in_worker(tokviz.Corpus(["\u200b"]), SETTINGS, silently, 10**10, 60)


def cancel(*_):
    raise CancelledError


def kill(*_):
    for process in workers():
        process.kill()


@pytest.mark.parametrize(
    ("progress", "memory", "seconds", "error", "message"),
    [
        (cancel, 10**10, 60, CancelledError, None),
        (kill, 10**10, 60, tokviz.TokvizError, "outside tokviz"),
        (silently, 10**6, 60, tokviz.TokvizError, "limit of 1 MB"),
        (silently, 10**10, 0, tokviz.TokvizError, "limit of 0 seconds"),
    ],
)
def test_however_it_ends_no_process_is_left(progress, memory, seconds, error, message):
    with pytest.raises(error, match=message):
        record_in_worker(CORPUS, SETTINGS, progress, memory, seconds)
    assert workers() == []
