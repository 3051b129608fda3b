"""Files for a browser to save."""

from __future__ import annotations

import io
import json
import re
import zipfile
from itertools import chain, repeat
from operator import mul
from typing import TYPE_CHECKING

from tokviz import limits
from tokviz.corpus.corpus import Corpus, too_large
from tokviz.training.files.export import tokenizer_files
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.wording import shortened

if TYPE_CHECKING:
    import pandas as pd

CELL_CHARACTERS = 4000  # a cell holds 32,767, and an escape takes seven
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def tokenizer_zip(run: Run | UnigramRun) -> bytes:
    return zipped(tokenizer_files(run)[0])


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def steps_workbook(run: Run | UnigramRun) -> bytes:
    return workbook(run.to_frame(), "Steps")


def workbook(frame: pd.DataFrame, title: str) -> bytes:
    """A workbook and not CSV, since a spreadsheet would take the token =1+1 for a formula and 007 for a number."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for at, name in enumerate(frame, 1):
        longest = max(len(str(value)) for value in [name, *frame[name][:100]])
        sheet.column_dimensions[get_column_letter(at)].width = min(longest, 50) + 2

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(
            sheet,
            NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", shortened(str(value), CELL_CHARACTERS)),
        )
        text.data_type, text.number_format = "s", "@"
        return text

    sheet.append(list(frame.columns))
    for row in blanked(frame).itertuples(index=False):
        sheet.append(list(map(cell, row)))
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def blanked(frame: pd.DataFrame) -> pd.DataFrame:
    """With None for every missing value, which a file then leaves empty."""
    return frame.astype(object).where(frame.notna(), None)


def corpus_file_name(corpus: Corpus) -> str:
    """Texts that have line breaks cannot each be a line."""
    return "corpus.json" if any("\n" in text or "\r" in text for text in corpus.texts) else "corpus.txt"


def corpus_file(corpus: Corpus) -> bytes:
    """A word with a count is written that many times."""
    if sum(map(mul, map(len, corpus.texts), corpus.weights)) > limits.APP_CORPUS_BYTES:
        raise too_large(corpus.name, limits.APP_CORPUS_BYTES)
    texts = list(chain.from_iterable(map(repeat, corpus.texts, corpus.weights)))
    if corpus_file_name(corpus).endswith(".json"):
        return json.dumps(texts, ensure_ascii=False, indent=0).encode()
    return "".join(f"{text}\n" for text in texts).encode()
