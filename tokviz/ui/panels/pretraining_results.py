"""The Pretrain page once Train has been pressed: the curve, and then the guesses."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.bert.bert import Bert
from tokviz.errors import TokvizError
from tokviz.serving.pretraining_job import PretrainingJob
from tokviz.ui.charts import chart
from tokviz.ui.controls import kept
from tokviz.ui.notices import note_row, problem, remark
from tokviz.views.downloads import zipped
from tokviz.views.reports.bert import guesses_html, loss_figure
from tokviz.wording import counted


def show_training(name: str) -> None:
    """`name` describes what the controls now stand for."""
    if (job := PretrainingJob.latest) is None:
        return
    if job.name != name:
        note_row(f"The model below is an earlier one: {job.name}.", "tv-source")
    if not job.finished.is_set():
        _show_live(job)
    elif isinstance(job.error, TokvizError):
        problem(job.error)
    elif job.error:
        raise job.error
    elif job.bert:
        left, right = _panels(job.bert)
        with left:
            st.text(job.bert.verdict)
        with right:
            _show_guesses(job.bert, job.sentence)


def _panels(bert: Bert) -> tuple[DeltaGenerator, DeltaGenerator]:
    left, right = st.columns([3, 2], border=True, gap="xsmall")
    with left:
        chart(loss_figure(bert), "loss")
    return left, right


@st.fragment(run_every=1.5)
def _show_live(job: PretrainingJob) -> None:
    job.seen = time.monotonic()
    if job.finished.is_set():
        st.rerun()
    if (bert := job.bert) is None or not bert.steps:
        st.progress(0.0, f"{job.stage}…")
        return
    left, right = _panels(bert)
    rest = (job.seen - job.started) / bert.steps * (bert.planned_steps - bert.steps)
    wait = counted(round(rest / 60), "minute") if rest > 90 else counted(int(rest // 5 + 1) * 5, "second")
    left.progress(
        bert.steps / bert.planned_steps, f"Step {bert.steps:,} of {bert.planned_steps:,}, about {wait} to go"
    )
    right.markdown(
        "**Loss** is how surprised the model is by a hidden token: the mean of −ln p.\n\n"
        f"**Guessing by frequency** looks at nothing around the gap, and gets **{bert.baseline:.2f}**. "
        "The model learns that much almost at once, and then seems stuck.\n\n"
        f"**Held-out text** is never trained on, and got **{bert.held_out_loss:.2f}** at its last test. "
        "Only by using context can it get below the dashed line.\n\n"
        "Stop whenever you like: the model keeps what it has learned."
    )


def _show_guesses(bert: Bert, sentence: str) -> None:
    if st.session_state.get("first_masked") != sentence:  # another corpus, and perhaps another language
        st.session_state.first_masked = st.session_state.masked = sentence
    text = st.text_input("A sentence with \\[MASK\\]", live=True, **kept("masked"))
    try:
        st.html(guesses_html(bert, text))
    except TokvizError as error:
        remark(str(error))
    st.download_button(
        "The model, for transformers",
        lambda: zipped(bert.files()),
        "bert.zip",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )
