"""What Python and the C library would do with a server's memory, and should not."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h
LARGE = 4_000_000  # bytes


@contextmanager
def for_good() -> Iterator[None]:
    """What is made inside lasts as long as the server, so the garbage collector need not look at it, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def return_large_blocks() -> None:
    """From now on, to the system as soon as they are freed. Linux's usual C library would keep them."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(M_MMAP_THRESHOLD, LARGE)
        set_option(M_TRIM_THRESHOLD, 2 * LARGE)
        set_option(M_ARENA_MAX, 1)  # or it keeps some for each thread
