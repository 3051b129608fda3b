"""What happens inside each word of an explanation: the model's steps, the characters, and a token's family."""

from collections.abc import Iterator
from html import escape

from tokviz.encoding.explanation import Explanation
from tokviz.encoding.models.model import Trace
from tokviz.encoding.pieces import Piece
from tokviz.encoding.splitting import Word
from tokviz.limits import DRAWN_CHARACTERS
from tokviz.views.markup import named, quiet
from tokviz.views.tokens.characters import characters_html
from tokviz.views.tokens.faces import piece_face, visible
from tokviz.views.tokens.family import family_html
from tokviz.views.tokens.traces import trace_html
from tokviz.wording import N_, _, joined

PANELS = {"inside": N_("Inside the word"), "characters": N_("Its characters"), "family": N_("Family tree")}
NOT_MERGED = {
    "added": N_("No merge made this: it is an added token."),
    "unknown": N_("No merge made this: it is unknown."),
    "dropped": N_("No merge made this: it is dropped."),
}


class WordPanels:
    def __init__(
        self,
        explanation: Explanation,
        words: list[Word],
        pieces: list[Piece],
        spelled: bool,
        interactive: bool,
    ) -> None:
        self.explanation, self.pieces = explanation, pieces
        self.spelled, self.interactive = spelled, interactive
        self.text, self.model = explanation.text[:DRAWN_CHARACTERS], explanation.encoder.model
        self.stretches = [each for word in words for each in self._stretches(word)]

    def html(self) -> str:
        panels, owners = [], [self._word_of(piece) for piece in self.pieces]
        for index, (word, steps) in enumerate(self.stretches):
            pieces = [piece for piece, owner in zip(self.pieces, owners, strict=True) if owner == index]
            trace = trace_html(steps, word, pieces, self.model, self.spelled)
            characters = characters_html(
                self.explanation.text, word, pieces, self.model.notation, self.spelled
            )
            sections = _section("inside", trace, "word", index) + _section(
                "characters", characters, "word", index
            )
            if not self.interactive:
                source = visible(self.text[word.start : word.end][:40])
                sections = (
                    f'<details><summary>{source}</summary><div class="tv-inside">{sections}</div></details>'
                )
            panels.append(sections)
        if not self.interactive:
            return "".join(panels)
        for token_id, piece in {piece.id: piece for piece in self.pieces}.items():
            panels.append(_section("family", self._family(piece), "token", token_id))
        return f'<div class="tv-inside">{"".join(panels)}</div>'

    def _word_of(self, piece: Piece) -> int:
        """A word can share its first character with the one before it: ▁ alone, then the rest."""
        inside = (
            at
            for at, (word, _trace) in enumerate(self.stretches)
            if word.start <= piece.start and piece.end <= word.end
        )
        return next(inside, -1)

    def chip(self, piece: Piece) -> str:
        chip = piece_face(piece, self.model.notation).html(f"tv-is-{piece.fate}", self.spelled)
        if not self.interactive:
            return chip
        data = f'data-span="{piece.start} {piece.end}" data-word="{self._word_of(piece)}" data-token="{piece.id}"'
        return f'<button type="button" class="tv-pick" {data}>{chip}</button>'

    def _stretches(self, word: Word) -> Iterator[tuple[Word, Trace | None]]:
        if word.added:
            yield word, None
            return
        for start, end in self.model.stretches(word.text):
            if word.spans[start][0] < len(self.text):
                yield (
                    Word(word.text[start:end], word.spans[start:end]),
                    self.model.trace_stretch(word.text, start, end),
                )

    def _family(self, piece: Piece) -> str:
        if piece.fate != "token":
            cause = _("Cause: {reason}.", reason=piece.reason) if piece.reason else ""
            return quiet(escape(joined([NOT_MERGED[piece.fate], cause])))
        if not self.model.keeps_merges:
            name = self.model.name
            return quiet(
                _(
                    "A {model} file keeps no merges, so it does not record how this token was made.",
                    model=name,
                )
            )
        return family_html(self.explanation.family(piece.token), self.model.notation, self.spelled)


def _section(name: str, body: str, key: str, value: object) -> str:
    return f'<section data-{key}="{value}"{named(name, PANELS[name])}><h2>{PANELS[name]}</h2>{body}</section>'
