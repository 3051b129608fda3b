"""The Languages page's view "Training mix"."""

import streamlit as st

from tokviz.analysis.languages import Languages, Parallel, languages, mixtures
from tokviz.ui.charts import chart
from tokviz.ui.controls import bound, menu
from tokviz.ui.notices import remark
from tokviz.ui.panels.languages import chosen_base, show_row
from tokviz.ui.state.visit import remembered
from tokviz.views.charts.languages import mixture_figure
from tokviz.views.reports.languages import name_of
from tokviz.wording import _


def show_mix(sentences: Parallel) -> None:
    base = chosen_base(sentences)
    with st.container(horizontal=True):
        others = {name: name_of(name) for name in sentences if name != base}
        other = menu(_("Mixed with the base language"), "mixed_with", others, width=220)
        share = st.slider(
            _("Its share of the training text"), 0, 100, step=10, format="%d%%", **bound("share")
        )
    result = remembered("mix", _mixed, sentences, base, other)
    chart(mixture_figure(result, share), "mix")
    show_row(result.sentences, 0, result.encoders[str(share)])
    remark(
        _(
            "Each point is a byte-level tokenizer trained on the same sentences, with that share of them in the second "
            "language. It is measured on {others:,} other sentences, which no training saw.",
            others=len(result.sentences[base]),
        )
    )


def _mixed(sentences: Parallel, base: str, other: str) -> Languages:
    held, runs = mixtures(sentences, base, other)
    return languages(held, {str(share): run for share, run in runs.items()}, base)
