import threading

import pytest

import tokviz
from tokviz.training.settings import settings_for
from tokviz.ui import jobs
from tokviz.ui.jobs import CancelledError, Jobs

CORPUS, PLAIN = tokviz.Corpus(["moon moon"]), [settings_for("plain")]


@pytest.fixture
def gate(monkeypatch):
    """Holds every training back until it is set."""
    gate, record = threading.Event(), jobs.record
    monkeypatch.setattr(jobs, "record", lambda *arguments: gate.wait(30) and record(*arguments))
    yield gate
    gate.set()


def test_equal_requests_share_a_job_that_one_visitor_cannot_cancel(gate):
    pool = Jobs()
    [first], [second] = pool.watch("a", CORPUS, PLAIN), pool.watch("b", tokviz.Corpus(["moon moon"]), PLAIN)
    pool.leave("a")
    gate.set()
    assert first is second
    assert len(second.result().steps) == 3


def test_a_job_ends_when_its_last_watcher_asks_for_another(gate):
    pool = Jobs()
    [abandoned] = pool.watch("a", CORPUS, PLAIN)
    pool.watch("a", CORPUS, [settings_for("byte")])
    gate.set()
    with pytest.raises(CancelledError):
        abandoned.result()
    assert len(pool.watch("a", CORPUS, PLAIN)[0].result().steps) == 3


def test_old_jobs_are_forgotten(monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_JOBS", 2)
    pool = Jobs()

    def run(merges):
        return pool.watch("a", CORPUS, [settings_for("plain", merges=merges)])[0].result()

    runs = [run(merges) for merges in range(3)]
    assert run(2) is runs[2]
    assert run(0) is not runs[0]
