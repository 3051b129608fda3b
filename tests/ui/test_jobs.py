import threading
from unittest.mock import Mock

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


def test_old_jobs_are_forgotten_but_not_before_they_are_collected(monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_JOBS", 1)
    pool = Jobs()

    def run(watcher, merges):
        return pool.watch(watcher, CORPUS, [settings_for("plain", merges=merges)])[0].result()

    waited_for = run("slow", 9)
    runs = [run("a", merges) for merges in range(3)]
    assert run("a", 1) is runs[1]
    assert run("a", 0) is not runs[0]
    assert run("slow", 9) is waited_for


def test_a_closed_tab_stops_its_training(gate, monkeypatch):
    [job] = Jobs().watch("a", CORPUS, PLAIN)
    monkeypatch.setattr(jobs, "ABSENCE", -1)
    gate.set()
    with pytest.raises(CancelledError):
        job.result()


def test_a_failure_is_not_kept_for_the_next_visitor(monkeypatch):
    pool = Jobs()
    with monkeypatch.context() as broken:
        broken.setattr(jobs, "record", Mock(side_effect=MemoryError))
        with pytest.raises(MemoryError):
            pool.watch("a", CORPUS, PLAIN)[0].result()
    pool.leave("a")
    assert len(pool.watch("b", CORPUS, PLAIN)[0].result().steps) == 3
