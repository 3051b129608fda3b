"""What the app and the site both say around a view."""

from collections.abc import Iterable
from html import escape

from tokviz.classroom.scenes.scene import (
    AS_ADDED,
    CHARACTERS,
    OURS,
    ROWS,
    TRAINED_HERE,
    UNIGRAM,
    WORDS,
    Page,
    Scene,
)
from tokviz.encoding.comparison import line_up
from tokviz.encoding.loading.hub import NAMED
from tokviz.training.requests import AnyRun
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.labels import pruning_label, score_label
from tokviz.wording import N_, _, counted

# Each page's title, and the question that it answers.
TITLES: dict[Page, tuple[str, str]] = {
    "merges": (N_("Merges"), N_("How does a tokenizer learn its tokens?")),
    "scores": (N_("Scores"), N_("Which pair should be merged first?")),
    "unigram": (N_("Unigram"), N_("Which pieces does the corpus need least?")),
    "vocabulary": (N_("Vocabulary"), N_("What was learned, and how much is enough?")),
    "corpus": (N_("Corpus"), N_("What text does the tokenizer learn from?")),
    "pipeline": (N_("Pipeline"), N_("How does a sentence become ids?")),
    "compare": (N_("Compare"), N_("How do tokenizers differ on one sentence?")),
    "languages": (N_("Languages"), N_("How many tokens does each language need?")),
    "exercises": (N_("Exercises"), N_("Can you train a tokenizer by hand?")),
    "pretrain": (N_("Pretrain"), N_("What does a model learn from the tokens?")),
}
# The views that answer another question than their page does.
QUESTIONS = {
    ("compare", "corpus"): N_("Which tokenizer suits this corpus?"),
    ("exercises", "check"): N_("Where does your BPE go wrong?"),
    ("pipeline", "chat"): N_("How does a chat become ids?"),
}
LABELS: dict[str, str] = {
    **{name: name for name in NAMED},
    OURS: N_("The tokenizer trained here"),
    UNIGRAM: N_("Unigram, trained here"),
    AS_ADDED: N_("The same, as added tokens"),
    WORDS: N_("Whole words"),
    CHARACTERS: N_("Single characters"),
    TRAINED_HERE[0]: N_("Bytes, from English"),
    TRAINED_HERE[1]: N_("Bytes, from Korean"),
    TRAINED_HERE[2]: N_("WordPiece, from English"),
}
ROW_LABELS = dict(zip(ROWS, line_up(0, 1, None), strict=True))
SAMPLE_SENTENCES = N_("Model-written, model-translated sentences")

# Above charts, in Markdown.
ABOUT_SCORES = N_(
    "**Frequency** merges the most common pair, so the corpus gets shorter quickly. Hugging Face `tokenizers` "
    "uses it for both BPE and WordPiece. **Likelihood** is the score that textbooks give for WordPiece. "
    "It is highest for rare tokens, so the corpus gets shorter slowly. "
    "**Gain** merges the pair that raises the corpus's log-likelihood most."
)
ABOUT_HELD_OUT = N_(
    "**Solid lines are held-out text, which training never saw. Dotted lines are the training text.** "
    "Where a solid line becomes flat, more entries help only with the training text. "
    "Merges reduce the other tokens but not the unknown ones, so the share of unknown tokens grows."
)
ABOUT_PREMIUMS = N_(
    "A **premium** of 2× means that a language needs twice as many tokens as the base language, for the same "
    "meaning. A striped bar is short only because some text became unknown tokens."
)


def heading_html(scene: Scene, details: Iterable[str]) -> str:
    title, usual = map(str, TITLES[scene.page])
    question = str(QUESTIONS.get((scene.page, scene.view), usual))
    return (
        f'<div class="tv-heading"><h1>{escape(title)}</h1> <b>{escape(question)}</b>'
        f"<span>{escape(' · '.join(map(str, details)))}</span></div>"
    )


def run_details(run: AnyRun) -> list[str]:
    if isinstance(run, UnigramRun):
        return [pruning_label(run)]
    score = _("by {score}", score=score_label(run.settings.score_name))
    return [run.title, score, counted(len(run.steps), "merge")]


def notice_html(message: str, tone: str = "") -> str:
    return f'<p class="tv-notice {tone}">{escape(str(message))}</p>'


def remark_html(message: str) -> str:
    return f'<p class="tv-remark">{escape(str(message))}</p>'
