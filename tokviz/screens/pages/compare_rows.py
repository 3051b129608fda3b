"""The tokenizers that Compare shows, in all of its views."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

from tokviz.encoding.comparison import UNIGRAM_AT_EVERY_SIZE, Comparison, compare, line_up, step_for
from tokviz.encoding.encoder import TokenizerLike, encoder_of
from tokviz.errors import TokvizError
from tokviz.screens.code import Script
from tokviz.screens.common import (
    AS_ADDED,
    OURS,
    UNIGRAM,
    WORDS,
    Count,
    Size,
    StopAt,
    UploadId,
)
from tokviz.screens.setup import Setup
from tokviz.screens.sources import Sources, as_added_tokens
from tokviz.training.files.python_text import Name, call
from tokviz.training.merging.settings import Settings
from tokviz.training.pipeline.kinds import LIBRARY_KINDS
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.blocks import PROBLEM, SOURCE, Blocks, Heading, Note
from tokviz.views.labels import run_details
from tokviz.views.reports.comparison import comparison_html

FEWEST_MERGES = 2000  # it trains at least this far, so that the slider has room
ROWS = (*LIBRARY_KINDS, "likelihood")  # the last is WordPiece by likelihood
ROW_LABELS = dict(zip(ROWS, line_up(0, 1, None), strict=True))

Rows = dict[str, TokenizerLike]  # by id or by name
Sized = dict[str, Any]  # `merges` or `vocab_size`, as an argument of `compare`


@dataclass(frozen=True)
class Parameters:
    compare_view: Literal["sentence", "document", "corpus"] = "sentence"
    context: Count = 512
    rows: tuple[Annotated[str, ROWS], ...] = ROWS
    also: tuple[str, ...] = ()
    equalised: StopAt = "merges"
    compared_size: Size | None = None
    document: UploadId | None = None
    wasted_in: str | None = None  # the row whose wasted entries are listed
    wasted_query: str = ""


class Sizes(NamedTuple):
    """In merges or in entries."""

    least: int
    chosen: int
    greatest: int


def _requests(setup: Setup) -> dict[str, Settings]:
    every = line_up(max(setup.get("merges"), FEWEST_MERGES), setup.get("min_frequency"), setup.strip_accents)
    return dict(zip(ROWS, every.values(), strict=True))


def _kinds(own: Parameters, sources: Sources) -> dict[str, Run]:
    """The rows that this page trains itself."""
    setup = sources.setup
    requests = {row: each for row, each in _requests(setup).items() if row in own.rows}

    def meanwhile(runs: list[Run]) -> Blocks:
        first: Rows = dict(zip(requests, runs, strict=False))
        if own.compare_view == "sentence" and (sizes := sizes_of(first, own, setup)):
            yield comparison_html(compared(setup.sentence, first, {own.equalised: sizes.chosen}, sources))

    runs = sources.trained("compare", list(requests.values()), sources.corpus, meanwhile)
    return dict(zip(requests, runs, strict=True))


def _further(name: str, own: Parameters, sources: Sources) -> TokenizerLike:
    if name == UNIGRAM and own.rows and not sources.saved_pruning():  # the slider then chooses its round
        run: UnigramRun = sources.trained("every size", [UNIGRAM_AT_EVERY_SIZE], sources.corpus)[0]
        return run
    return sources.tokenizer(name)


def chosen_rows(own: Parameters, sources: Sources) -> tuple[Rows, list[Note]]:
    """A tokenizer that fails does not stop the rest: it leaves a note."""
    if not own.rows and not own.also:
        raise TokvizError("There is no tokenizer to compare. Choose one.")
    rows: Rows = dict(_kinds(own, sources))
    notes = []
    for name in own.also:
        try:
            rows[name] = _further(name, own, sources)
        except TokvizError as error:
            notes.append(Note(f"{sources.label(name)}: {error}", PROBLEM))
    if isinstance(ours := rows.get(OURS), Run):  # a download and a card have no sidebar to say it
        notes.append(Note(f"{sources.label(OURS)}: {Heading(run_details(ours)).text}", SOURCE))
    return rows, notes


def sizes_of(rows: Rows, own: Parameters, setup: Setup) -> Sizes | None:
    """None if no tokenizer has a choice."""
    runs = [each for name, each in rows.items() if isinstance(each, Run) and (name in ROWS or not own.rows)]
    by_merges = own.equalised == "merges"
    ranges = [(0, len(run.steps)) if by_merges else (run.base_size, len(run.tokens)) for run in runs]
    if not ranges and not by_merges and WORDS in rows:
        ranges = [(1, encoder_of(rows[WORDS]).vocab_size)]
    if not ranges:
        return None
    starts, ends = zip(*ranges, strict=True)
    is_asked = by_merges and (own.rows or setup.scene.stop_at == "merges")
    usual = setup.get("merges") if is_asked else min(ends)
    wanted = usual if own.compared_size is None else own.compared_size
    return Sizes(min(starts), max(min(wanted, max(ends)), min(starts)), max(ends))


def at_size(name: str, source: TokenizerLike, size: Sized, sources: Sources) -> TokenizerLike:
    """Those that have no steps to go back to are made again."""
    if name == WORDS and "vocab_size" in size:
        return sources.baseline(WORDS, size["vocab_size"])
    if name == AS_ADDED and size:
        step = step_for(sources.run(), size.get("merges"), size.get("vocab_size"))
        return sources.remembered("fewer added", as_added_tokens, sources.run(), step)
    return source


def label_of(name: str, sources: Sources) -> str:
    return str(ROW_LABELS[name] if name in ROW_LABELS else sources.label(name))


def compared(text: str, rows: Rows, size: Sized, sources: Sources) -> Comparison:
    """The rows get their labels last, since two may have the same."""
    return Comparison(
        text, [replace(row, name=label_of(row.name, sources)) for row in compare(text, rows, **size).rows]
    )


def _row_code(name: str, own: Parameters, size: Sized, script: Script) -> Any:
    if name in ROWS:
        return script.named(name, script.training(_requests(script.sources.setup)[name]))
    if name == UNIGRAM and own.rows and not script.sources.saved_pruning():
        return script.named("unigram", script.training(UNIGRAM_AT_EVERY_SIZE))
    if name == WORDS and "vocab_size" in size:
        return script.baseline(WORDS, **size)
    if name == AS_ADDED and size:
        step = step_for(script.sources.run(), size.get("merges"), size.get("vocab_size"))
        return call(f"{script.run()}.as_added_tokens", step)
    return script.tokenizer(name)


def rows_code(rows: Rows, own: Parameters, size: Sized, script: Script) -> Name:
    written = {label_of(name, script.sources): _row_code(name, own, size, script) for name in rows}
    return script.named("tokenizers", written)
