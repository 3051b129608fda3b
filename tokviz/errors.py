"""The one exception that tokviz raises on purpose."""

from tokviz.wording import Message


class TokvizError(Exception):
    """Something that the user can put right. The message names the cause and the remedy.

    It takes the arguments of `_`, and is said in the language of whoever reads it.
    """

    def __init__(self, english: object = "", /, *more: object, **values: object) -> None:
        super().__init__(Message((english,), values) if type(english) is str else english, *more)


class CancelledError(Exception):
    """Raised by a progress callback, to end work that nobody waits for."""
