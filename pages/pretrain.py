"""A small BERT, trained with the tokenizer just made."""

import streamlit as st

from tokviz.ui.notices import heading
from tokviz.ui.panels import pretraining
from tokviz.ui.panels.pretraining_results import show_training
from tokviz.ui.panels.run_notes import describe
from tokviz.ui.state.choices import chosen_corpus
from tokviz.ui.state.runs import chosen_run
from tokviz.views.reports.bert import parameters_html

pretraining.start_on_something_that_works()
run, corpus = chosen_run(), chosen_corpus()
entries, description = len(run.vocab), describe(run)
with heading("Pretrain", description):
    st.button("Example", icon=":material/lightbulb:", type="tertiary", on_click=pretraining.open_showcase)
with (controls := st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall")):
    recipe, steps = pretraining.recipe_controls()
st.html(parameters_html(recipe, entries))
ids = pretraining.usable_ids(run)
is_ready = pretraining.show_obstacles(entries, corpus, recipe)
name = f"{description} · {recipe.size(entries):,} parameters"
with controls:
    pretraining.train_button(ids if is_ready else None, corpus, recipe, steps, name)
show_training(name)
if ids:
    pretraining.show_batch(ids, corpus, recipe)
