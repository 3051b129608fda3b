"""A conversation as the model gets it: one text, in which some tokens are the template's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

from tokviz.caching import once_for_each
from tokviz.display import Drawn
from tokviz.encoding.chat.template import CHATML, CHATML_TOKENS, Messages, filled
from tokviz.encoding.encoder import Encoder, encoder_of, encoder_owning
from tokviz.encoding.pieces import Piece, pieces_of
from tokviz.encoding.sources import Source, tokenizer_from
from tokviz.encoding.splitting import Splitter
from tokviz.errors import TokvizError
from tokviz.wording import _, listed, shortened


@dataclass(frozen=True, eq=False, repr=False)
class Chat(Drawn):
    text: str  # as the template wrote it
    pieces: list[Piece]  # one for each token
    typed: list[bool]  # for each character of the text, whether it came from a message
    encoder: Encoder = field(repr=False)
    undefined: tuple[str, ...] = ()  # such as bos_token, if the template uses it and no file says which it is

    @property
    def tokens(self) -> list[str]:
        return [piece.token for piece in self.pieces]

    @property
    def ids(self) -> list[int]:
        return [piece.id for piece in self.pieces if piece.id is not None]

    @cached_property
    def from_template(self) -> list[bool]:
        """For each token, whether the template alone wrote it. Whitespace around other characters does not count."""
        places = (range(piece.start, piece.end) for piece in self.pieces)
        telling = ([at for at in each if not self.text[at].isspace()] or each for each in places)
        return [not any(self.typed[at] for at in each) for each in telling]

    @property
    def template_count(self) -> int:
        return sum(self.from_template)

    @property
    def message_count(self) -> int:
        return len(self.pieces) - self.template_count

    @property
    def typed_specials(self) -> list[Piece]:
        """The special tokens that were written inside a message."""
        return self._specials(from_template=False)

    @property
    def closing_special(self) -> str | None:
        """The first special token that the template puts after a message."""
        typed = [at for at, is_typed in enumerate(self.typed) if is_typed]
        after = (piece for piece in self._specials(from_template=True) if typed and piece.start > typed[0])
        return next((piece.token for piece in after), None)

    def _specials(self, from_template: bool) -> list[Piece]:
        owned = zip(self.pieces, self.from_template, strict=True)
        return [piece for piece, is_own in owned if is_own == from_template and piece.fate == "added"]

    def as_ordinary_text(self, special: str) -> list[Piece]:
        """The tokens that a special token's characters would get, if it were not special."""
        split = Splitter(self.encoder.spec | {"added_tokens": []}).split(special)
        return pieces_of(special, split, self.encoder.model, {})

    @property
    def notes(self) -> list[str]:
        notes = list(self.encoder.notes)
        if self.undefined:
            empty = _(
                "The template uses {names}, but no tokenizer_config.json defines it. It was left empty.",
                names=listed(self.undefined),
            )
            notes.append(empty)
        if specials := dict.fromkeys(piece.token for piece in self.typed_specials):
            notes.append(
                _(
                    "A message contains {tokens}. The tokenizer reads this as a special token, so the model cannot "
                    "tell it from the template's own. To prevent that, a program must encode messages as ordinary "
                    "text.",
                    tokens=listed(specials, 3),
                )
            )
        if not any(self.typed):
            notes.append(_("The template wrote no text of any message."))
        return [str(note) for note in notes]

    def __repr__(self) -> str:
        counts = f"{len(self.pieces):,} tokens, {self.template_count:,} from the template"
        return f"<Chat of {counts}: {shortened(self.text, 200)!r}>"


def chat(
    messages: Messages,
    model: Source,
    add_generation_prompt: bool = True,
    *,
    template: str | None = None,
) -> Chat:
    """Put a conversation through a model's chat template and its tokenizer.

    Args:
        messages: Such as [{"role": "user", "content": "Hello"}].
        model: A hub name or a path, as for `pretrained`. Or a tokenizer, or a run.
        add_generation_prompt: End with the opening of the assistant's answer.
        template: A Jinja template, in place of the model's own. "chatml" is that common format.
    """
    encoder = encoder_of(tokenizer_from(model, as_model=True))
    if template is None and "chat_template" not in encoder.settings:
        raise TokvizError(
            "No chat template came with this tokenizer. Give the hub name or the folder of a chat model, or "
            "pass template=."
        )
    return chat_through(encoder, messages, bool(add_generation_prompt), template)


def chat_through(
    encoder: Encoder, messages: Messages, add_generation_prompt: bool, template: str | None = None
) -> Chat:
    """A tokenizer that has no template is given ChatML's."""
    if template == "chatml" or (template is None and "chat_template" not in encoder.settings):
        encoder, template = _with_chatml(encoder), CHATML
    used = (
        name
        for name in ("bos_token", "eos_token")
        if name in str(template or encoder.settings["chat_template"])
    )
    undefined = tuple(name for name in used if name not in encoder.settings)
    answer = filled(encoder, template, messages, add_generation_prompt)
    pieces = [piece for piece in encoder.pieces(answer["text"]) if piece.id is not None]
    if answer["ids"]:
        pieces = list(_with_ids(pieces, answer["ids"], encoder))
    return Chat(answer["text"], pieces, answer["typed"], encoder, undefined)


def _with_ids(pieces: list[Piece], ids: list[int], encoder: Encoder) -> Iterator[Piece]:
    """Some models ask transformers to encode a message's special tokens as text. The new tokens take their place."""
    matcher = SequenceMatcher(None, [piece.id for piece in pieces], ids, autojunk=False)
    for tag, first, last, new_first, new_last in matcher.get_opcodes():
        if tag == "equal":
            yield from pieces[first:last]
            continue
        replaced = pieces[first:last] or [pieces[max(first - 1, 0)]]
        for id_ in ids[new_first:new_last]:
            yield Piece(str(encoder.library.id_to_token(id_)), id_, replaced[0].start, replaced[-1].end)


@once_for_each
def _with_chatml(encoder: Encoder) -> Encoder:
    tokenizer = encoder.variant()
    tokenizer.add_special_tokens(CHATML_TOKENS)
    return encoder_owning(tokenizer)
