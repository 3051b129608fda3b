"""The Compare page's view of the whole corpus."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.analysis.evaluation import Evaluation, evaluate
from tokviz.corpus.corpus import Corpus
from tokviz.encoding.encoder import TokenizerLike
from tokviz.errors import TokvizError
from tokviz.limits import APP_EVALUATED_CHARACTERS
from tokviz.ui.notices import remark
from tokviz.ui.parts.downloads import page_button
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.visit import remembered
from tokviz.views.offline import evaluation_page
from tokviz.views.reports.evaluation import evaluation_html
from tokviz.wording import _


def show_evaluation(sources: dict[str, TokenizerLike], size: dict[str, int], top: DeltaGenerator) -> None:
    """`top` is the place for the page's buttons."""
    corpus = setup().corpus
    every = corpus.characters // APP_EVALUATED_CHARACTERS + 1
    result = remembered("evaluation", _evaluated, corpus, every, sources, size, scene().context)
    with top:
        page_button(partial(evaluation_page, result), "corpus.html")
    if every > 1:
        remark(
            _(
                "The corpus is large, so one text in {n:,} is measured. `tokviz evaluate` measures all.",
                n=every,
            )
        )
    st.html(evaluation_html(result))


def _evaluated(
    corpus: Corpus, every: int, sources: dict[str, TokenizerLike], size: dict[str, int], context: int
) -> Evaluation:
    part = replace(corpus, texts=corpus.texts[::every], counts=corpus.counts and corpus.counts[::every])
    if part.characters > 2 * APP_EVALUATED_CHARACTERS:
        raise TokvizError(
            "These texts are too long to measure here. Make each line a text on the Corpus page, or use "
            "`tokviz evaluate`."
        )
    return evaluate(part, sources, context=context, **size)
