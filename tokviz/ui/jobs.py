"""Trainings that run outside any page's thread, shared by every visitor who asks for the same."""

import threading
import time
from collections import OrderedDict
from contextlib import AbstractContextManager, nullcontext
from math import inf

from tokviz.corpus.corpus import Corpus
from tokviz.errors import CancelledError
from tokviz.training.recording import record
from tokviz.training.run import Run
from tokviz.training.settings import Settings

KEPT_JOBS = 48
KEPT_CHARACTERS = 10**8  # of their corpora, which a run's size follows
QUICK_CHARACTERS = 200_000  # a smaller corpus does not wait its turn
ABSENCE = 120  # seconds of silence that mean a tab was closed; a hidden one reports once a minute

Key = tuple[str, Settings]


class Job:
    """It goes on for as long as someone watches it, so one visitor's cancel harms no other."""

    def __init__(
        self, corpus: Corpus, settings: Settings, watcher: str, turn: AbstractContextManager[object]
    ) -> None:
        self.characters = corpus.characters
        self.watchers = {watcher: time.monotonic()}  # when each last looked
        self.progress = ("Waiting for another training to finish", 0, 0)
        self.finished = threading.Event()
        self.outcome: Run | Exception | None = None
        threading.Thread(target=self._work, args=(corpus, settings, turn), daemon=True).start()

    def is_watched(self) -> bool:
        return max(self.watchers.copy().values(), default=-inf) > time.monotonic() - ABSENCE

    def result(self) -> Run:
        self.finished.wait()
        if isinstance(self.outcome, Run):
            return self.outcome
        raise self.outcome or CancelledError

    def _work(self, corpus: Corpus, settings: Settings, turn: AbstractContextManager[object]) -> None:
        try:
            with turn:
                self.outcome = record(corpus, settings, self._report)
        except Exception as error:  # raised again in the thread of the page that asks
            self.outcome = error
        finally:
            self.finished.set()

    def _report(self, stage: str, done: int, total: int) -> None:
        if not self.is_watched():
            raise CancelledError
        self.progress = (stage, done, total)


class Jobs:
    def __init__(self) -> None:
        self._jobs: OrderedDict[Key, Job] = OrderedDict()
        self._lock = threading.Lock()
        self._turn = threading.Lock()  # threads of Python gain nothing from running together

    def watch(self, watcher: str, corpus: Corpus, requests: list[Settings]) -> list[Job]:
        """The jobs for these requests, started if need be. The watcher leaves all its others."""
        keys = [(corpus.fingerprint, settings) for settings in requests]
        turn = nullcontext() if corpus.characters < QUICK_CHARACTERS else self._turn
        with self._lock:
            self._tidy(watcher, keep=keys)
            for key in keys:
                if key not in self._jobs:
                    self._jobs[key] = Job(corpus, key[1], watcher, turn)
                self._jobs[key].watchers[watcher] = time.monotonic()
                self._jobs.move_to_end(key)
            return [self._jobs[key] for key in keys]

    def leave(self, watcher: str) -> None:
        with self._lock:
            self._tidy(watcher, keep=[])

    def _tidy(self, watcher: str, keep: list[Key]) -> None:
        """Of the jobs that nobody watches, keep only finished runs, and only the newest that fit."""
        kept = characters = 0
        for key, job in reversed(list(self._jobs.items())):
            if key not in keep:
                job.watchers.pop(watcher, None)
            if job.is_watched():
                continue
            fits = key in keep or (kept < KEPT_JOBS and characters + job.characters <= KEPT_CHARACTERS)
            if isinstance(job.outcome, Run) and fits:
                kept, characters = kept + 1, characters + job.characters
            else:
                del self._jobs[key]
