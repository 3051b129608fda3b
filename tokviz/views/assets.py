"""The files of `web/`, as the single texts that hosts ask for."""

import json
import re
from pathlib import Path

from tokviz.caching import once

FILES = {path.name: path for path in (Path(__file__).parent / "web").glob("*/*")}  # no two share a name
PLAYER_STYLES = (
    "stepper.css",
    "panels.css",
    "clusters.css",
    "words.css",
    "candidates.css",
    "race.css",
    "phone.css",
    "lattice.css",
    "pruning.css",
)
REPORT_STYLES = ("reports.css", "comparison.css", "details.css")
EXPLORER_STYLES = (*REPORT_STYLES, "explanation.css", "lattice.css", "asking.css")
DOCUMENT_STYLES = ("asking.css", "clusters.css", "document.css")
BLOCK_STYLES = ("blocks.css", "asking.css", "entry.css")
IMPORT = re.compile(r'^import \{[^}]*\} from "[\w./]*/([\w.]+)";\n', re.MULTILINE)
TYPES = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)  # JSDoc, which no browser needs


@once
def script(*entries: str) -> str:
    """Modules, with those that they import written in front of them. They share one scope."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = FILES[name].read_text("utf-8")
        for imported in IMPORT.findall(source):
            if imported not in sources:
                include(imported)
        sources[name] = TYPES.sub("", IMPORT.sub("", source))

    for entry in entries:
        include(entry)
    return "\n".join(sources.values())


@once
def styles(*names: str) -> str:
    """A view's CSS, after that of the tokens."""
    return "\n".join(FILES[file].read_text("utf-8") for file in ("tokens.css", *names))


def mounted_styles() -> dict[str, str]:
    """For `blocks.js`, which puts each beside its block."""
    return {
        "player": styles(*PLAYER_STYLES),
        "explorer": styles(*EXPLORER_STYLES),
        "document": styles(*DOCUMENT_STYLES),
    }


def inert_json(data: object) -> str:
    """For the inside of a script element. With no < in it, no text can end the script."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
