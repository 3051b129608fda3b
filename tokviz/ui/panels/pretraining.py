"""The Pretrain page before any training: the choices, what stands in their way, and a batch."""

from collections.abc import Iterable

import streamlit as st

from tokviz import limits
from tokviz.bert.examples import Ids, missing_tokens
from tokviz.bert.masking import batches
from tokviz.bert.pretraining import has_extra, install_command
from tokviz.bert.recipe import Recipe, recipe_for
from tokviz.bert.showcase import ENOUGH_CHARACTERS, RECIPE
from tokviz.classroom.scenes.changes import SHOWCASE, values_for
from tokviz.classroom.scenes.scene import RECIPE_CHOICES, Scene
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.parts import part_of
from tokviz.errors import TokvizError
from tokviz.serving.pretraining_job import PretrainingJob, PretrainingRequest
from tokviz.training.runs.run import Run
from tokviz.ui.controls import bound, menu
from tokviz.ui.notices import note_row, problem
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change, jump_to, scene
from tokviz.ui.state.sharing import OWN_COPY, is_shared
from tokviz.ui.state.visit import remembered
from tokviz.views.reports.bert import batch_html
from tokviz.wording import N_, _, counted, joined, ngettext

LABELS = {
    "hidden_size": N_("Hidden size"),
    "layers": N_("Layers"),
    "max_length": N_("Row length"),
    "batch_size": N_("Batch size"),
    "learning_rate": N_("Learning rate"),
    "dropout": N_("Dropout"),
}
IN_VIEW = ("hidden_size", "layers")
SHOWN_TEXTS = 200


def open_showcase() -> None:
    jump_to(Scene("pretrain").having(SHOWCASE))


def usable_ids(run: Run) -> Ids | None:
    """Without the special tokens, say how to add them."""
    if not (missing := missing_tokens(run)):
        return remembered("ids", Ids, run)
    need, tokens = (
        _("A model needs a mask token to hide tokens, and a padding token to fill short rows."),
        ", ".join(missing),
    )
    if scene().saved_run:
        remedy = _(
            "This saved run does not have {tokens}. Close it, and train a tokenizer here that has them.",
            tokens=tokens,
        )
        note_row(joined([need, remedy]))
        return None
    with note_row(joined([need, _("Add {tokens} to this tokenizer's special tokens.", tokens=tokens)])):
        values = values_for(
            setup().kind, special_tokens=[*scene().get(f"{setup().kind}.special_tokens").split(), *missing]
        )
        st.button(ngettext("Add it", "Add them", len(missing)), on_click=change, args=[values])
    return None


def recipe_controls() -> tuple[Recipe, int]:
    def menus(names: Iterable[str]) -> dict[str, float]:
        return {
            name: menu(
                str(LABELS[name]), f"bert.{name}", {each: f"{each:g}" for each in RECIPE_CHOICES[name]}
            )
            for name in names
        }

    chosen = menus(IN_VIEW)
    steps = st.number_input(
        _("Training steps"), 10, limits.APP_PRETRAINING_STEPS, step=500, **bound("bert.steps")
    )
    with st.popover(_("More model settings")):
        chosen |= menus(name for name in RECIPE_CHOICES if name not in IN_VIEW)
    return recipe_for(**RECIPE | chosen), steps


def show_obstacles(entries: int, corpus: Corpus, recipe: Recipe) -> bool:
    """What stands in the way of training, or of learning anything by it. Returns whether it can start."""
    has_sentences = not corpus.counts and len(corpus.texts) > 1
    if not has_sentences or corpus.characters < ENOUGH_CHARACTERS:
        size = counted(corpus.characters, "character")
        with note_row(
            _(
                "With only {size}, a model memorizes its training texts and learns little about other texts.",
                size=size,
            )
            if has_sentences
            else _(
                "A model needs many sentences, one on each line. Some of them are held out to test the model."
            )
        ):
            st.button(_("Open the example"), on_click=open_showcase)
    if is_shared():
        note_row(joined([_("You cannot train a model in a shared app."), OWN_COPY]), "tv-source")
        return False
    if not has_extra():
        note_row(
            _(
                "Training needs torch and transformers (the extra “bert”). "
                "Install them, then reload this page."
            ),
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


def train_button(request: PretrainingRequest, is_ready: bool) -> None:
    if not is_shared() and (job := PretrainingJob.latest) and not job.finished.is_set():
        st.button(
            _("Stop"),
            icon=":material/stop:",
            on_click=job.stopping.set,
            disabled=job.stopping.is_set(),
            width=100,
        )
    elif st.button(
        _("Train"), icon=":material/play_arrow:", type="primary", disabled=not is_ready, width=100
    ):
        PretrainingJob(request)
        st.rerun()


def show_batch(ids: Ids, corpus: Corpus, recipe: Recipe) -> None:
    seed = scene().batch_seed
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("A batch, as the model receives it"), anchor=False)
        st.button(
            _("Another batch"),
            icon=":material/casino:",
            type="tertiary",
            on_click=change,
            args=[{"batch_seed": seed + 1}],
        )
    rows = ids.rows([text[:5000] for text in part_of(corpus, SHOWN_TEXTS, seed).texts], recipe.max_length)
    if warning := ids.warning_about(rows):
        note_row(warning)
    st.html(batch_html(next(batches(rows, ids, recipe.batch_size, recipe.mask_rate, seed)), ids))
