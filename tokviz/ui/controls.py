"""What all controls share."""

from typing import Literal, TypedDict


class Kept(TypedDict):
    key: str
    persist_state: Literal["session"]


def kept(key: str) -> Kept:
    """Arguments by which a control keeps its value while it is hidden, and across pages."""
    return {"key": key, "persist_state": "session"}
