"""Work in a process of its own, where it can be given limits: a large training, a PDF, or someone else's chat template.

Each call goes to the process's standard input. Its progress, and then its result or its error, come back on standard
output. This file writes and reads both.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import inf
from typing import Any, TypeVar

import psutil

T = TypeVar("T")
LOOK_EVERY = 0.05  # seconds


class Process:
    """It stays for further calls, so what a function keeps there is found again."""

    def __init__(self) -> None:
        # It must run this tokviz, whatever the working folder holds.
        start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve({os.getpid()})"
        command = [sys.executable, "-c", start, *sys.path]
        self._popen = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.close = weakref.finalize(self, _end, self._popen, os.getpid())

    @property
    def is_running(self) -> bool:
        return self._popen.poll() is None

    @property
    def memory(self) -> int:
        with suppress(psutil.NoSuchProcess):
            return sum(process.memory_info().rss for process in _family(self._popen))
        return 0

    def call(
        self,
        function: Callable[..., T],
        *arguments: object,
        memory: float = inf,
        seconds: float = inf,
        watch: Callable[[Any], object] = lambda _news: None,
    ) -> T:
        """`watch` is often given what the function last passed to `tell`, or None.

        The process is ended if `watch` raises, or with a MemoryError or a TimeoutError if it passes a limit.
        If something else ends it, that is a ChildProcessError.
        """
        deadline, answer = time.monotonic() + seconds, dict[str, Any]()

        def talk() -> None:
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):  # the process has ended
                _send((function, arguments, memory), self._popen.stdin)
                while answer.keys() <= {"news"}:
                    answer.update(pickle.load(self._popen.stdout))

        (talking := threading.Thread(target=talk, daemon=True)).start()
        try:
            while talking.is_alive():
                watch(answer.get("news"))
                if self.memory > memory:
                    raise MemoryError
                if time.monotonic() > deadline:
                    raise TimeoutError
                talking.join(LOOK_EVERY)
        finally:
            if answer.keys() <= {"news"}:
                self.close()
        if "result" not in answer:
            raise answer.get("error", ChildProcessError)
        result: T = answer["result"]
        return result


def tell(news: object) -> None:
    """For a function that is running in such a process."""
    _send({"news": news}, _answers())


def serve(owner: int) -> None:
    """The other process's side. It ends when its owner does, even in the middle of a call."""

    def follow_the_owner() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(owner).wait()
        os._exit(0)

    threading.Thread(target=follow_the_owner, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the owner
    answers = _answers()
    with suppress(OSError, EOFError):
        while True:
            _send(_outcome(*pickle.load(sys.stdin.buffer)), answers)


@cache
def _answers() -> Any:
    """Standard output is taken for the answers. What a library prints goes to standard error."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return answers


def _outcome(
    function: Callable[..., object], arguments: tuple[object, ...], memory: float
) -> dict[str, object]:
    if sys.platform == "linux":  # it can refuse a huge request at once, which looking could only see later
        own = psutil.Process()
        _soft, hard = own.rlimit(psutil.RLIMIT_DATA)
        with suppress(ValueError):  # a lower limit is in force already
            own.rlimit(
                psutil.RLIMIT_DATA, (hard if memory == inf else own.memory_info().data + int(memory), hard)
            )
    try:
        return {"result": function(*arguments)}
    except Exception as error:
        return {"error": error}


def _send(message: object, pipe: Any) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _family(process: psutil.Process) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python only starts the real one."""
    return [process, *(process.children() if sys.platform == "win32" else ())]


def _end(popen: psutil.Popen, owner: int) -> None:
    if owner != os.getpid():  # a fork of the owner is ending
        return
    with suppress(OSError, psutil.NoSuchProcess), popen:  # which closes the pipes and waits for its end
        for process in _family(popen):
            process.kill()
