"""A vocabulary while it grows, and the way that its tokens are written."""

from collections.abc import Iterable
from dataclasses import dataclass

from tokviz.training.pipeline.byte_symbols import BYTE_OF_FALLBACK, bytes_of


@dataclass(frozen=True)
class Notation:
    """How a model writes its tokens."""

    prefix: str = ""  # on every token but a word's first, as in ##ing
    suffix: str = ""  # on a word's last token, as in the</w>
    byte_level: bool = False
    byte_fallback: bool = False

    def as_bytes(self, token: str) -> bytes | None:
        """The bytes that a token stands for, if it is not written as text."""
        if self.byte_fallback and token in BYTE_OF_FALLBACK:
            return bytes([BYTE_OF_FALLBACK[token]])
        return bytes_of(token) if self.byte_level else None

    def readable(self, token: str) -> str:
        r"""With bytes decoded, and those that are no whole character written as \xec."""
        raw = self.as_bytes(token)
        return token if raw is None else raw.decode(errors="backslashreplace")

    def text_of(self, token: str) -> str | None:
        """What it matches in a text, if that is whole characters."""
        raw = self.as_bytes(token)
        text = token.replace("▁", " ") if raw is None else raw.decode(errors="ignore")
        return text if raw in (None, text.encode()) else None

    def marked(self, text: str, *, first: bool, last: bool) -> str:
        """The token for a part of a word, given whether it begins and whether it ends the word."""
        return ("" if first else self.prefix) + text + (self.suffix if last else "")

    def bare(self, token: str) -> str:
        """Without its markers: `##ing` and `ing</w>` are both `ing`."""
        return token.removeprefix(self.prefix).removesuffix(self.suffix)

    def joined(self, left: str, right: str) -> str:
        """`play` and `##ing` make `playing`."""
        return left + right.removeprefix(self.prefix)

    def is_short_enough(self, left: str, right: str, max_token_length: int | None) -> bool:
        """The library's rule: the new token is shorter than the limit, or is only two symbols. Markers do not count."""
        if max_token_length is None:
            return True
        return sum(len(self.bare(token)) or 1 for token in (left, right)) < max(max_token_length, 3)


UNMARKED = Notation()


class Vocabulary:
    """Tokens with ids in order of arrival."""

    def __init__(self, tokens: Iterable[str], notation: Notation = UNMARKED) -> None:
        self.notation = notation
        self.tokens: list[str] = []
        self.ids: dict[str, int] = {}
        self.characters = 0
        for token in tokens:
            self.add(token)

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, token: str) -> int:
        """The token's id: the next free one, unless it has one already."""
        if token not in self.ids:
            self.ids[token] = len(self.tokens)
            self.tokens.append(token)
            self.characters += len(token)
        return self.ids[token]

    def add_merge(self, left: str, right: str) -> str:
        token = self.notation.joined(left, right)
        self.add(token)
        return token

    def raw(self, token: str) -> bytes:
        """Bytes that sort as the token's text does."""
        return bytes_of(token) if self.notation.byte_level else token.encode()
