"""Trainings that run outside any page's thread, shared by every visitor who asks for the same."""

import threading
from collections import OrderedDict
from contextlib import AbstractContextManager, nullcontext

from tokviz.corpus.corpus import Corpus
from tokviz.training.run import Run
from tokviz.training.settings import Settings
from tokviz.training.train import record

KEPT_JOBS = 48
KEPT_CHARACTERS = 10**8  # of their corpora, which a run's size follows
QUICK_CHARACTERS = 200_000  # a smaller corpus does not wait its turn


class CancelledError(Exception):
    pass


class Job:
    def __init__(self, corpus: Corpus, settings: Settings, turn: AbstractContextManager[object]) -> None:
        self.characters = corpus.characters
        self.watchers: set[str] = set()
        self.progress = ("Waiting for another training to finish", 0, 0)
        self.finished = threading.Event()
        self.cancelled = False
        self._outcome: Run | Exception = CancelledError()
        threading.Thread(target=self._work, args=(corpus, settings, turn), daemon=True).start()

    def result(self) -> Run:
        self.finished.wait()
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def _work(self, corpus: Corpus, settings: Settings, turn: AbstractContextManager[object]) -> None:
        try:
            with turn:
                self._outcome = record(corpus, settings, self._report)
        except Exception as error:  # raised again in the thread of the page that asks
            self._outcome = error
        finally:
            self.finished.set()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.progress = (stage, done, total)


class Jobs:
    """A job is cancelled when its last watcher leaves, so one visitor's cancel harms no other."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[tuple[str, Settings], Job] = OrderedDict()
        self._lock = threading.Lock()
        self._turn = threading.Lock()  # threads of Python gain nothing from running together

    def watch(self, watcher: str, corpus: Corpus, requests: list[Settings]) -> list[Job]:
        """The jobs for these requests, started if need be. The watcher leaves all its others."""
        keys = [(corpus.fingerprint, settings) for settings in requests]
        turn = nullcontext() if corpus.characters < QUICK_CHARACTERS else self._turn
        with self._lock:
            self._leave(watcher, keep=keys)
            for key in keys:
                if key not in self._jobs:
                    self._jobs[key] = Job(corpus, key[1], turn)
                self._jobs[key].watchers.add(watcher)
                self._jobs.move_to_end(key)
            jobs = [self._jobs[key] for key in keys]
            self._forget_oldest(keep=keys)
            return jobs

    def leave(self, watcher: str) -> None:
        with self._lock:
            self._leave(watcher, keep=[])

    def _leave(self, watcher: str, keep: list[tuple[str, Settings]]) -> None:
        for key, job in list(self._jobs.items()):
            if key not in keep:
                job.watchers.discard(watcher)
                if not job.watchers and not job.finished.is_set():
                    job.cancelled = True
                    del self._jobs[key]

    def _forget_oldest(self, keep: list[tuple[str, Settings]]) -> None:
        for key, job in list(self._jobs.items()):
            characters = sum(job.characters for job in self._jobs.values())
            if len(self._jobs) <= KEPT_JOBS and characters <= KEPT_CHARACTERS:
                return
            if job.finished.is_set() and key not in keep:
                del self._jobs[key]
