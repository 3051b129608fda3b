"""A pretraining that goes on in a thread while its page is redrawn."""

import threading
import time
from typing import ClassVar

from tokviz.bert.bert import Bert
from tokviz.bert.examples import Ids
from tokviz.bert.pretraining import Pretraining
from tokviz.bert.recipe import Recipe
from tokviz.bert.showcase import masked_sentence
from tokviz.corpus.corpus import Corpus
from tokviz.errors import CancelledError
from tokviz.training.progress import STARTING

UNWATCHED = 600  # seconds without a look at the page, after which nobody is waiting for it


class PretrainingJob:
    """Starting one stops the one before: they would share the processor, and torch's random numbers.

    Only an app that is not shared pretrains, so `latest` is its one user's, and outlives a reload.
    """

    latest: ClassVar["PretrainingJob | None"] = None

    def __init__(self, ids: Ids, corpus: Corpus, recipe: Recipe, steps: int, name: str) -> None:
        self.name, self.sentence, self.stage = name, masked_sentence(corpus), STARTING
        self.bert: Bert | None = None
        self.error: Exception | None = None
        self.stopping, self.finished = threading.Event(), threading.Event()
        self.seen = self.started = time.monotonic()
        earlier, PretrainingJob.latest = PretrainingJob.latest, self
        threading.Thread(target=self._work, args=(earlier, ids, corpus, recipe, steps), daemon=True).start()

    def _work(
        self, earlier: "PretrainingJob | None", ids: Ids, corpus: Corpus, recipe: Recipe, steps: int
    ) -> None:
        if earlier:
            earlier.stopping.set()
            earlier.finished.wait()
        try:
            pretraining = Pretraining(ids, corpus, recipe, steps, progress=self._report)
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
