"""The one exception that tokviz raises on purpose."""

from tokviz.wording import Message


class TokvizError(Exception):
    """Something that the user can put right. The message names the cause and the remedy.

    It takes the arguments of `_`, and is said in the language of whoever reads it.
    """

    def __init__(self, *args: object, **values: object) -> None:
        english = args[0] if args else None
        super().__init__(*([Message((english,), values), *args[1:]] if type(english) is str else args))


def unreadable(path: object, error: Exception) -> TokvizError:
    reason = getattr(error, "strerror", None) or error
    return TokvizError("Cannot read {path!r}: {reason}. Check the path.", path=str(path)[:200], reason=reason)


class CancelledError(Exception):
    """Raised by a progress callback, to end work that nobody waits for."""
