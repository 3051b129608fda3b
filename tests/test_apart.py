"""A function that runs in a process of its own."""

import operator
import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from tokviz.apart import Process


@pytest.fixture
def process():
    with closing(Process()) as it:
        yield it


def test_results_and_errors_come_back_from_one_process(process):
    first = process.call(os.getpid)
    with pytest.raises(ZeroDivisionError):
        process.call(operator.truediv, 1, 0)
    assert process.call(os.getpid) == first != os.getpid()


def test_what_a_library_prints_is_no_answer(process):
    assert process.call(os.write, 1, b"a warning") == 9


@pytest.mark.parametrize(
    ("call", "limits", "error"),
    [
        ((time.sleep, 60), {"seconds": 0}, TimeoutError),
        ((time.sleep, 60), {"memory": 10**6}, MemoryError),
        ((os._exit, 1), {}, ChildProcessError),
    ],
)
def test_it_is_ended_at_a_limit(process, call, limits, error):
    with pytest.raises(error):
        process.call(*call, **limits)
    assert not process.is_running


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux refuses the memory itself")
def test_a_huge_request_is_refused_and_the_process_goes_on(process):
    with pytest.raises(MemoryError):
        process.call(operator.mul, "a", 3 * 10**9, memory=10**9)
    assert process.call(operator.mul, "a", 2) == "aa"


def test_it_ends_with_its_owner_in_the_middle_of_a_call():
    code = "import os, time; from tokviz.apart import Process; it = Process(); "
    code += "print(it.call(os.getpid), flush=True); it.call(time.sleep, 600)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as owner:
        child = psutil.Process(int(owner.stdout.readline()))
        owner.kill()
    for _look in range(600):
        if not (is_alive := child.is_running() and child.status() != "zombie"):
            break
        time.sleep(0.1)
    assert not is_alive
