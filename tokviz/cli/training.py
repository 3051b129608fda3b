"""`tokviz train` and `tokviz extend`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

import tokviz
from tokviz.cli import corpus_flags as flags
from tokviz.cli.encoding import WHICH
from tokviz.cli.helping import described
from tokviz.cli.output import Overwrite, check_outputs, file_option, in_colour, note
from tokviz.encoding.sources import tokenizer_from
from tokviz.errors import TokvizError
from tokviz.training.files.export import FILES
from tokviz.training.files.export import export as export_run
from tokviz.training.merging.settings import ARGUMENTS, Settings
from tokviz.training.pipeline.kinds import KINDS, OPTIONS
from tokviz.views import terminal
from tokviz.wording import N_, _, joined

UNIGRAM_ARGUMENTS = (
    *("vocab_size", "min_frequency", "special_tokens"),
    *("max_piece_length", "shrinking_factor", "n_sub_iterations"),
)
Merges = Annotated[
    int | None, Option(help=N_("Stop after this many merges. Without --merges or --vocab-size, 1,000."))
]
VocabSize = Annotated[int | None, Option(help=N_("Stop when the vocabulary has this many entries."))]
MinFrequency = Annotated[int, Option(help=N_("A pair with a lower count than this is never merged."))]
Format = Annotated[
    Literal["table", "csv", "json"],
    Option("--format", help=N_("The format in which the merges are printed.")),
]
Out = Annotated[Path | None, file_option(N_("Save the run here."))]
Html = Annotated[Path | None, file_option(N_("Write the player here, as one offline file."))]
Export = Annotated[Path | None, Option(help=N_("Write the tokenizer into this folder."))]
Text = Annotated[str | None, Option()]
Switch = Annotated[
    bool | None,
    Option(help=N_("Only some kinds have this option. The default is that of Hugging Face tokenizers.")),
]


@described(
    N_("Train a tokenizer and print its merges."),
    "tokviz train novel.txt --kind byte --merges 200",
    "tokviz train news.json --column title --kind wordpiece --export my-tokenizer",
    'echo "low lower lowest" | tokviz train - --kind plain --format json',
)
def train(
    context: Context,
    files: flags.Files,
    kind: Annotated[
        str,
        Option(
            help=N_(
                "wordpiece, sentencepiece, byte, char, plain, unigram, or a tokenizer's file or hub name."
            )
        ),
    ] = "sentencepiece",
    merges: Merges = None,
    vocab_size: VocabSize = None,
    score: Annotated[str, Option(help=N_("The score of a pair: frequency, likelihood or gain."))] = str(
        Settings.score
    ),
    ties: Annotated[str, Option(help=N_("The tie rule: ids, first or greatest."))] = Settings.ties,
    min_frequency: MinFrequency = Settings.min_frequency,
    output_format: Format = "table",
    out: Out = None,
    html: Html = None,
    sentences: Annotated[
        list[str] | None,
        Option(
            "--sentences",
            "--sentence",
            help=N_("A sentence to show in the --html file. You can repeat the flag."),
        ),
    ] = None,
    export: Export = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    unit: flags.TextUnit = None,
    input_format: flags.InputFormat = None,
    header: flags.Header = None,
    sheet: flags.Sheet = None,
    special_tokens: Annotated[
        str | None, Option(help=N_("The special tokens, with spaces between them."))
    ] = None,
    first_merges: Annotated[
        list[str] | None, Option(help=N_("A pair to merge first, such as 'l o'. You can repeat the flag."))
    ] = None,
    split_special: Annotated[
        bool, Option(help=N_("Split the texts at special tokens before counting."))
    ] = False,
    pattern: Annotated[
        str | None, Option(help=N_("For byte: gpt2, gpt4, none, or a regular expression."))
    ] = None,
    split_digits: Switch = None,
    limit_alphabet: int | None = None,
    max_token_length: Annotated[
        int | None, Option(help=N_("A token has fewer symbols than this, as in Hugging Face tokenizers."))
    ] = None,
    initial_alphabet: Text = None,
    lowercase: Switch = None,
    strip_accents: Switch = None,
    handle_chinese_chars: Switch = None,
    add_prefix_space: Switch = None,
    split_on_whitespace_only: Switch = None,
    unicode_normalizer: Text = None,
    wordpieces_prefix: Text = None,
    suffix: Text = None,
    end_of_word: Text = None,
    max_piece_length: Annotated[
        int | None, Option(help=N_("For unigram: the longest piece, in characters."))
    ] = None,
    shrinking_factor: Annotated[
        float | None, Option(help=N_("For unigram: the share of the pieces that a round keeps."))
    ] = None,
    n_sub_iterations: Annotated[
        int | None, Option(help=N_("For unigram: the EM steps in each round."))
    ] = None,
    show_progress: bool | None = None,
    overwrite: Overwrite = False,
) -> None:
    exported = [export / name for name in FILES] if export else []
    check_outputs(
        [out, html, *exported],
        [*flags.expanded(files), None if kind in (*KINDS, "unigram") else kind],
        overwrite,
    )
    # The flags have the names of train's arguments, and only these two are written differently.
    arguments = {name: value for name, value in context.params.items() if name in (*ARGUMENTS, *OPTIONS)}
    arguments["special_tokens"] = None if special_tokens is None else special_tokens.split()
    arguments["first_merges"] = [
        (left, right) for left, _space, right in (pair.partition(" ") for pair in first_merges or ())
    ]
    run: tokviz.Run | tokviz.UnigramRun
    own = UNIGRAM_ARGUMENTS if kind == "unigram" else (*ARGUMENTS, *OPTIONS)
    given = [name for name in (*arguments, *UNIGRAM_ARGUMENTS) if _is_given(context, name)]
    if foreign := [f"--{name.replace('_', '-')}" for name in given if name not in own]:
        raise TokvizError(
            "The kind {kind!r} does not take {flags}. Leave it out.", kind=kind, flags=", ".join(foreign)
        )
    corpus = flags.read(files, column, encoding, unit, input_format, header, sheet)
    if kind == "unigram":
        chosen = {name: (context.params | arguments)[name] for name in given}
        run = tokviz.train_unigram(corpus, show_progress=show_progress, **chosen)
    else:
        run = tokviz.train(corpus, kind, show_progress=show_progress, **arguments)
    _hand_over(run, output_format, out, html, sentences, export, overwrite)


@described(
    N_("Go on training a pretrained BPE tokenizer on your corpus, and print the new merges."),
    "tokviz extend SmolLM2 korean.txt --merges 2000 --export extended",
)
def extend(
    base: Annotated[str, Argument(help=WHICH)],
    files: flags.Files,
    merges: Merges = None,
    vocab_size: VocabSize = None,
    min_frequency: MinFrequency = Settings.min_frequency,
    output_format: Format = "table",
    out: Out = None,
    html: Html = None,
    export: Export = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    unit: flags.TextUnit = None,
    input_format: flags.InputFormat = None,
    header: flags.Header = None,
    sheet: flags.Sheet = None,
    overwrite: Overwrite = False,
) -> None:
    check_outputs(
        [out, html, *([export / name for name in FILES] if export else [])],
        [*flags.expanded(files), base],
        overwrite,
    )
    source = tokenizer_from(base, as_model=True)
    corpus = flags.read(files, column, encoding, unit, input_format, header, sheet)
    run = tokviz.extend(source, corpus, merges=merges, vocab_size=vocab_size, min_frequency=min_frequency)
    _hand_over(run, output_format, out, html, None, export, overwrite)


def _hand_over(
    run: tokviz.Run | tokviz.UnigramRun,
    output_format: str,
    out: Path | None,
    html: Path | None,
    sentences: list[str] | None,
    export: Path | None,
    overwrite: bool,
) -> None:
    note(*(joined([each.text, each.remedy and _advice(*each.remedy)]) for each in run.surprises))
    if isinstance(run, tokviz.Run) and not any(each.is_stop_reason for each in run.surprises):
        note(run.stop_reason)
    # Files first, so that a reader who closes the pipe early loses none of them.
    if out:
        run.save(out, overwrite=overwrite)
        whole = _("Saved {out}. It contains every distinct word of the corpus.", out=out)
        note(
            _("Saved {out}. It contains many words of the corpus.", out=out)
            if isinstance(run, tokviz.UnigramRun)
            else whole
        )
    if html:
        run.to_html(html, sentences=sentences, overwrite=overwrite)
        note(_("Wrote {html}. It contains a sample of the corpus's words.", html=html))
    if export:
        note(*export_run(run, export, overwrite).notes, _("Exported to {folder}.", folder=export))
    if output_format == "table":
        sys.stdout.write(terminal.steps_table(run, in_colour()))
    elif output_format == "csv":
        as_csv = terminal.printable_csv if sys.stdout.isatty() else terminal.frame_csv
        sys.stdout.write(as_csv(run.to_frame()))
    else:
        sys.stdout.write(terminal.frame_json(run.to_frame()))


def _advice(argument: str, value: object) -> str:
    """A note's remedy, as a flag."""
    flag = ("--no-" if value is False else "--") + argument.replace("_", "-")
    if value is None:
        return _("Try without {flag}.", flag=flag)
    if not isinstance(value, bool):
        flag += " " + shlex.quote(" ".join(value) if isinstance(value, list) else str(value))
    return _("Try {flag}.", flag=flag)


def _is_given(context: Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"
