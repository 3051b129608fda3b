"""JSON and JSON Lines. Each field becomes a column, with a dotted name if it is nested."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tokviz import limits
from tokviz.corpus.reading.formats.plain import last_line_number
from tokviz.corpus.reading.formats.rows import table_of
from tokviz.corpus.reading.table import Table, folded
from tokviz.errors import TokvizError
from tokviz.wording import _, joined

SPACE = re.compile(r"\s*+")
# Prose may open with a bracket, but not with a quoted key, a list of strings or a wall of brackets.
STRING = r'"(?:[^"\\\n]|\\.)*+"'
SURELY_JSON = re.compile(rf"[\s\[]*+\{{\s*{STRING}\s*:|\s*\[[\s\[]*+{STRING}\s*,\s*[\d\"]|\s*\[{{8}}")
MAYBE_JSON = re.compile(r'\s*+(?:[\[{"]|//|/\*|```)')
OBJECT_THEN_WORDS = re.compile(r'\s*+\{[^{}\n]*+\} +[^\W\d][^"\n]*+(?:\n|$)')
MANY_KEYS = 200

# Numbers stay as they were typed.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def is_json(text: str, expected: bool) -> bool:
    """A file that is `expected` to be JSON needs less evidence."""
    if expected and MAYBE_JSON.match(text):
        return True
    if SURELY_JSON.match(text):
        return not OBJECT_THEN_WORDS.match(text)
    if not re.match(r'\s*+\[[^"]{0,200}"', text):
        return False
    try:
        return isinstance(DECODER.decode(text), list)
    except (ValueError, RecursionError):
        return False


def read_json(name: str, text: str, header: bool | None, wanted: str | None) -> tuple[Table, int]:
    """The table, and how many JSON values the file holds."""
    values = list(_values(name, text))
    records = values[0] if len(values) == 1 else values
    if isinstance(records, dict) and {"columns", "data"} <= records.keys() <= {"columns", "data", "index"}:
        with_names = [records["columns"], *records["data"]] if isinstance(records["data"], list) else None
        if _are_rows(with_names):  # as pandas writes with orient="split"
            records, header = with_names, True
    if _are_rows(records):
        return table_of(name, [list(map(_cell, row)) for row in records], header, wanted), len(values)
    fields = _Fields(name, wanted)
    for value in values:
        fields.add(value, "", 0, alone=len(values) == 1)
    return fields.table(), len(values)


def _values(name: str, text: str) -> Iterator[Any]:
    """One value after another: this reads a JSON file and JSON Lines alike."""
    at = 0
    while (at := _after_space(text, at)) < len(text):
        try:
            value, at = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise _broken(name, text, at, error) from error
        except RecursionError as error:
            raise _too_deep(name) from error
        yield value


def _after_space(text: str, at: int) -> int:
    space = SPACE.match(text, at)
    return space.end() if space else at


def _broken(name: str, text: str, start: int, error: json.JSONDecodeError) -> TokvizError:
    # A record of JSON Lines that is cut short is found out only on the next line.
    is_one_line = re.compile(r"\{[^\r\n]*[^\s{][ \t]*(?:[\r\n]+(?:\{|\Z)|\Z)").match(text, start)
    place = start if is_one_line else error.pos
    line = last_line_number(text[:place])
    if text.startswith(("//", "/*", "#"), error.pos):
        fault = _("Line {line:,} of {name} is not valid JSON: JSON has no comments.", line=line, name=name)
    elif text.startswith("```", error.pos):
        fault = _(
            "Line {line:,} of {name} is not valid JSON: a Markdown fence is not JSON.", line=line, name=name
        )
    elif re.match(r",\s*[\]}]", text[len(text[: error.pos].rstrip().removesuffix(",")) :].lstrip()):
        fault = _(
            "Line {line:,} of {name} is not valid JSON: JSON allows no comma before a closing bracket.",
            line=line,
            name=name,
        )
    else:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")  # in Python's own words
        fault = _("Line {line:,} of {name} is not valid JSON: {cause}.", line=line, name=name, cause=cause)
    remedy = _("Correct it, or read the file as text.")
    return TokvizError(joined([fault, remedy]))


def _too_deep(name: str) -> TokvizError:
    return TokvizError(
        "{name} nests more than {limit} levels deep. Flatten its records.", name=name, limit=limits.JSON_DEPTH
    )


def _are_rows(records: Any) -> bool:
    """Whether these are lists of one length, such as [[1, "good"], [2, "bad"]]."""
    return (
        isinstance(records, list)
        and len(records) > 1
        and all(isinstance(row, list) and len(row) == len(records[0]) > 1 for row in records)
        and not any(isinstance(cell, list | dict) for row in records for cell in row)
    )


def _cell(value: str | bool | None) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


class _Fields:
    """Collects each field's values. A list adds nothing to a name, so its items are further values."""

    def __init__(self, name: str, wanted: str | None) -> None:
        self.name, self.wanted = name, folded(wanted or "").split(".")
        self.cells: dict[str, list[str]] = {}
        self.objects: Counter[str] = Counter()
        self.present: Counter[tuple[str, str]] = Counter()
        self.paths: dict[tuple[str, str], str] = {}

    def add(self, value: Any, path: str, depth: int, alone: bool) -> None:
        """`alone` says that the value is not one of several records."""
        if not isinstance(value, list | dict):
            self._column(path).append(_cell(value))
        elif depth == limits.JSON_DEPTH:
            raise _too_deep(self.name)
        elif isinstance(value, list) and path and _is_styled_text(value):
            self._column(path).append(
                "".join(part if isinstance(part, str) else part["text"] for part in value)
            )
        elif isinstance(value, list) or _is_keyed_by_id(value) or (alone and self._is_collection(value)):
            for item in value if isinstance(value, list) else value.values():
                self.add(item, path, depth + 1, alone and len(value) == 1)
        else:
            self.objects[path] += 1
            for key, item in value.items():
                self.present[path, key] += 1
                self.add(item, self.paths.get((path, key)) or self._new_path(path, key), depth + 1, alone)

    def table(self) -> Table:
        absent = {self.paths[field]: self.objects[field[0]] - count for field, count in self.present.items()}
        return Table(self.cells, absent=absent)

    def _column(self, path: str) -> list[str]:
        """A field can be a string in one record, and parts that each have a `text` in the next. It is one column."""
        path = path or "text"
        if path not in self.cells:
            twin = path.removesuffix(".text") if path.endswith(".text") else f"{path}.text"
            self.cells[path] = self.cells.get(twin, [])
        return self.cells[path]

    def _is_collection(self, record: dict[str, Any]) -> bool:
        """Whether a lone object lists like things by name: {"greeting": "Hi", "farewell": "Bye", ...}."""
        values = list(record.values())
        if len(values) < 2 or any(folded(key) in self.wanted for key in record):
            return False
        if all(isinstance(value, dict) and not _is_keyed_by_id(value) for value in values):
            return all(value.keys() == values[0].keys() for value in values)
        return (
            len(values) > 2
            and all(isinstance(value, str) for value in values)
            and not any(folded(key) in ("id", "text") for key in record)
        )

    def _new_path(self, parent: str, key: str) -> str:
        if len(self.paths) == limits.COLUMNS:
            raise TokvizError(
                "{name} has more than {limit:,} different fields. Keep only those with text.",
                name=self.name,
                limit=limits.COLUMNS,
            )
        shown = key[:200].encode(errors="replace").decode()
        self.paths[parent, key] = f"{parent}.{shown}" if parent else shown
        return self.paths[parent, key]


def _is_styled_text(parts: list[Any]) -> bool:
    """Chat programs export one message as ["see ", {"type": "bold", "text": "this"}]."""
    styled = [part for part in parts if not isinstance(part, str)]
    return 0 < len(styled) < len(parts) and all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in styled
    )


def _is_keyed_by_id(record: dict[str, Any]) -> bool:
    """Whether an object is really a list: {"0": "a", "1": "b"}, or {"doc7": {...}, "doc8": {...}}."""
    if record and all(map(str.isdigit, record)):
        return True
    if len(record) > MANY_KEYS:
        return len({type(value) for value in record.values()} - {type(None)}) == 1
    return len(record) > 2 and all(
        isinstance(value, dict) and key[-1:].isdigit() for key, value in record.items()
    )
