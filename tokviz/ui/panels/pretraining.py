"""The Pretrain page before any training: the choices, what stands in their way, and a batch."""

from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.bert.examples import Ids, missing_tokens
from tokviz.bert.masking import batches
from tokviz.bert.pretraining import has_extra, install_command
from tokviz.bert.recipe import Recipe, recipe_for
from tokviz.bert.showcase import (
    ARGUMENTS,
    CORPUS,
    ENOUGH_CHARACTERS,
    RECIPE,
    STEPS,
)
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.parts import part_of
from tokviz.errors import TokvizError
from tokviz.serving.pretraining_job import PretrainingJob
from tokviz.training.runs.run import Run
from tokviz.ui.controls import kept
from tokviz.ui.notices import note_row, problem
from tokviz.ui.sidebar.corpus import FIRST_SAMPLE
from tokviz.ui.state.choices import choose, open_example
from tokviz.ui.state.links import changed_values, is_linkable
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.sharing import OWN_COPY, is_shared
from tokviz.views.reports.bert import batch_html
from tokviz.wording import counted

# The label and the choices of each of the recipe's controls.
CONTROLS: dict[str, tuple[str, tuple[float, ...]]] = {
    "hidden_size": ("Hidden size", (32, 64, 96, 128, 256, 512, 768)),
    "layers": ("Layers", (1, 2, 3, 4, 6, 12)),
    "max_length": ("Row length", (16, 32, 64, 128)),
    "batch_size": ("Batch size", (8, 16, 32, 64)),
    "learning_rate": ("Learning rate", (1e-4, 5e-4, 1e-3, 2e-3, 3e-3, 6e-3, 1e-2)),
    "dropout": ("Dropout", (0.0, 0.1, 0.2)),
}
SHOWN_TEXTS = 200


def open_showcase() -> None:
    open_example(CORPUS, ARGUMENTS, {})
    st.session_state.update(_first_values())


def start_on_something_that_works() -> None:
    """No model can learn from the app's first sample. Someone who has changed nothing loses nothing by a switch."""
    state = st.session_state
    is_first_visit, state.saw_pretrain = "saw_pretrain" not in state, True
    if is_first_visit and is_linkable() and state.sample == FIRST_SAMPLE and not changed_values():
        state.before_controls = open_showcase
        st.rerun()


def usable_ids(run: Run) -> Ids | None:
    """Without the special tokens, say how to add them."""
    state = st.session_state
    if not (missing := missing_tokens(run)):
        return remembered("ids", Ids, run)
    need, tokens = (
        "A model needs a token that hides a word, and one that pads short rows",
        " and ".join(missing),
    )
    if "opened" in state:
        note_row(f"{need}. This saved run has no {tokens}. Close it, and train a tokenizer here that has.")
        return None
    where = "Its stages" if state.kind == "custom" else "More settings"
    with note_row(f"{need}. Add {tokens} to this tokenizer's special tokens, under {where}."):
        specials = [*state[f"{state.kind}.special_tokens"].split(), *missing]
        st.button("Add them" if missing[1:] else "Add it", on_click=choose, args=("special_tokens", specials))
    return None


def recipe_controls() -> tuple[Recipe, int]:
    for key, value in _first_values().items():
        st.session_state.setdefault(key, value)
    chosen = {
        name: st.selectbox(label, options, format_func="{:g}".format, **kept(f"bert.{name}"))
        for name, (label, options) in CONTROLS.items()
    }
    steps = st.number_input(
        "Steps", 10, limits.APP_PRETRAINING_STEPS, step=500, width=135, **kept("bert.steps")
    )
    return recipe_for(**RECIPE | chosen), steps


def show_obstacles(entries: int, corpus: Corpus, recipe: Recipe) -> bool:
    """What stands in the way of training, or of learning anything by it. Returns whether it can start."""
    has_sentences = not corpus.counts and len(corpus.texts) > 1
    if not has_sentences or corpus.characters < ENOUGH_CHARACTERS:
        size = counted(corpus.characters, "character")
        with note_row(
            f"With only {size}, a model tends to learn its texts by heart and little about others."
            if has_sentences
            else "A model needs many sentences, each on a line of its own, so that some can be held out."
        ):
            st.button("Open the example", on_click=open_showcase)
    if is_shared():
        note_row(f"A shared app trains no models. For that, {OWN_COPY}.", "tv-source")
        return False
    if not has_extra():
        note_row(
            "Training needs the extra “bert”: torch and transformers. Install it, then reload this page.",
            "tv-source",
        )
        st.code(install_command(), language=None, wrap_lines=True)
        return False
    try:
        recipe.check_size(entries, limits.APP_PARAMETERS)
    except TokvizError as error:
        problem(error)
        return False
    return has_sentences


def train_button(ids: Ids | None, corpus: Corpus, recipe: Recipe, steps: int, name: str) -> None:
    """With no `ids`, it cannot be pressed."""

    def start() -> None:
        if ids:
            PretrainingJob(ids, corpus, recipe, steps, name)

    if (job := PretrainingJob.latest) and not job.finished.is_set():
        st.button(
            "Stop",
            icon=":material/stop:",
            on_click=job.stopping.set,
            disabled=job.stopping.is_set(),
            width=100,
        )
    else:
        st.button(
            "Train", icon=":material/play_arrow:", type="primary", on_click=start, disabled=not ids, width=100
        )


def show_batch(ids: Ids, corpus: Corpus, recipe: Recipe) -> None:
    state = st.session_state
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("A batch, as the model gets it", anchor=False)
        if st.button("Another batch", icon=":material/casino:", type="tertiary"):
            state.batch_seed = state.get("batch_seed", 0) + 1
    seed = state.get("batch_seed", 0)
    texts = [text[:5000] for text in part_of(corpus, SHOWN_TEXTS, seed).texts]
    rows = ids.rows(texts, recipe.max_length)
    if warning := ids.warning_about(rows):
        note_row(warning)
    batch = next(batches(rows, ids, recipe.batch_size, recipe.mask_rate, seed))
    st.html(batch_html(batch, ids))


def _first_values() -> dict[str, Any]:
    return {f"bert.{name}": RECIPE[name] for name in CONTROLS} | {"bert.steps": STEPS}
