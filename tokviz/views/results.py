"""Which view shows which result. A result's display methods arrive here, through `tokviz.display`."""

from collections.abc import Callable, Iterable
from typing import Any

from tokviz.analysis.entries import Entries
from tokviz.analysis.evaluation import Evaluation
from tokviz.analysis.languages import Languages
from tokviz.analysis.race import Race
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.profile import profile_of
from tokviz.encoding.chat.conversation import Chat
from tokviz.encoding.comparison import Comparison
from tokviz.encoding.document import Document
from tokviz.encoding.explanation import Explanation
from tokviz.encoding.inputs import Inputs
from tokviz.homework.worksheets import Worksheet
from tokviz.lab.checking import Check
from tokviz.models.results import Guesses, Reading
from tokviz.training.requests import AnyRun
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.blocks import (
    Block,
    Blocks,
    Coloured,
    Explorer,
    Heading,
    Player,
    Typed,
    remark_html,
    subheading_html,
)
from tokviz.views.charts.race import vocabularies_html
from tokviz.views.document import document_html
from tokviz.views.labels import run_details, side_labels, what_if_label
from tokviz.views.offline import offline_file
from tokviz.views.reports.chat import chat_html
from tokviz.views.reports.checks import check_html
from tokviz.views.reports.comparison import comparison_html
from tokviz.views.reports.corpus import corpus_html
from tokviz.views.reports.entries import entries_html
from tokviz.views.reports.evaluation import evaluation_html
from tokviz.views.reports.explanation import explanation_html
from tokviz.views.reports.inputs import inputs_html
from tokviz.views.reports.language_model import guesses_html, readings_html
from tokviz.views.reports.premiums import languages_html, premiums_html, sentence_html
from tokviz.views.reports.worksheets import answer_page as answer_page
from tokviz.views.reports.worksheets import homework_html
from tokviz.views.reports.worksheets import worksheet_page as worksheet_page
from tokviz.wording import N_, _, counted, ngettext


def _steps(run: AnyRun, sentences: Iterable[str] | None) -> Blocks:
    details = run_details(run)
    if isinstance(run, Run) and run.steps.forced:
        details.append(what_if_label(run))
    yield Heading(details)
    yield Player([run], sentences)
    yield from map(remark_html, run.notes)


def _race(race: Race, sentences: Iterable[str] | None) -> Blocks:
    a, b = side_labels(race)
    summary = _("{kind}: {a} against {b}", kind=race.a.title, a=a, b=b)
    yield Heading(
        [summary, *dict.fromkeys(what_if_label(run) for run in (race.a, race.b) if run.steps.forced)]
    )
    yield Player([race.a, race.b], sentences, race)
    yield vocabularies_html(race)


def _premiums(result: Languages) -> Blocks:
    yield Heading([_("How many tokens each language needs for the same meaning")])
    yield from (premiums_html(result), languages_html(result))
    first = {code: texts[0] for code, texts in result.sentences.items()}
    for name, encoder in result.encoders.items():
        yield from (subheading_html(name), sentence_html(first, encoder))


STATIC: dict[type, Callable[..., str]] = {
    Explanation: explanation_html,
    Evaluation: evaluation_html,
    Chat: chat_html,
    Entries: entries_html,
    Comparison: comparison_html,
    Languages: languages_html,
    Document: document_html,
    Inputs: lambda batch: inputs_html(batch.encodings, batch.encoder),
    Corpus: lambda corpus: corpus_html(corpus, profile_of(corpus)),
    Guesses: lambda guesses: guesses_html([guesses]),
    Reading: lambda reading: readings_html({"": reading}),
    Worksheet: homework_html,
    Check: check_html,
}


def page(result: object, sentences: Iterable[str] | None = None) -> bytes:
    """An offline file. Only a player has `sentences`."""
    match result:
        case Run():
            return offline_file(N_("Merges"), _steps(result, sentences))
        case UnigramRun():
            return offline_file(N_("Unigram"), _steps(result, sentences))
        case Race():
            return offline_file(N_("Scores"), _race(result, sentences))
        case Languages():
            return offline_file(N_("Languages"), _premiums(result))
        case Explanation():
            stages = Explorer(explanation_html(result, interactive=True), opened={})
            return _file(N_("Pipeline"), _("From raw text to ids, and back"), stages)
        case Comparison():
            size = ngettext("{n:,} tokenizer", "{n:,} tokenizers", len(result))
            return _file(N_("Compare"), size, Typed(result.text, lambda _text: html(result), lambda: result))
        case Document():
            size = counted(len(result.text), "character")
            return _file(N_("Document"), size, Coloured(result, list(result)))
        case Evaluation():
            return _file(N_("Compare"), result.corpus.name, html(result))
        case Chat():
            return _file(N_("Chat"), _("A conversation as the model receives it"), html(result))
        case Entries():
            return _file(N_("Vocabulary"), counted(len(result.entries), "entry"), html(result))
        case Inputs():
            return _file(N_("Model inputs"), _("A batch, as the model receives it"), html(result))
        case Corpus():
            return _file(N_("Corpus"), result.name, html(result))
        case Guesses() | Reading():
            return offline_file(N_("Next token"), [html(result)])
    raise TypeError(type(result))


def _file(title: str, detail: str, view: Block) -> bytes:
    return offline_file(title, [Heading([detail]), view])


def html(result: object) -> str:
    return next(draw for kind, draw in STATIC.items() if isinstance(result, kind))(result)


def player(*arguments: Any) -> object:
    from tokviz.views.player import widget  # anywidget is slow to import

    return widget.Player(*arguments)


def document_widget(document: Document) -> object:
    from tokviz.views.document_widget import DocumentWidget  # anywidget is slow to import

    return DocumentWidget(document)
