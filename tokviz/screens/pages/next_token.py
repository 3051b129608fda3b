"""What tokens do to a language model: what it guesses, how it reads, and what it never learned."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from tokviz import limits
from tokviz.caching import once
from tokviz.encoding.short_list import on_the_hub
from tokviz.errors import TokvizError
from tokviz.models import kneser_ney
from tokviz.models.counting import CONTEXT, LONGEST_CONTEXT
from tokviz.models.model import LanguageModel
from tokviz.models.results import Guesses, Reading
from tokviz.models.weights import OFFERED, can_run_models, has_weights
from tokviz.screens.code import Script
from tokviz.screens.common import OURS, TEXT, Common, is_untouched
from tokviz.screens.defaults import is_korean
from tokviz.screens.notes import run_heading
from tokviz.screens.page import LEARNING_SECTION, Page, View
from tokviz.screens.sources import COUNTING, Sources
from tokviz.training.files.python_text import Name, call
from tokviz.views.blocks import SOURCE, Blocks, Control, Heading, Note, Offering, prose_html, remark_html
from tokviz.views.reports.language_model import guesses_html, readings_html, untrained_html
from tokviz.wording import N_, _

PROMPTS = {False: "I drank a cup of", True: "친구와 함께"}  # by whether the model's corpus is Korean
NEEDS_THE_APP = N_("These results were worked out beforehand. Other prompts and texts need the tokviz app.")


@dataclass(frozen=True)
class Parameters:
    next_view: Literal["guess", "read", "untrained"] = "guess"
    model: str | None = None
    history: Annotated[int, range(LONGEST_CONTEXT + 1)] = CONTEXT  # the counting model's context
    prompt: str | None = None
    other_prompt: str | None = None
    heal: bool = False

    @property
    def chosen(self) -> str:
        return (self.model or first_model()) if can_run_models() else COUNTING


@once
def first_model() -> str:
    """No page starts a large download by itself. It is decided once, so that a card's text and its page agree."""
    return OFFERED[0] if has_weights(OFFERED[0]) else COUNTING


def model_of(own: Parameters, sources: Sources) -> LanguageModel:
    return (
        sources.counting_model(own.history)
        if own.chosen == COUNTING
        else sources.pretrained_model(own.chosen)
    )


def prompts_of(own: Parameters, sources: Sources) -> tuple[str, str]:
    """Until the second is changed, it is the first with a space at its end."""
    usual = PROMPTS[own.chosen == COUNTING and is_korean(sources.corpus)]
    first = usual if own.prompt is None else own.prompt
    return first, f"{first} " if own.other_prompt is None else own.other_prompt


def guesses_of(own: Parameters, sources: Sources) -> list[Guesses]:
    model = model_of(own, sources)
    return [
        sources.remembered(f"guesses {at}", LanguageModel.next, model, _checked(prompt), 10, own.heal)
        for at, prompt in enumerate(prompts_of(own, sources))
    ]


def readings_of(own: Parameters, sources: Sources) -> dict[str, Reading]:
    model = model_of(own, sources)
    return sources.remembered("readings", _both_readings, model, _checked(sources.setup.sentence))


def _both_readings(model: LanguageModel, text: str) -> dict[str, Reading]:
    return {
        N_("In its usual tokens"): model.read(text),
        N_("In its smallest tokens"): model.read(text, smaller=True),
    }


def _checked(text: str) -> str:
    if len(text) > limits.APP_MODEL_CHARACTERS:
        raise TokvizError(
            "The text has {n:,} characters, and this page takes {most:,}. Use a part of it, or tokviz.language_model.",
            n=len(text),
            most=limits.APP_MODEL_CHARACTERS,
        )
    return text


def _top(own: Parameters, sources: Sources) -> Blocks:
    if own.chosen == COUNTING:
        heading = run_heading(sources.run(), sources)
        yield Heading([sources.label(COUNTING), *heading.details], heading.run)
        if (part := sources.counted_part()) is not sources.corpus:
            yield Note(part.notes[-1], SOURCE)
    else:
        yield Heading([own.chosen])


def _guess(own: Parameters, sources: Sources) -> Blocks:
    yield from _top(own, sources)
    sides = guesses_of(own, sources)
    both = dict(zip(("prompt", "other_prompt"), prompts_of(own, sources), strict=True))
    offers = [
        both | {name: each.prompt_with(id_) or "", "heal": "false"}  # a guess is a whole token
        for name, each in zip(both, sides, strict=True)
        for id_ in each.ids.tolist()
    ]
    yield Offering(guesses_html(sides, with_offers=True), offers)
    yield Control("hint", otherwise=lambda: remark_html(NEEDS_THE_APP))


def _read(own: Parameters, sources: Sources) -> Blocks:
    yield from _top(own, sources)
    yield readings_html(readings_of(own, sources))
    yield Control("hint", otherwise=lambda: remark_html(NEEDS_THE_APP))


def _untrained(own: Parameters, sources: Sources) -> Blocks:
    yield from _top(own, sources)
    model = model_of(own, sources)
    frame = sources.remembered("untrained", LanguageModel.untrained, model)
    yield prose_html(model.indicator)
    yield untrained_html(frame, model.encoder, sources.run() if own.chosen == COUNTING else None)
    yield remark_html(_("Choose a token to see its family tree."))


def _model_code(own: Parameters, script: Script) -> Name:
    if own.chosen != COUNTING:
        return script.named("model", call("tokviz.language_model", on_the_hub(own.chosen)))
    run = script.run()
    return script.named(
        "model",
        call("tokviz.language_model", run, script.within(limits.APP_COUNTED_CHARACTERS), context=own.history),
    )


def _guess_code(own: Parameters, script: Script) -> str:
    model, heal = _model_code(own, script), {"heal": True} if own.heal else {}
    first, second = (call(f"{model}.next", prompt, **heal) for prompt in prompts_of(own, script.sources))
    script.named("second", second)
    return first


def _read_code(own: Parameters, script: Script) -> str:
    model, text = _model_code(own, script), script.text(script.sources.setup.sentence)
    script.named("smaller", call(f"{model}.read", text, smaller=True))
    return call(f"{model}.read", text)


def _untrained_code(own: Parameters, script: Script) -> str:
    return call(f"{_model_code(own, script)}.untrained")


def _needs(own: Parameters) -> list[str]:
    return [TEXT, OURS] if own.chosen == COUNTING else []


def _in_force(values: Common) -> Mapping[str, Any]:
    """There is too little to count in the first sample, so until the user chooses anything the page has its own."""
    if not is_untouched(values):
        return {}
    return {"source": "sample", "sample": values.sample.removesuffix("-tiny"), "kind": "byte", "merges": 2000}


PAGE = Page(
    "next",
    LEARNING_SECTION,
    N_("Next token"),
    N_("What does a model guess after these tokens?"),
    views={
        "guess": View(_guess, _guess_code, _needs, N_("Guess")),
        "read": View(_read, _read_code, _needs, N_("Read"), N_("How surprising is each token?")),
        "untrained": View(
            _untrained,
            _untrained_code,
            _needs,
            N_("Untrained tokens"),
            N_("Which tokens has a model hardly seen?"),
        ),
    },
    parameters=Parameters,
    parts=("guesses", "reading", "untrained"),
    algorithm={N_("The counting model"): kneser_ney},
    in_force=_in_force,
)
