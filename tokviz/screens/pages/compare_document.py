"""Compare's view of a whole document."""

from dataclasses import replace
from typing import Any

from tokviz.encoding.document import MOST_SIDES, Document
from tokviz.encoding.splitting import check_text
from tokviz.screens.code import Script
from tokviz.screens.common import FROM_THE_CORPUS, OURS, RULES, TEXT, TRAINED_HERE, Common
from tokviz.screens.page import View
from tokviz.screens.pages.compare_rows import ROWS, Parameters, Rows, chosen_rows, label_of, rows_code
from tokviz.screens.sources import Sources
from tokviz.training.files.python_text import call
from tokviz.views.blocks import Blocks, Coloured, Heading, remark_html
from tokviz.wording import N_, _

FIRST_DOCUMENT = N_(
    "The students opened their books and read about tokenization.\n"
    "학생들은 책을 펴고 토큰화에 대해 읽었습니다.\n\n"
    "def area(r):\n    return 3.14159 * r ** 2"
)


def side_by_side(own: Parameters) -> Parameters:
    """Until the kinds are chosen, they give way. The first tokenizers need neither a corpus nor the network."""
    if own.rows == ROWS:
        own = replace(own, rows=(), also=own.also or TRAINED_HERE[:2])
    also = own.also[-MOST_SIDES:]  # an upload is the last
    return replace(own, rows=own.rows[: MOST_SIDES - len(also)], also=also)


def first_text(sources: Sources) -> str:
    """For as long as nothing has been pasted."""
    return str(FIRST_DOCUMENT) if sources.scene.sentence is None else sources.scene.sentence


def _text(own: Parameters, sources: Sources) -> str:
    check_text(text := sources.upload(own.document).text if own.document else first_text(sources))
    return text


def _merges(own: Parameters, sources: Sources) -> int | None:
    """The kinds start where they do in the other views."""
    return sources.setup.get("merges") if own.compared_size is None and own.rows else own.compared_size


def _blocks(chosen: Parameters, sources: Sources) -> Blocks:
    own = side_by_side(chosen)
    yield Heading([] if set(_needs(own)).isdisjoint(FROM_THE_CORPUS) else [sources.corpus.name])
    rows, notes = chosen_rows(own, sources)
    yield from notes
    document = Document(_text(own, sources), rows, _merges(own, sources))
    yield Coloured(document, [label_of(name, sources) for name in rows], sources.scene.ids_only)
    if len(own.also) < len(chosen.also) or (chosen.rows != ROWS and own.rows != chosen.rows):
        yield remark_html(_("Only {most} tokenizers fit side by side.", most=MOST_SIDES))


def _code(chosen: Parameters, script: Script) -> str:
    own, sources = side_by_side(chosen), script.sources
    rows: Rows = chosen_rows(own, sources)[0]
    tokenizers, merges = rows_code(rows, own, {}, script), _merges(own, sources)
    size = {} if merges is None else {"merges": merges}
    return call("tokviz.document", script.text(_text(own, sources)), tokenizers, **size)


def _needs(chosen: Parameters) -> list[str]:
    own = side_by_side(chosen)
    return [TEXT, *own.also] if own.rows else list(own.also)


def on_pipeline(name: str, word: str, step: int | None, is_last: bool) -> dict[str, Any]:
    """The values with which Pipeline explains a word as that tokenizer, after that many merges, splits it."""
    values: dict[str, Any] = {"page": "pipeline", "pipeline_view": "stages", "sentence": word}
    if step is None or (is_last and name not in ROWS):
        return values | {"explained": name}
    return values | {"explained": OURS} | as_ours(name, step)


def as_ours(name: str, step: int) -> dict[str, Any]:
    """The values with which the sidebar trains that tokenizer, for that many merges."""
    values: dict[str, Any] = {"stop_at": "merges", "merges": step}
    if name == OURS:
        return values
    kept = ("min_frequency", "wordpiece.strip_accents") if name in ROWS else ()
    values |= {
        each: Common().get(each)
        for each in (*RULES, "saved_run", "what_if", "added_tokens")
        if each not in kept
    }
    if name in ROWS:
        return values | ({"kind": "wordpiece", "score": name} if name == "likelihood" else {"kind": name})
    sample, kind = name.removeprefix("~").split("-")
    return values | {"source": "sample", "sample": sample, "part": "all", "kind": kind}


VIEW = View(_blocks, _code, _needs, N_("Document"), N_("What are the tokens of a whole text?"))
