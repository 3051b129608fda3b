from contextlib import closing

import psutil
import pytest

import tokviz
from tokviz import apart
from tokviz.errors import CancelledError
from tokviz.serving.worker import Worker
from tokviz.training.files.storage import run_bytes
from tokviz.training.merging.settings import settings_for
from tokviz.training.progress import silently
from tokviz.training.requests import fulfilled
from tokviz.training.unigram.settings import unigram_settings
from tokviz.wording import speaking

CORPUS, SETTINGS = tokviz.sample("korean"), settings_for("wordpiece", score="likelihood", merges=100)
EARLIER = []  # a chat template leaves its process for the next


def workers():
    children = [each for each in psutil.Process().children() if each.status() != "zombie"]
    return [each for each in children if apart.__name__ in str(each.cmdline()) and each not in EARLIER]


@pytest.fixture(autouse=True)
def earlier_processes():
    EARLIER[:] = psutil.Process().children()


def record_in_worker(*arguments):
    with closing(Worker()) as it:
        return it.record(*arguments)


def test_one_process_serves_a_corpus_for_as_long_as_it_is_asked_for():
    other, processes = tokviz.sample("english"), []
    with closing(Worker()) as it:
        for corpus, kind in [(CORPUS, "wordpiece"), (CORPUS, "byte"), (CORPUS, "wordpiece"), (other, "byte")]:
            run = it.record(corpus, settings_for(kind, merges=20), silently, 10**10, 60)
            assert run_bytes(run) == run_bytes(tokviz.train(corpus, kind, merges=20))
            processes += workers()
    assert (len(processes), len(set(processes[:3])), len(set(processes))) == (4, 1, 2)
    assert workers() == []


def test_a_training_that_cuts_the_corpus_otherwise_gets_the_texts_again():
    corpus = tokviz.Corpus(["one<s>two three", "two three "] * 2)
    requests = [
        settings_for("byte", merges=9),
        settings_for("byte", merges=9, pattern="none"),
        unigram_settings(vocab_size=20),
        settings_for("byte", merges=9, special_tokens=["<s>"], split_special=True),
        settings_for("char", merges=9),
    ]
    with closing(Worker()) as it:
        for request in requests:
            assert run_bytes(it.record(corpus, request, silently, 10**10, 60)) == run_bytes(
                fulfilled(corpus, request)
            )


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
    with closing(Worker()) as it:
        with pytest.raises(error, match=message):
            it.record(CORPUS, SETTINGS, progress, memory, seconds)
        assert workers() == []
        assert len(it.record(CORPUS, SETTINGS, silently, 10**10, 60).steps) == 100
