"""One sentence through one tokenizer, stage by stage. Or a whole conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Annotated, Any, Literal

from tokviz.encoding.chat.conversation import Chat, chat_through
from tokviz.encoding.comparison import compare
from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.explanation import Explanation, explain
from tokviz.encoding.inputs import model_inputs, pad_token, tokens_of_ids
from tokviz.errors import TokvizError
from tokviz.screens.code import Script
from tokviz.screens.common import OURS, TRAINING, Size
from tokviz.screens.notes import is_mostly_unknown, run_heading, unknown_note, what_if
from tokviz.screens.page import LEARNING_SECTION, Page, View
from tokviz.screens.sources import Sources
from tokviz.training.files.python_text import call
from tokviz.views.blocks import PROBLEM, Blocks, Control, Explorer, Heading, Note, Offer, Typed, remark_html
from tokviz.views.markup import named
from tokviz.views.reports.chat import chat_html
from tokviz.views.reports.explanation import explanation_html
from tokviz.views.reports.inputs import decoded_html, inputs_html
from tokviz.wording import N_, _

MOST_SENTENCES = 16  # more, in a batch
ROLES = {"system": N_("System"), "user": N_("User"), "assistant": N_("Assistant")}
OPENED = ("picked", "undone", "draws", "samples")  # the browser sets these
Turn = tuple[Annotated[str, ROLES], str]


@dataclass(frozen=True)
class Parameters:
    explained: str = OURS
    pipeline_view: Literal["stages", "inputs", "chat"] = "stages"
    picked: Size | None = None  # the place of the token that is opened
    undone: Size = 0  # how many of the last steps inside its word are not shown yet
    samples: bool = False  # whether Unigram's other splits of that word are open
    draws: Size = 1  # and how many of them are shown
    shape: Literal["one", "pair", "batch"] = "pair"
    second: str | None = None
    more: str | None = None
    padding: Literal["none", "longest", "max_length"] = "longest"
    max_length: Annotated[int, range(1, 513)] = 16
    truncation: bool = False
    add_special_tokens: bool = True
    ids: str = ""
    chat_model: str = "SmolLM2"
    conversation: tuple[Turn, ...] | None = None
    generation_prompt: bool = True

    @property
    def opened(self) -> dict[str, int | None]:
        return {name: getattr(self, name) for name in OPENED}

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The conversation starts as one question, in the visitor's language."""
        return self.conversation or (("user", str(_("What is a token?"))),)

    @property
    def messages(self) -> list[dict[str, str]]:
        return [{"role": role, "content": content} for role, content in self.turns]

    def further(self, sentence: str) -> str:
        """The text of `second` or of `more`. It starts as the sentence's first two words."""
        text = self.second if self.shape == "pair" else self.more
        return " ".join(sentence.split()[:2]) if text is None else text

    def batch(self, sentence: str) -> list[str | tuple[str, str]]:
        if self.shape == "pair":
            return [(sentence, self.further(sentence))]
        more = self.further(sentence).split("\n") if self.shape == "batch" else []
        return [sentence, *list(filter(None, more))[:MOST_SENTENCES]]


def _heading(name: str, sources: Sources) -> Heading:
    return run_heading(sources.run(), sources) if name == OURS else Heading([sources.label(name)])


def _top(explanation: Explanation, own: Parameters, sources: Sources) -> Blocks:
    yield Control("spelled", (explanation.encoder.model.notation,))
    if explanation.run:
        yield from what_if(explanation.run, sources)
    if own.explained == OURS and is_mostly_unknown(explanation.text, explanation.pieces):
        yield unknown_note(explanation.text, sources.corpus)


def _stages(own: Parameters, sources: Sources) -> Blocks:
    yield _heading(own.explained, sources)
    sentence, source = sources.setup.sentence, sources.tokenizer(own.explained)
    explanation = explain(sentence, source)
    yield from _top(explanation, own, sources)

    def stages(text: str) -> Explorer:
        shown = explanation if text == sentence else explain(text, source)
        html = explanation_html(shown, sources.scene.spelled, interactive=True)
        opened = own.opened if text == sentence else {"samples": own.samples}
        return Explorer(html, opened, shown.run is not None)

    compared = partial(compare, sentence, {sources.label(own.explained): source})
    yield Typed(sentence, stages, compared, in_stages=True)


