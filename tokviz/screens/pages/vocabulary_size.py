"""The Vocabulary page's view "How large?"."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from tokviz.analysis import held_out
from tokviz.caching import once_for_each
from tokviz.models.counting import CONTEXT
from tokviz.models.model import CHANGES_TEXT, HAS_UNKNOWNS
from tokviz.screens.code import Script
from tokviz.screens.defaults import SMALL_CHARACTERS, is_korean, is_small
from tokviz.screens.notes import sample_offer
from tokviz.screens.sources import Sources
from tokviz.training.files.python_text import call
from tokviz.training.requests import AnyRun
from tokviz.training.runs.run import Run
from tokviz.views.blocks import Blocks, Charts, Control, Heading, Note, prose_html, remark_html
from tokviz.views.charts.held_out import curve_title, held_out_figures
from tokviz.wording import N_, _, counted, joined

if TYPE_CHECKING:
    import pandas as pd

YOURS = N_("Yours")
ABOUT_HELD_OUT = N_(
    "**Solid lines are held-out text, which training never saw. Dotted lines are the training text.** "
    "Where a solid line becomes flat, more entries help only with the training text. "
    "The diamond is your own tokenizer, with all its settings."
)
ABOUT_BITS = N_(
    "**Bits** measure how surprised a language model is by the held-out text. Longer tokens are harder to guess, so "
    "bits per token rise with the vocabulary, even if the model is no worse. Only bits per byte can compare "
    "tokenizers. This model counts what follows the last {n} tokens, so it does not tell which tokenizer is best "
    "for a transformer.",
    n=CONTEXT,
)

_split = once_for_each(held_out.split)


def _own(sources: Sources) -> held_out.Wanted:
    """A saved run does not keep a score of its user's own, and a what-if is a choice in the whole corpus."""
    saved = sources.scene.saved_run
    if not saved:
        added = () if sources.scene.extended else sources.scene.added_tokens.split()
        return {str(YOURS): (sources.settings(), added)}
    run = sources.saved(saved)
    if isinstance(run, Run) and (callable(run.settings.score) or run.settings.first_merges):
        return {}
    sources.check_entries(len(run.vocab))
    return {str(YOURS): (run.settings, getattr(run, "added_tokens", ()))}


def size_blocks(sources: Sources, with_unigram: bool) -> Blocks:
    corpus, setup = sources.corpus, sources.setup
    yield Heading([corpus.name, _("the four kinds, and yours")])
    training, rest = _split(corpus)
    wanted = held_out.wanted_curves(
        held_out.MERGES, setup.get("min_frequency"), setup.strip_accents, with_unigram, _own(sources)
    )

    def first_charts(runs: list[AnyRun]) -> Blocks:
        return islice(_charts(held_out.curves(wanted, runs, training, rest)), 1)

    runs = sources.trained("held-out", held_out.trainings_for(wanted), training, first_charts)
    frame = held_out.curves(wanted, runs, training, rest)
    if is_small(corpus):
        offer = sample_offer("korean" if is_korean(corpus) else "english")
        too_small = _(
            "This corpus is too small to show how large a vocabulary should be. Give at least {n:,} characters.",
            n=SMALL_CHARACTERS,
        )
        yield Note(too_small, offers=[offer])
    yield prose_html(ABOUT_HELD_OUT)
    yield from _charts(frame)
    yield prose_html(ABOUT_BITS)
    for note in (HAS_UNKNOWNS, CHANGES_TEXT):
        if kinds := list(map(curve_title, frame[frame["note"] == note]["kind"].unique())):
            yield remark_html(joined([", ".join(kinds), note], ": "))
    yield Control("with_unigram")
    yield remark_html(
        _(
            "Without duplicates, {corpus} has {training} for training and {rest:,} held out, chosen at random with "
            "seed 0. Up to {measured:,} characters of each part are measured. Each kind is trained for {merges:,} "
            "merges, or until no pair is left. Words are counted between whitespace.",
            corpus=corpus.name,
            training=counted(len(training.texts), "text"),
            rest=len(rest.texts),
            measured=held_out.MEASURED_CHARACTERS,
            merges=held_out.MERGES,
        )
    )


def _charts(frame: pd.DataFrame) -> Blocks:
    figures = list(held_out_figures(frame).items())
    return [Charts(dict(figures[:2])), Charts(dict(figures[2:]), part="more-charts")]


def size_code(script: Script, with_unigram: bool) -> str:
    setup, arguments = script.sources.setup, dict[str, Any]()
    for name, (request, added) in _own(script.sources).items():
        saved = script.scene.saved_run
        run = call("tokviz.load", script.files(saved)) if saved else script.training(request)
        arguments["like"] = {
            name: script.named("mine", call(f"{run}.with_tokens", list(added)) if added else run)
        }
    arguments["min_frequency"] = setup.get("min_frequency")
    if setup.strip_accents is not None:
        arguments["strip_accents"] = setup.strip_accents
    if with_unigram:
        arguments["unigram"] = True
    return call(
        "tokviz.figures", script.named("curves", call("tokviz.held_out", script.corpus(), **arguments))
    )
