"""A small BERT, trained with the tokenizer just made."""

import streamlit as st

from tokviz.ui import pretraining
from tokviz.ui.choices import chosen_corpus
from tokviz.ui.notices import heading
from tokviz.ui.pretraining_results import show_training
from tokviz.ui.run_notes import describe
from tokviz.ui.training import chosen_run
from tokviz.views.bert import parameters_html

pretraining.start_on_something_that_works()
run, corpus = chosen_run(), chosen_corpus()
with heading("Pretrain", name := describe(run)):
    st.button("Example", icon=":material/lightbulb:", type="tertiary", on_click=pretraining.open_showcase)
ids = pretraining.checked_ids(run, corpus)
with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall"):
    recipe, steps = pretraining.recipe_controls()
    pretraining.train_button(ids, corpus, recipe, steps, name)
st.html(parameters_html(recipe, ids.size))
pretraining.show_obstacles(ids, recipe)
show_training(name)
pretraining.show_batch(ids, corpus, recipe)
