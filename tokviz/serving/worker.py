"""Training in a process of its own, where it neither holds up the pages nor can take all the memory."""

import marshal
import time
from contextlib import suppress
from typing import Any

import psutil

from tokviz import apart
from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError
from tokviz.training.chunks import Cuts, chunks_for, cuts_for
from tokviz.training.merging.settings import Settings
from tokviz.training.progress import STARTING, Progress
from tokviz.training.requests import AnyRun, Request, fulfilled
from tokviz.wording import N_, _, counted, file_size, joined

REMEDY = N_(
    "Ask for fewer merges, train on a part of the corpus from the Corpus page, or use `tokviz train`."
)
_KEPT: dict[str, Any] = {}  # in the other process


class Worker:
    """Its process stays for as long as the chunks are the same, so that they are not counted again."""

    def __init__(self) -> None:
        self._process: apart.Process | None = None
        self._holds: tuple[str, Cuts | None] | None = None

    def record(
        self, corpus: Corpus, settings: Request, progress: Progress, memory: int, seconds: float
    ) -> AnyRun:
        """As `fulfilled`. The process is ended if it passes a limit, or if `progress` raises."""
        deadline = time.monotonic() + seconds
        needed = corpus.fingerprint, cuts_for(settings) if isinstance(settings, Settings) else None

        def watch(news: tuple[str, int, int] | None) -> None:
            progress(*(news or (STARTING, 0, 0)))

        try:
            if not (self._process and self._process.is_running and self._holds == needed):
                self.close()
                self._process, self._holds = apart.Process(), needed
                self._process.call(
                    _keep, corpus.name, _packed(corpus), memory=memory, seconds=seconds, watch=watch
                )
            left = deadline - time.monotonic()
            return self._process.call(_train, settings, memory=memory, seconds=left, watch=watch)
        except MemoryError:
            fault = _("This training needs more memory than the limit of {memory}.", memory=file_size(memory))
        except TimeoutError:
            limit = counted(int(seconds), "second")
            fault = _("This training takes longer than the limit of {seconds}.", seconds=limit)
        except ChildProcessError:
            fault = _("Something outside tokviz ended the training, probably because memory was full.")
        self.close()
        raise TokvizError(joined([fault, REMEDY]))

    def close(self) -> None:
        if self._process:
            self._process.close()


def _packed(corpus: Corpus) -> bytes:
    """Pickle would leave a copy in UTF-8 attached to each text. Version 2 keeps no table of what it has seen."""
    return marshal.dumps({"texts": list(map(str, corpus.texts)), "counts": corpus.counts}, 2)


def _keep(name: str, packed: bytes) -> None:
    with suppress(psutil.AccessDenied):  # the app itself may have a lower priority still
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))  # pages come first
    _KEPT["corpus"] = Corpus(name=name, **marshal.loads(packed))


def _train(settings: Request) -> AnyRun:
    told = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() > told + apart.LOOK_EVERY:
            told = time.monotonic()
            apart.tell((stage, done, total))

    if isinstance(settings, Settings):
        _KEPT["corpus"] = chunks_for(_KEPT["corpus"], settings, report)  # and the texts are freed
    return fulfilled(_KEPT["corpus"], settings, report)
