"""A training in a process of its own, where it neither holds up the pages nor can take all the memory.

The request goes to the worker's standard input. Its progress, and then its run or its error, come back on
standard output. All are pickles, from this file at both ends.
"""

import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO

import psutil

from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError
from tokviz.training.progress import STARTING, Progress
from tokviz.training.requests import AnyRun, Request, fulfilled
from tokviz.wording import N_, Message, _, counted, file_size, joined

LOOK_EVERY = 0.05  # seconds
REMEDY = N_(
    "Ask for fewer merges, train on a part of the corpus from the Corpus page, or use `tokviz train`."
)


def record_in_worker(
    corpus: Corpus, settings: Request, progress: Progress, memory: int, seconds: float
) -> AnyRun:
    """As `fulfilled`. The worker is killed if it passes a limit, or if `progress` raises."""
    deadline, latest = time.monotonic() + seconds, [(STARTING, 0, 0)]
    outcomes: list[AnyRun | Exception] = []

    def talk(to: IO[bytes], back: IO[bytes]) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):  # the worker has died
            with to:
                pickle.dump((corpus, settings), to, pickle.HIGHEST_PROTOCOL)
            while isinstance(message := pickle.load(back), tuple):
                latest[0] = message
            outcomes.append(message)

    # It must run this tokviz, whatever the working folder holds.
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
    command = [sys.executable, "-c", start, *sys.path]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        (talking := threading.Thread(target=talk, args=(worker.stdin, worker.stdout), daemon=True)).start()
        try:
            while talking.is_alive():
                progress(*latest[0])
                if _held(worker) > memory:
                    raise _too_much(
                        _(
                            "This training needs more memory than the limit of {memory}.",
                            memory=file_size(memory),
                        )
                    )
                if time.monotonic() > deadline:
                    raise _too_much(
                        _(
                            "This training takes longer than the limit of {seconds}.",
                            seconds=counted(int(seconds), "second"),
                        )
                    )
                talking.join(LOOK_EVERY)
        finally:
            for process in _family(worker):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            talking.join()
    if not outcomes:
        raise _too_much(_("Something outside tokviz ended the training, probably because memory was full."))
    if isinstance(outcomes[0], Exception):
        raise outcomes[0]
    return outcomes[0]


def _too_much(fault: Message) -> TokvizError:
    return TokvizError(joined([fault, REMEDY]))


def _family(worker: psutil.Process) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python only starts the real one."""
    with suppress(psutil.NoSuchProcess):
        return [worker, *(worker.children() if sys.platform == "win32" else ())]
    return []


def _held(worker: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(process.memory_info().rss for process in _family(worker))
    return 0


def serve() -> None:
    """The worker's side."""
    with suppress(psutil.AccessDenied):  # the app itself may have a lower priority still
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))  # pages come first
    reported = 0.0

    def send(message: object) -> None:
        pickle.dump(message, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() > reported + LOOK_EVERY:
            reported = time.monotonic()
            send((stage, done, total))

    with suppress(OSError, EOFError, KeyboardInterrupt):  # the app has gone
        corpus, settings = pickle.load(sys.stdin.buffer)
        try:
            send(fulfilled(corpus, settings, report))
        except MemoryError:
            send(_too_much(_("This training needs more memory than the computer has.")))
        except Exception as error:  # raised again in the app
            send(error)
