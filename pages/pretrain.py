"""A small BERT, trained with the tokenizer just made."""

import streamlit as st

from tokviz.serving.pretraining_job import PretrainingRequest
from tokviz.ui.heading import heading
from tokviz.ui.panels import pretraining
from tokviz.ui.panels.pretraining_results import show_training
from tokviz.ui.parts.run_notes import describe
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.runs import chosen_run
from tokviz.views.reports.bert import parameters_html
from tokviz.wording import _

run, corpus = chosen_run(), setup().corpus
with heading(*describe(run)):
    st.button(_("Example"), icon=":material/lightbulb:", type="tertiary", on_click=pretraining.open_showcase)
with (controls := st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="recipe")):
    recipe, steps = pretraining.recipe_controls()
st.html(parameters_html(recipe, len(run.vocab)))
ids = pretraining.usable_ids(run)
is_ready = pretraining.show_obstacles(len(run.vocab), corpus, recipe)
request = PretrainingRequest(run, corpus, recipe, steps)
with controls:
    pretraining.train_button(request, is_ready and ids is not None)
show_training(request)
if ids:
    pretraining.show_batch(ids, corpus, recipe)
