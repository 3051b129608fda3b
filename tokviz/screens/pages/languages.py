"""How many tokens each language needs for the same meaning."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tokviz import limits
from tokviz.analysis.languages import Languages, Parallel, languages, mixtures, parallel_text, usual_base
from tokviz.corpus.reading.decoding import ENCODINGS
from tokviz.corpus.reading.read import read_table
from tokviz.corpus.samples import parallel_sample
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.errors import TokvizError
from tokviz.screens.code import Script
from tokviz.screens.common import TRAINED_HERE, Size, UploadId
from tokviz.screens.page import LEARNING_SECTION, Page, View
from tokviz.screens.sources import Sources
from tokviz.screens.upload import Upload
from tokviz.training.files.python_text import Name, call
from tokviz.views.blocks import (
    PROBLEM,
    Blocks,
    Charts,
    Control,
    Heading,
    Note,
    folded_html,
    prose_html,
    remark_html,
)
from tokviz.views.charts.language_costs import mixture_figure
from tokviz.views.reports.premiums import languages_html, name_of, premiums_html, sentence_html
from tokviz.wording import N_, _, counted, shortened

MOST_TOKENIZERS = 4
MOST_ROWS = 500  # in the menu of sentences
SAMPLE_SENTENCES = N_("Model-written, model-translated sentences")
ABOUT_PREMIUMS = N_(
    "A **premium** of 2× means that a language needs twice as many tokens as the base language, for the same "
    "meaning. A striped bar is short only because some text became unknown tokens, or was lost."
)


@dataclass(frozen=True)
class Parameters:
    languages_view: Literal["premiums", "sentence", "mix"] = "premiums"
    parallel: UploadId | None = None
    parallel_encoding: Annotated[str, ENCODINGS] | None = None
    counting: tuple[str, ...] = TRAINED_HERE
    base: str | None = None
    row: Size = 0
    counted_by: str | None = None
    mixed_with: str | None = None
    share: Annotated[int, range(0, 101, 10)] = 10

    @property
    def chosen_counter(self) -> str:
        return self.counted_by if self.counted_by and self.counted_by in self.counting else self.counting[0]


@dataclass(frozen=True)
class ChosenTable:
    heading: Heading
    sentences: Parallel
    base: str


def sentences_in(upload: Upload, encoding: str | None) -> tuple[Parallel, list[str]]:
    return parallel_text(read_table(upload.only_file(), limits.SMALL_TABLE_BYTES, encoding=encoding))


def chosen_table(own: Parameters, sources: Sources) -> ChosenTable:
    if own.parallel:
        upload = sources.upload(own.parallel)
        sentences, notes = sources.remembered("parallel", sentences_in, upload, own.parallel_encoding)
        name = upload.name
    else:
        name, sentences, notes = SAMPLE_SENTENCES, parallel_sample(), []
    heading = Heading([name, counted(max(map(len, sentences.values())), "row"), *notes])
    return ChosenTable(
        heading, sentences, own.base if own.base and own.base in sentences else usual_base(sentences)
    )


def _labels(own: Parameters, sources: Sources) -> dict[str, str]:
    if not own.counting:
        raise TokvizError("No tokenizer is chosen. Choose one in the sidebar.")
    return {name: sources.label(name) for name in own.counting}


def _premiums(own: Parameters, sources: Sources) -> Blocks:
    chosen = chosen_table(own, sources)
    yield chosen.heading
    labels, encoders = _labels(own, sources), {}
    for name in own.counting[:MOST_TOKENIZERS]:
        try:
            encoders[name] = encoder_of(sources.tokenizer(name))
        except TokvizError as error:
            yield Note(str(error), PROBLEM)
    if not encoders:
        return
    if own.counting[MOST_TOKENIZERS:]:
        yield remark_html(_("Only the first {most} tokenizers are shown.", most=MOST_TOKENIZERS))
    result = sources.remembered("languages", languages, chosen.sentences, encoders, chosen.base)
    yield prose_html(ABOUT_PREMIUMS)
    yield premiums_html(result, labels)
    yield folded_html(_("The numbers in a table"), languages_html(result, labels))


def _sentence(own: Parameters, sources: Sources) -> Blocks:
    chosen = chosen_table(own, sources)
    yield chosen.heading
    texts, labels = chosen.sentences[chosen.base][:MOST_ROWS], _labels(own, sources)
    # They are numbered, since a menu tells its rows apart by their text.
    yield Control(
        "row", ({row: f"{row + 1}. {shortened(text, 100)}" for row, text in enumerate(texts)}, labels)
    )
    yield _row_html(
        chosen.sentences,
        own.row if own.row < len(texts) else 0,
        encoder_of(sources.tokenizer(own.chosen_counter)),
    )


def _row_html(sentences: Parallel, row: int, encoder: Encoder) -> str:
    return sentence_html({name: texts[row] for name, texts in sentences.items()}, encoder)


def _other(own: Parameters, chosen: ChosenTable) -> str:
    others = [name for name in chosen.sentences if name != chosen.base]
    return own.mixed_with if own.mixed_with and own.mixed_with in others else others[0]


def _mix(own: Parameters, sources: Sources) -> Blocks:
    chosen = chosen_table(own, sources)
    yield chosen.heading
    others = {name: name_of(name) for name in chosen.sentences if name != chosen.base}
    yield Control("mix", (others,))

    def mixed(sentences: Parallel, base: str, other: str) -> Languages:
        held, corpora, settings = mixtures(sentences, base, other)
        runs = {
            str(share): sources.trained(f"mix {share}", [settings], each)[0]
            for share, each in corpora.items()
        }
        return languages(held, runs, base)

    result = sources.remembered("mix", mixed, chosen.sentences, chosen.base, _other(own, chosen))
    yield Charts({_("Training mix"): mixture_figure(result, own.share)})
    yield _row_html(result.sentences, 0, result.encoders[str(own.share)])
    yield remark_html(
        _(
            "Each point is a byte-level tokenizer trained on the same sentences, with that share of them in the second "
            "language. It is measured on {others:,} other sentences, which no training saw.",
            others=len(result.sentences[chosen.base]),
        )
    )


def _table_code(own: Parameters, script: Script) -> Name:
    if not own.parallel:
        return script.named("sentences", call("tokviz.parallel_sample"))
    return script.named("sentences", chosen_table(own, script.sources).sentences)


def _premiums_code(own: Parameters, script: Script) -> str:
    table, base = _table_code(own, script), chosen_table(own, script.sources).base
    return call("tokviz.languages", table, script.tokenizers(own.counting[:MOST_TOKENIZERS]), base=base)


def _sentence_code(own: Parameters, script: Script) -> str:
    chosen = chosen_table(own, script.sources)
    row = own.row if own.row < len(chosen.sentences[chosen.base][:MOST_ROWS]) else 0
    one = script.named("sentences", {name: [texts[row]] for name, texts in chosen.sentences.items()})
    return call("tokviz.languages", one, script.tokenizers([own.chosen_counter]), base=chosen.base)


def _mix_code(own: Parameters, script: Script) -> str:
    chosen = chosen_table(own, script.sources)
    return call("tokviz.training_mix", _table_code(own, script), chosen.base, _other(own, chosen))


def _sentence_needs(own: Parameters) -> list[str]:
    return [own.chosen_counter] if own.counting else []


PAGE = Page(
    "languages",
    LEARNING_SECTION,
    N_("Languages"),
    N_("How many tokens does each language need?"),
    views={
        "premiums": View(
            _premiums, _premiums_code, lambda own: own.counting[:MOST_TOKENIZERS], N_("All sentences")
        ),
        "sentence": View(_sentence, _sentence_code, _sentence_needs, N_("One sentence")),
        "mix": View(_mix, _mix_code, lambda _own: [], N_("Training mix")),
    },
    parameters=Parameters,
    parts=("charts", "tokens"),
    lapses=(
        (("parallel",), ("parallel_encoding",)),
        (("parallel", "parallel_encoding"), ("base", "row", "mixed_with")),
    ),
    private=("parallel",),
    lasting=("parallel_encoding",),
)
