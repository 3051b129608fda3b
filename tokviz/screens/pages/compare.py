"""Several tokenizers, held to one size, on one sentence or on the whole corpus."""

from collections.abc import Callable
from functools import partial

from tokviz.analysis.evaluation import Evaluation, evaluate
from tokviz.corpus.corpus import Corpus
from tokviz.encoding.comparison import step_for
from tokviz.encoding.encoder import TokenizerLike, encoder_of
from tokviz.limits import APP_EVALUATED_CHARACTERS
from tokviz.screens.code import Script
from tokviz.screens.common import CORPUS, FROM_THE_CORPUS, OURS, SIZE, TEXT, UNIGRAM, UPLOADED
from tokviz.screens.notes import is_mostly_unknown, unknown_note
from tokviz.screens.page import LEARNING_SECTION, Page, View
from tokviz.screens.pages import compare_document
from tokviz.screens.pages.compare_rows import (
    ROWS,
    Parameters,
    Rows,
    Sized,
    at_size,
    chosen_rows,
    compared,
    label_of,
    rows_code,
    sizes_of,
)
from tokviz.screens.sources import Sources
from tokviz.training.files.python_text import Name, call
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.blocks import (
    SOURCE,
    Blocks,
    Control,
    Heading,
    Note,
    Offer,
    Typed,
    remark_html,
    subheading_html,
)
from tokviz.views.markup import framed
from tokviz.views.reports.comparison import comparison_html, ids_html
from tokviz.views.reports.evaluation import evaluation_html
from tokviz.views.reports.kinds import kinds_html
from tokviz.views.reports.waste import waste_html
from tokviz.wording import N_, _, joined


def _blocks(
    show: Callable[[Rows, Sized, Parameters, Sources], Blocks], own: Parameters, sources: Sources
) -> Blocks:
    """What the views of a sentence and of the corpus both have."""
    is_trained = not set(_needs(own)).isdisjoint(FROM_THE_CORPUS)
    yield Heading([sources.corpus.name] if is_trained else [])
    rows, notes = chosen_rows(own, sources)
    size: Sized = {}
    if sizes := sizes_of(rows, own, sources.setup):
        size = {own.equalised: sizes.chosen}
        yield Control("size", sizes)
    if rows:
        yield from show(
            {name: at_size(name, each, size, sources) for name, each in rows.items()}, size, own, sources
        )
    yield from notes
    runs = {name: run for name, run in rows.items() if isinstance(run, Run) and name in (*ROWS, OURS)}
    yield from _surprises(runs, size, sources)
    if not own.rows and isinstance(pruned := rows.get(UNIGRAM), UnigramRun):
        yield from _earlier_round(pruned, size, sources)
    if len(rows.keys() & ROWS) > 1:
        yield subheading_html(_("How the four kinds differ"))
        yield kinds_html(sources.setup.strip_accents)


def _sentence(rows: Rows, size: Sized, own: Parameters, sources: Sources) -> Blocks:
    sentence, scene = sources.setup.sentence, sources.scene
    comparison = compared(sentence, rows, size, sources)
    pieces = {name: row.pieces for name, row in zip(rows, comparison.rows, strict=True)}
    kept = tuple(row for row in own.rows if not is_mostly_unknown(sentence, pieces[row]))
    if kept != own.rows:
        offers = [Offer(_("Hide those tokenizers"), {"rows": kept})] if kept or own.also else []
        yield unknown_note(sentence, sources.corpus, offers)
    yield Control("ids_only")
    if not scene.ids_only:
        yield Control("spelled", tuple(row.notation for row in comparison.rows))

    def tokens(text: str) -> str:
        shown = comparison if text == sentence else compared(text, rows, size, sources)
        return ids_html(shown) if scene.ids_only else comparison_html(shown, scene.spelled)

    yield Typed(sentence, tokens, lambda: comparison)


def _whole_corpus(rows: Rows, size: Sized, own: Parameters, sources: Sources) -> Blocks:
    labels = {name: label_of(name, sources) for name in rows}
    labelled = {labels[name]: each for name, each in rows.items()}
    result = sources.remembered("evaluation", _evaluated, sources.corpus, labelled, size, own.context)
    if result.corpus is not sources.corpus:
        large = _(
            "The corpus is large, so a part of it is measured. The command tokviz evaluate measures all."
        )
        yield Note(joined([large, result.corpus.notes[-1]]), SOURCE)
    yield evaluation_html(result, with_waste=False)
    yield from _taking(rows, size, labels)
    yield from _extending(rows, sources)
    chosen = own.wasted_in if own.wasted_in in labels else next(iter(labels))
    yield subheading_html(_("Wasted entries of {name}", name=labels[chosen]))
    yield Control("wasted", (labels, partial(result.wasted, labels[chosen])))
    yield framed(waste_html(result[labels[chosen]], own.wasted_query), "evaluation", with_tables=True)


