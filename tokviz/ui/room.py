"""Whether the app is open to other people, and what each of them may then take. A visitor is a browser tab."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from math import ceil, inf

import psutil
import streamlit as st

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.wording import counted

ADDRESS = "TOKVIZ_SHARED_AT"  # the environment variable that `tokviz app --share` sets

SAVED_SECONDS = 30  # of the processor, that a visitor's pages may use at a stretch
EARNED_SHARE = 0.2  # and then, for each second that passes
SPARE_BYTES = 5 * 10**8

_thread = threading.local()
_one_download = threading.Lock()


@dataclass(frozen=True)
class Allowance:
    file_bytes: int  # of a corpus, a saved run or a tokenizer
    entries: int
    students: int
    workers: int
    training_bytes: int
    training_seconds: float


_MEMORY = psutil.virtual_memory().total
ALONE = Allowance(
    limits.APP_CORPUS_BYTES, limits.VOCABULARY_ENTRIES, limits.STUDENTS, 2, _MEMORY * 2 // 5, inf
)
IN_A_ROOM = Allowance(
    limits.SHARED_FILE_BYTES,
    limits.SHARED_ENTRIES,
    limits.SHARED_STUDENTS,
    1,
    min(limits.SHARED_TRAINING_BYTES, _MEMORY // 4),
    limits.SHARED_TRAINING_SECONDS,
)
OWN_COPY = "run a tokviz of your own, without --share"


def is_shared() -> bool:
    """By `tokviz app --share`, or by any other way of listening beyond this computer."""
    address = st.get_option("server.address")
    try:
        is_local = address == "localhost" or ip_address(address).is_loopback
    except ValueError:
        is_local = False
    return ADDRESS in os.environ or not is_local


def allowance() -> Allowance:
    return IN_A_ROOM if is_shared() else ALONE


def check_count(count: int, most: int, what: str) -> None:
    if is_shared() and count > most:
        raise TokvizError(f"A shared app allows each visitor {most:,} {what}. Ask for fewer, or {OWN_COPY}.")


def check_spare_memory() -> None:
    if is_shared() and psutil.virtual_memory().available < SPARE_BYTES:
        raise TokvizError(
            f"The computer that runs this app is short of memory. Choose a sample, or {OWN_COPY}."
        )


class Account:
    """A visitor's processor time. Using it moves `clear_at` on, and while that lies ahead the visitor waits."""

    def __init__(self) -> None:
        self.clear_at = -inf

    @property
    def wait(self) -> float:
        return max(self.clear_at - time.monotonic(), 0)

    def charge(self, seconds: float) -> None:
        with_full_savings = time.monotonic() - SAVED_SECONDS / EARNED_SHARE
        self.clear_at = max(self.clear_at, with_full_savings) + seconds / EARNED_SHARE


def _account() -> Account:
    account: Account = st.session_state.setdefault("account", Account())
    return account


@contextmanager
def fair_share() -> Iterator[None]:
    """Around a page, or a part that reruns on its own. One visitor waits so that the others get their pages."""
    account = _account()
    if is_shared() and account.wait:
        wait = counted(ceil(account.wait), "second")
        st.info(f"You have had more than your share of this computer. The page returns in {wait}.")
        st.fragment(lambda: account.wait or st.rerun(), run_every=1)()
        st.stop()
    try:
        yield
    finally:
        # All that this thread has done since the last charge, which includes the controls' callbacks.
        account.charge(time.thread_time() - getattr(_thread, "charged", 0))
        _thread.charged = time.thread_time()


def charged(make: Callable[[], bytes]) -> Callable[[], bytes]:
    """For a download, which is made outside any page."""
    account = _account()

    def make_in_turn() -> bytes:
        with _one_download:
            if is_shared() and account.wait:
                raise TokvizError("This visitor has had more than a share of the computer, and must wait.")
            start, content = time.thread_time(), make()
            account.charge(time.thread_time() - start)
            return content

    return make_in_turn