def _inputs(own: Parameters, sources: Sources) -> Blocks:
    yield _heading(own.explained, sources)
    explanation = explain(sources.setup.sentence, sources.tokenizer(own.explained))
    yield from _top(explanation, own, sources)
    encoder, batch, spelled = explanation.encoder, own.batch(explanation.text), sources.scene.spelled
    yield Control("inputs", (encoder,))
    if len(batch) > 1 and pad_token(encoder) is None:
        yield remark_html(_("This tokenizer has no padding token. To pad, add [PAD] to its special tokens."))
    try:
        rows = model_inputs(
            encoder,
            batch,
            special_tokens=own.add_special_tokens,
            padding="none" if pad_token(encoder) is None else own.padding,
            truncation=own.truncation,
            max_length=own.max_length,
        )
        yield inputs_html(rows, encoder, spelled)
    except TokvizError as error:
        yield Note(str(error), PROBLEM)
    yield Control("ids")
    if own.ids.strip():
        try:
            yield decoded_html(tokens_of_ids(encoder, own.ids), encoder, spelled)
        except TokvizError as error:
            yield Note(str(error), PROBLEM)


def chat_of(own: Parameters, sources: Sources) -> Chat:
    return chat_through(encoder_of(sources.tokenizer(own.chat_model)), own.messages, own.generation_prompt)


def _chat(own: Parameters, sources: Sources) -> Blocks:
    yield Control("conversation", otherwise=partial(_conversation_html, own.turns))
    yield _heading(own.chat_model, sources)
    try:
        chat = chat_of(own, sources)
    except TokvizError as error:
        ours = Offer(_("Use the tokenizer trained here"), {"chat_model": OURS})
        yield Note(str(error), PROBLEM, [] if own.chat_model == OURS else [ours])
        return
    if chat.closing_special and not chat.typed_specials:
        yield Control("special", (chat.closing_special,))
    yield Control("ids_only")
    if not sources.scene.ids_only:
        yield Control("spelled", (chat.encoder.model.notation,))
    yield chat_html(chat, sources.scene.spelled, sources.scene.ids_only)
    if "chat_template" not in chat.encoder.settings:
        yield remark_html(_("This tokenizer has no chat template, so the common format ChatML is shown."))


def _conversation_html(turns: Sequence[Turn]) -> str:
    lines = "".join(f"<p><b>{ROLES[role]}</b> {escape(content)}</p>" for role, content in turns)
    return f'<div class="tv-prose"{named("conversation")}>{lines}</div>'


def _stages_code(own: Parameters, script: Script) -> str:
    tokenizer = script.tokenizer(own.explained)
    return call("tokviz.explain", script.text(script.sources.setup.sentence), tokenizer)


def _inputs_code(own: Parameters, script: Script) -> str:
    sentence, arguments = script.sources.setup.sentence, dict[str, Any]()
    texts = own.batch(sentence)
    if own.shape == "pair":
        texts, arguments["pairs"] = [sentence], [own.further(sentence)]
    if own.padding == "none" or pad_token(encoder_of(script.sources.tokenizer(own.explained))) is None:
        arguments["padding"] = False
    elif own.padding == "max_length":
        arguments |= {"padding": "max_length", "max_length": own.max_length}
    if own.truncation:
        arguments |= {"truncation": True, "max_length": own.max_length}
    if not own.add_special_tokens:
        arguments["add_special_tokens"] = False
    return call("tokviz.inputs", texts, script.tokenizer(own.explained), **arguments)


def _chat_code(own: Parameters, script: Script) -> str:
    model, arguments = script.tokenizer(own.chat_model), dict[str, Any]()
    if not own.generation_prompt:
        arguments["add_generation_prompt"] = False
    if "chat_template" not in encoder_of(script.sources.tokenizer(own.chat_model)).settings:
        arguments["template"] = "chatml"
    return call("tokviz.chat", script.named("messages", own.messages), model, **arguments)


PAGE = Page(
    "pipeline",
    LEARNING_SECTION,
    N_("Pipeline"),
    N_("How does a sentence become ids?"),
    views={
        "stages": View(_stages, _stages_code, lambda own: [own.explained], N_("Stages")),
        "inputs": View(_inputs, _inputs_code, lambda own: [own.explained], N_("Model inputs")),
        "chat": View(
            _chat, _chat_code, lambda own: [own.chat_model], N_("Chat"), N_("How does a chat become ids?")
        ),
    },
    parameters=Parameters,
    parts=(
        *(
            "stages",
            "text",
            "added",
            "normalizer",
            "pre-tokenizer",
            "model",
            "post-processor",
            "ids",
            "decoder",
            "joined",
        ),
        *("inside", "characters", "family", "inputs", "conversation", "chat"),
    ),
    lapses=(((*TRAINING, "sentence", "explained"), ("picked", "undone", "draws")),),
)