def _evaluated(corpus: Corpus, rows: Rows, size: Sized, context: int) -> Evaluation:
    return evaluate(corpus.within(APP_EVALUATED_CHARACTERS), rows, context=context, **size)


def _taking(rows: Rows, size: Sized, labels: dict[str, str]) -> Blocks:
    """Merges would otherwise train the chosen kind with its own score and size."""

    def step_at_size(run: Run) -> int:
        return step_for(run, size.get("merges"), size.get("vocab_size")) or 0

    offers = [
        Offer(labels[name], {"page": "merges"} | compare_document.as_ours(name, step_at_size(run)))
        for name, run in rows.items()
        if name in ROWS and isinstance(run, Run)
    ]
    if offers:
        yield Note(_("To download one of these tokenizers, or its code, open it on Merges."), SOURCE, offers)


def _extending(rows: Rows, sources: Sources) -> Blocks:
    """One click trains on from a pretrained row, and comes back with before and after."""
    offers = [
        Offer(
            _("Extend {name}", name=sources.label(name)),
            {"extended": name, "rows": (), "compared_size": None},
        )
        for name, each in rows.items()
        if _can_be_extended(name, each) and name != sources.scene.extended
    ]
    if offers and not sources.scene.saved_run:
        yield Note(_("A pretrained tokenizer can go on learning merges from this corpus."), SOURCE, offers)


def _can_be_extended(name: str, tokenizer: TokenizerLike) -> bool:
    if name in ROWS or (name.startswith("~") and not name.startswith(UPLOADED)):
        return False
    model = encoder_of(tokenizer).model
    return model.keeps_merges and (model.notation.byte_level or model.notation.byte_fallback)


def _surprises(runs: dict[str, Run], size: Sized, sources: Sources) -> Blocks:
    """What would surprise the user about the runs at this size. Each note names the runs that it is about."""
    names: dict[str, list[str]] = {}
    for id, run in runs.items():
        texts = [str(note.text) for note in run.surprises if not note.is_stop_reason]
        if len(run.steps) < size.get("merges", 0) or len(run.tokens) < size.get("vocab_size", 0):
            texts.append(run.stop_reason)
        if run.base_size > size.get("vocab_size", run.base_size):
            texts.append(_("The base vocabulary alone is larger than this size, and all of it is kept."))
        for text in texts:
            names.setdefault(text, []).append(label_of(id, sources))
    for text, about in names.items():
        yield remark_html(f"{', '.join(about)}: {text}")


def _earlier_round(run: UnigramRun, size: Sized, sources: Sources) -> Blocks:
    """Its own number of entries says only where the pruning ends."""
    shown = run.rounds[step_for(run, size.get("merges"), size.get("vocab_size")) or 0]
    if shown.size != len(run.vocab):
        earlier = _("To match the slider, it is shown at an earlier round, with {n:,} entries.", n=shown.size)
        yield remark_html(joined([sources.label(UNIGRAM), earlier], ": "))


def _tokenizers_code(own: Parameters, script: Script) -> tuple[Name, Sized]:
    rows, _notes = chosen_rows(own, script.sources)
    sizes = sizes_of(rows, own, script.sources.setup)
    size: Sized = {own.equalised: sizes.chosen} if sizes else {}
    return rows_code(rows, own, size, script), size


def _sentence_code(own: Parameters, script: Script) -> str:
    tokenizers, size = _tokenizers_code(own, script)
    return call("tokviz.compare", script.text(script.sources.setup.sentence), tokenizers, **size)


def _corpus_code(own: Parameters, script: Script) -> str:
    tokenizers, size = _tokenizers_code(own, script)
    part = script.within(APP_EVALUATED_CHARACTERS)
    return call("tokviz.evaluate", part, tokenizers, context=own.context, **size)


def _needs(own: Parameters) -> list[str]:
    return [TEXT, *own.also] if own.rows or own.compare_view == "corpus" else list(own.also)


PAGE = Page(
    "compare",
    LEARNING_SECTION,
    N_("Compare"),
    N_("How do tokenizers differ on one sentence?"),
    views={
        "sentence": View(partial(_blocks, _sentence), _sentence_code, _needs, N_("One sentence")),
        "document": compare_document.VIEW,
        "corpus": View(
            partial(_blocks, _whole_corpus),
            _corpus_code,
            _needs,
            N_("Whole corpus"),
            N_("Which tokenizer suits this corpus?"),
        ),
    },
    parameters=Parameters,
    parts=("tokens", "figures", "charts", "kinds", "document", "sources", "wasted"),
    private=("document",),
    lapses=(((*CORPUS, *SIZE, "equalised"), ("compared_size",)),),
)
