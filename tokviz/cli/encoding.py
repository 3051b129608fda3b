"""`tokviz compare`, `tokviz evaluate` and `tokviz explain`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import tokviz
from tokviz.cli import corpus_flags as flags
from tokviz.cli.corpus_flags import expanded, read
from tokviz.cli.helping import described
from tokviz.cli.output import Overwrite, check_outputs, file_option, in_colour, note
from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.files import STANDARD_INPUT
from tokviz.encoding.sources import tokenizer_from
from tokviz.errors import TokvizError
from tokviz.views import terminal
from tokviz.wording import N_

WHICH = N_("A saved run, a tokenizer's file or folder, or a hub name.")
Text = Annotated[str, Argument(help=N_("The text, or - for standard input."))]
MoreTokenizers = Annotated[
    list[str] | None, Option("--tokenizer", "--tokenizers", help=N_("Another way to name a tokenizer."))
]
Html = Annotated[Path | None, file_option(N_("Also write the view here, as one offline file."))]


@described(
    N_("Tokenize one text with several tokenizers."),
    'tokviz compare "안녕, world" run.json openai-community/gpt2',
    'tokviz compare "the lowest" --corpus novel.txt --merges 500',
)
def compare(
    text: Text,
    tokenizers: Annotated[list[str] | None, Argument(help=WHICH)] = None,
    more: MoreTokenizers = None,
    corpus: Annotated[
        list[str] | None,
        Option(help=N_("Train the four kinds of tokenizer on this file. You can repeat the flag.")),
    ] = None,
    column: Annotated[str | None, Option(help=N_("The column of the corpus that holds the texts."))] = None,
    encoding: flags.Encoding = None,
    merges: Annotated[int | None, Option(help=N_("Use only this many merges of each run."))] = None,
    vocab_size: Annotated[
        int | None, Option(help=N_("Use only the merges that fit in a vocabulary of this size."))
    ] = None,
    min_frequency: Annotated[
        int | None, Option(help=N_("The minimum pair count, for training on --corpus."))
    ] = None,
    strip_accents: Annotated[
        bool | None, Option(help=N_("Whether WordPiece removes accents, for training on --corpus."))
    ] = None,
    html: Html = None,
    overwrite: Overwrite = False,
) -> None:
    names = expanded([*(tokenizers or ()), *(more or ())])
    check_outputs([html], [*names, *expanded(corpus or []), "-"], overwrite)
    text = _text(text)
    if not names and not corpus:
        raise TokvizError("There is nothing to compare. Name some tokenizers, or give --corpus FILE.")
    rows = []
    if corpus:
        trained = tokviz.compare(
            text,
            read(corpus, column, encoding),
            merges=merges,
            vocab_size=vocab_size,
            min_frequency=min_frequency,
            strip_accents=strip_accents,
        )
        rows += trained.rows
    if names:
        rows += tokviz.compare(
            text, {name: name for name in names}, merges=merges, vocab_size=vocab_size
        ).rows
    comparison = tokviz.Comparison(text, rows)
    if html:
        comparison.to_html(html, overwrite=overwrite)
    sys.stdout.write(terminal.comparison_text(comparison, in_colour()))


@described(
    N_("Show what each stage of a tokenizer does to one text."),
    'tokviz explain "unbelievable" google-bert/bert-base-uncased',
    'tokviz explain "안녕" run.json --html why.html',
)
def explain(
    text: Text,
    tokenizer: Annotated[str | None, Argument(help=WHICH)] = None,
    flagged: Annotated[str | None, Option("--tokenizer", help=N_("Another way to name a tokenizer."))] = None,
    html: Html = None,
    overwrite: Overwrite = False,
) -> None:
    if not (name := tokenizer or flagged) or (tokenizer and flagged):
        raise TokvizError("Name one tokenizer after the text: a saved run, a file or folder, or a hub name.")
    check_outputs([html], [name, "-"], overwrite)
    explanation = tokviz.explain(_text(text), name)
    note(*explanation.notes)
    if html:
        explanation.to_html(html, overwrite=overwrite)
    sys.stdout.write(terminal.explanation_text(explanation, in_colour()))


@described(
    N_("Measure several tokenizers on a whole corpus."),
    "tokviz evaluate reviews.csv run.json GPT-2 SmolLM2 --context 128",
)
def evaluate(
    file: Annotated[str, Argument(help=N_("A file or a folder, or - for standard input."))],
    tokenizers: Annotated[list[str] | None, Argument(help=WHICH)] = None,
    more: MoreTokenizers = None,
    context: Annotated[int, Option(help=N_("The most tokens that a model takes at once."))] = 512,
    by_source: Annotated[
        bool, Option("--by-source", help=N_("Print only the figures for each file."))
    ] = False,
    output_format: Annotated[
        Literal["table", "csv", "json"],
        Option("--format", help=N_("The format in which the figures are printed.")),
    ] = "table",
    html: Html = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    unit: flags.TextUnit = None,
    input_format: flags.InputFormat = None,
    header: flags.Header = None,
    sheet: flags.Sheet = None,
    overwrite: Overwrite = False,
) -> None:
    names = expanded([*(tokenizers or ()), *(more or ())])
    check_outputs([html], [*names, *expanded([file])], overwrite)
    if not names:
        raise TokvizError(
            "Name one or more tokenizers after the corpus: saved runs, files or folders, or hub names."
        )
    sources = {name: tokenizer_from(name) for name in names}
    result = tokviz.evaluate(
        read([file], column, encoding, unit, input_format, header, sheet), sources, context=context
    )
    note(*result.notes)
    if html:
        result.to_html(html, overwrite=overwrite)
    writers = {"table": terminal.frame_table, "csv": terminal.frame_csv, "json": terminal.frame_json}
    frames = [result.by_source() if by_source else result.to_frame()]
    if (
        output_format == "table" and not by_source and len(result.sources) > 1
    ):  # a program reads only one table
        frames.append(result.by_source())
    sys.stdout.write("\n".join(map(writers[output_format], frames)))


def _text(text: str) -> str:
    return decode(STANDARD_INPUT, sys.stdin.buffer.read(), None)[0].rstrip("\r\n") if text == "-" else text
