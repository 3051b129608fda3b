"""The one exception that tokviz raises on purpose."""


class TokvizError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""


class CancelledError(Exception):
    """Raised by a progress callback, to end work that nobody waits for."""
