"""What `train`, `encode` and `decode` should give for an assignment, on which inputs, and the usual ways to miss it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from random import Random
from typing import Any

import regex

from tokviz.corpus.corpus import Corpus
from tokviz.homework.answers import Reading
from tokviz.homework.diagnosis import ASSIGNMENTS, END, ONLY_TIES, variations
from tokviz.homework.marking import mark_reading
from tokviz.lab.trying import Case, Raised
from tokviz.training.merging import simple_bpe
from tokviz.training.merging.settings import settings_for
from tokviz.training.merging.simple_bpe import Pair, vocabulary
from tokviz.training.pipeline.byte_symbols import bytes_of, symbols_of
from tokviz.training.pipeline.patterns import NAMED
from tokviz.training.recording import record
from tokviz.training.runs.run import Run
from tokviz.wording import Message, _

Cause = tuple[str, Message]  # its name, and a sentence
TEXTS = (
    "low lower lowest newest widest",
    "",
    "a",
    "to be or to be",  # ties
    "aaa bc bc aaaa aaa",  # overlaps
    "학교에 학생이 학교로 가요",
    "hi 😀😀 hi 😀!",
    "It's 12345, isn't it?\n\n  IT'S   12345!\nit\nis",
    "1234567 1234567",
    "Sa Sa Sa I'Sa I'Sa",
)
ALPHABETS = ("ab", "abc ", "ab 가각", "aab  1.\n")
MANY = 40  # merges: more than most of these texts have pairs for


def texts() -> list[str]:
    chance = Random(0)
    return [*TEXTS, *("".join(chance.choices(letters, k=30)) for letters in ALPHABETS * 2)]


class Task(ABC):
    """A case is made of sequences, so that it can be made smaller."""

    def __init__(self, assignment: str) -> None:
        self.rules: dict[str, Any] = ASSIGNMENTS[assignment][1] | {"min_frequency": 1}

    @abstractmethod
    def cases(self) -> Iterator[Case]: ...

    @abstractmethod
    def arguments(self, case: Case) -> tuple[Any, ...] | None:
        """None if making it smaller has left nonsense."""

    @abstractmethod
    def right(self, *arguments: Any) -> Any: ...

    @abstractmethod
    def mistakes(self, *arguments: Any) -> dict[Cause, Any]:
        """What each would give. One that is left out would change nothing."""

    def other_cause(self, result: Any, *arguments: Any) -> Cause | None:
        """For a wrong result that none of the mistakes gives."""
        return None

    def plain(self, result: Any) -> Any:
        """A tuple or an array is as good as a list."""
        return (
            list(result)
            if hasattr(result, "__iter__") and not isinstance(result, str | bytes | dict)
            else result
        )

    def run_on(self, text: str, number: int, **changes: Any) -> Run:
        return record(Corpus([text]), settings_for("byte", **self.rules | {"merges": number} | changes))

    def merges_on(self, text: str, number: int, **changes: Any) -> list[Pair]:
        learned_from = text.replace(END, "") if self.rules.get("split_special") else text
        return _as_bytes(self.run_on(text, number, **changes)) if learned_from else []


def _as_bytes(run: Run) -> list[Pair]:
    return [(bytes_of(left), bytes_of(right)) for left, right in run.merges]


class Training(Task):
    def cases(self) -> Iterator[Case]:
        for text in (*texts(), f"ab{END}ab{END} a{END}b"):
            yield from ((text, [None] * number) for number in (3, MANY))
        yield TEXTS[0], []

    def arguments(self, case: Case) -> tuple[Any, ...] | None:
        is_blank = str(case[0]).replace(END, "").isspace()  # tokviz trains on no such text
        return None if is_blank else (case[0], len(case[1]))

    def right(self, *arguments: Any) -> list[Pair]:
        return self.merges_on(*arguments)

    def plain(self, result: Any) -> Any:
        pairs = super().plain(result)
        return (
            [tuple(it) if isinstance(it, list) else it for it in pairs] if isinstance(pairs, list) else pairs
        )

    def mistakes(self, *arguments: Any) -> dict[Cause, Any]:
        text, number = arguments
        if not (right := self.right(text, number)):
            return {}
        rules = self.rules | {"merges": number}
        found: dict[Cause, Any] = {
            (cause, said): _as_bytes(record(corpus, settings_for("byte", **rules | changes)))
            for cause, said, corpus, changes in variations(Corpus([text]), rules)
            if any(corpus.texts)
        }
        early = _(
            "Your program stops early, when no pair occurs twice. A pair that occurs once is merged too."
        )
        found["length", early] = self.merges_on(text, number, min_frequency=2)
        found["length", _("Your program stops early: it makes one merge too few.")] = right[: number - 1]
        return found

    def other_cause(self, result: Any, *arguments: Any) -> Cause | None:
        if isinstance(result, Raised):
            return None
        right = self.right(*arguments)
        is_pairs = isinstance(result, list) and all(
            isinstance(pair, tuple) and list(map(type, pair)) == [bytes, bytes] for pair in result
        )
        if not is_pairs:
            return "type", _("Return a list of pairs of bytes, such as [(b'l', b'o'), (b'lo', b'w')].")
        if result == right[: len(result)]:
            return "length", _(
                "Your program stops early. Go on until the merges are made, or no pair is left."
            )
        if right == result[: len(right)]:
            return "length", _(
                "Your program goes on too long. Stop when the merges are made, or no pair is left."
            )
        spelled = [(symbols_of(left), symbols_of(other)) for left, other in result]
        if all(mark_reading(self.run_on(*arguments), Reading(spelled)).right[: len(result)]):
            return "ties", ONLY_TIES
        return None


def _is_made_in_turn(merges: Sequence[Pair]) -> bool:
    tokens = vocabulary(list(merges))
    return all({*pair} <= {*tokens[: 256 + at]} for at, pair in enumerate(merges))


def single_bytes(chunk: str) -> list[bytes]:
    return [bytes([byte]) for byte in chunk.encode()]


def _longest_matches(chunk: str, tokens: list[bytes]) -> Iterator[bytes]:
    rest = chunk.encode()
    while rest:
        yield (token := max(filter(rest.startswith, tokens), key=len))
        rest = rest.removeprefix(token)


class Encoding(Task):
    def cases(self) -> Iterator[Case]:
        """Merges that were learned with no pattern show a program that merges across chunks."""
        every = texts()
        for text, other in zip(every, [*every[4:], *every[:4]], strict=True):
            for pattern in dict.fromkeys([self.rules["pattern"], "none"]):
                merges = self.merges_on(text, 10, pattern=pattern)
                yield from ((each, merges) for each in (text, other, text[::-1]))

    def arguments(self, case: Case) -> tuple[Any, ...] | None:
        return case if _is_made_in_turn(case[1]) else None

    def tokens(self, text: str, merges: list[Pair], pattern: str | None = None) -> list[bytes]:
        chunks = self._chunks(text, pattern)
        return [token for chunk in chunks for token in reduce(simple_bpe.merge, merges, single_bytes(chunk))]

    def _chunks(self, text: str, pattern: str | None = None) -> list[str]:
        expression = NAMED[pattern or self.rules["pattern"]]
        return regex.findall(expression, text) if expression else [text]

    def right(self, *arguments: Any) -> Any:
        text, merges = arguments
        return list(map(vocabulary(merges).index, self.tokens(text, merges)))

    def mistakes(self, *arguments: Any) -> dict[Cause, Any]:
        text, merges = arguments
        tokens = vocabulary(merges)
        longest = _("Your program takes the longest token that matches. BPE makes the earliest merge first.")
        found = {
            ("longest-match", longest): [
                it for chunk in self._chunks(text) for it in _longest_matches(chunk, tokens)
            ],
            (
                "pattern",
                _("Your program merges across chunks. Split the text first, and merge inside each chunk."),
            ): (self.tokens(text, merges, "none")),
            ("pattern", _("Your program splits the text with GPT-2's pattern.")): self.tokens(
                text, merges, "gpt2"
            ),
            ("pattern", _("Your program splits the text with GPT-4's pattern.")): self.tokens(
                text, merges, "gpt4"
            ),
        }
        return {cause: list(map(tokens.index, its)) for cause, its in found.items()}


class Decoding(Encoding):
    def cases(self) -> Iterator[Case]:
        """With few merges, a character is several tokens, and the ids can end inside it."""
        for text in texts():
            for merges in (self.merges_on(text, number) for number in (1, 10)):
                tokens = self.tokens(text, merges)
                yield from ((each, merges) for each in (tokens, tokens[:-1], tokens[:-2]))

    def arguments(self, case: Case) -> tuple[Any, ...] | None:
        tokens = vocabulary(list(case[1]))
        is_sense = _is_made_in_turn(case[1]) and {*case[0]} <= {*tokens}
        return (list(map(tokens.index, case[0])), case[1]) if is_sense else None

    def right(self, *arguments: Any) -> Any:
        return simple_bpe.decode(*arguments)

    def other_cause(self, result: Any, *arguments: Any) -> Cause | None:
        if isinstance(result, Raised) and isinstance(result.error, UnicodeDecodeError):
            advice = _(
                'Ids can end inside a character. Join all the bytes, and decode them with errors="replace".'
            )
            return "errors", advice
        return None

    def mistakes(self, *arguments: Any) -> dict[Cause, Any]:
        ids, merges = arguments
        tokens = [vocabulary(merges)[id_] for id_ in ids]
        singly = _(
            "Your program decodes token by token. A character can be split between tokens, so join all the bytes "
            "first, and then decode them."
        )
        drops = _('Your program drops an incomplete character. Decode with errors="replace".')
        return {
            ("token-by-token", singly): "".join(token.decode(errors="replace") for token in tokens),
            ("errors", drops): b"".join(tokens).decode(errors="ignore"),
        }
