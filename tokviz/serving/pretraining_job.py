"""A pretraining that goes on in a thread while its page is redrawn."""

import threading
import time
from dataclasses import dataclass
from typing import ClassVar

from tokviz.bert.bert import Bert
from tokviz.bert.examples import Ids
from tokviz.bert.pretraining import Pretraining
from tokviz.bert.recipe import Recipe
from tokviz.corpus.corpus import Corpus
from tokviz.errors import CancelledError
from tokviz.training.progress import STARTING
from tokviz.training.runs.run import Run

UNWATCHED = 600  # seconds without a look at the page, after which nobody is waiting for it


@dataclass(frozen=True, eq=False)
class PretrainingRequest:
    run: Run
    corpus: Corpus
    recipe: Recipe
    steps: int

    def trains_like(self, other: "PretrainingRequest") -> bool:
        ours, theirs = (
            (it.run.settings, it.run.vocab, it.corpus.fingerprint, it.recipe, it.steps)
            for it in (self, other)
        )
        return ours == theirs


class PretrainingJob:
    """Starting one stops the one before: they would share the processor, and torch's random numbers.

    Only an app that is not shared pretrains, so `latest` is its one user's, and outlives a reload.
    """

    latest: ClassVar["PretrainingJob | None"] = None

    def __init__(self, request: PretrainingRequest) -> None:
        self.request, self.stage = request, STARTING
        self.bert: Bert | None = None
        self.error: Exception | None = None
        self.stopping, self.finished = threading.Event(), threading.Event()
        self.seen = self.started = time.monotonic()
        earlier, PretrainingJob.latest = PretrainingJob.latest, self
        threading.Thread(target=self._work, args=(earlier, request), daemon=True).start()

    def _work(self, earlier: "PretrainingJob | None", request: PretrainingRequest) -> None:
        if earlier:
            earlier.stopping.set()
            earlier.finished.wait()
        try:
            pretraining = Pretraining(
                Ids(request.run), request.corpus, request.recipe, request.steps, progress=self._report
            )
            pretraining.model.leave_a_core_free()
            self.bert, self.started = pretraining.bert, time.monotonic()
            for _ in pretraining.steps():
                if self.stopping.is_set() or time.monotonic() > self.seen + UNWATCHED:
                    break
            pretraining.test()
        except CancelledError:
            pass
        except Exception as error:  # raised again in the thread of the page
            self.error = error
        finally:
            self.finished.set()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.stopping.is_set():
            raise CancelledError
        self.stage = stage
