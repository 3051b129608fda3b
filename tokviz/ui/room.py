"""Whether the app is open to other people, and what each of them may then take. A visitor is a browser tab."""

import os
import threading
import time
from collections.abc import Iterator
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
OWN_COPY = "run tokviz on your own computer"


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


@contextmanager
def fair_share() -> Iterator[None]:
    """Charge the visitor for a page's processor time. One who is in debt waits, so that others get their pages."""
    if not is_shared():
        yield
        return
    account = st.session_state.setdefault(
        "account", {"clear_at": -inf}
    )  # when its debt will have been earned back
    if (wait := account["clear_at"] - time.monotonic()) > 0:
        st.info(
            f"You have had more than your share of this computer. The page returns in {counted(ceil(wait), 'second')}."
        )
        st.fragment(lambda: time.monotonic() > account["clear_at"] and st.rerun(), run_every=1)()
        st.stop()
    try:
        yield
    finally:
        used, _thread.charged = time.thread_time() - getattr(_thread, "charged", 0), time.thread_time()
        account["clear_at"] = (
            max(account["clear_at"], time.monotonic() - SAVED_SECONDS / EARNED_SHARE) + used / EARNED_SHARE
        )
