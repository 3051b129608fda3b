"""A pretraining that goes on in a thread while its page is redrawn."""

import threading
import time
from typing import ClassVar

from tokviz.bert.bert import Bert
from tokviz.bert.examples import Ids
from tokviz.bert.pretraining import Pretraining
from tokviz.bert.recipe import Recipe
from tokviz.corpus.corpus import Corpus
from tokviz.errors import CancelledError

ABSENCE = 600  # seconds without a look at the page, after which nobody is waiting for it


class PretrainingJob:
    """Starting one stops the one before: they would share the processor, and torch's random numbers."""

    _latest: ClassVar["PretrainingJob | None"] = None

    def __init__(self, ids: Ids, corpus: Corpus, recipe: Recipe, steps: int) -> None:
        self.stage = "Starting"
        self.bert: Bert | None = None
        self.error: Exception | None = None
        self.stopping, self.finished = threading.Event(), threading.Event()
        self.seen = self.started = time.monotonic()
        earlier, PretrainingJob._latest = PretrainingJob._latest, self
        threading.Thread(target=self._work, args=(earlier, ids, corpus, recipe, steps), daemon=True).start()

    def _work(
        self, earlier: "PretrainingJob | None", ids: Ids, corpus: Corpus, recipe: Recipe, steps: int
    ) -> None:
        if earlier:
            earlier.stopping.set()
            earlier.finished.wait()
        try:
            pretraining = Pretraining(ids, corpus, recipe, steps, progress=self._report)
            self.bert, self.started = pretraining.bert, time.monotonic()
            for _ in pretraining.steps():
                if self.stopping.is_set() or time.monotonic() > self.seen + ABSENCE:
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
