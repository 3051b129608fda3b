"""An explanation as HTML: a row for each stage, and under them what happens inside each word."""

import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher
from html import escape
from itertools import islice

from tokviz.encoding.explanation import Change, Explanation
from tokviz.encoding.pieces import Piece
from tokviz.limits import DRAWN_CHARACTERS
from tokviz.training.pipeline.pipeline import opened
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.assets import styles
from tokviz.views.tokens.characters import characters_html
from tokviz.views.tokens.faces import face_of, id_face, literal_face, piece_face, visible
from tokviz.views.tokens.family import family_html
from tokviz.views.tokens.traces import trace_html
from tokviz.wording import N_, _, joined

# Each stage's title, the part of a tokenizer.json that sets it, and what it does.
STAGES = (
    (N_("Text"), None, N_("what you typed")),
    (N_("Added tokens"), None, N_("are found whole, first")),
    (N_("Normalizer"), "normalizer", N_("tidies the characters")),
    (N_("Pre-tokenizer"), "pre_tokenizer", N_("cuts it into words")),
    (N_("Model"), "model", N_("cuts words into tokens; choose one")),
    (N_("Post-processor"), "post_processor", N_("adds special tokens; ids below")),
    (N_("No decoder"), None, N_("tokens joined by spaces")),
    (N_("Decoder"), "decoder", N_("rebuilds the text")),
)
NOT_MERGED = {
    "added": N_("No merge made this: it is added."),
    "unknown": N_("No merge made this: it is unknown."),
    "dropped": N_("No merge made this: it is dropped."),
}


def explanation_html(explanation: Explanation, spelled: bool = False, interactive: bool = False) -> str:
    """With `interactive`, the words' panels are hidden until `web/explorer.js` shows one."""
    view = _View(explanation, spelled, interactive)
    stages = "".join(
        f"{view.label(*stage)}<div>{content}</div>"
        for stage, content in zip(STAGES, view.stages(), strict=True)
    )
    notes = explanation.notes
    if (total := len(explanation.text)) > DRAWN_CHARACTERS:
        notes.append(_("The first {n:,} of {total:,} characters are drawn.", n=DRAWN_CHARACTERS, total=total))
    remarks = "".join(f'<p class="tv-quiet">{escape(note)}</p>' for note in notes)
    style = "" if interactive else f"<style>{styles('comparison.css', 'explanation.css')}</style>"
    return f'<div class="tv tv-explanation">{style}<div class="tv-stages">{stages}</div>{remarks}{view.panels()}</div>'


class _View:
    def __init__(self, explanation: Explanation, spelled: bool, interactive: bool) -> None:
        self.explanation, self.spelled, self.interactive = explanation, spelled, interactive
        self.text, self.model = explanation.text[:DRAWN_CHARACTERS], explanation.encoder.model
        self.words = [word for word in explanation.words if word.start < len(self.text)]
        pieces = [piece for piece in explanation.pieces if piece.start < len(self.text)]
        self.pieces = pieces[: 4 * DRAWN_CHARACTERS]

    def label(self, title: str, key: str | None, purpose: str) -> str:
        types = [stage["type"] for stage in opened(self.explanation.encoder.spec[key])] if key else []
        which = escape(", ".join(types) or _("none")) if key else ""
        return f'<div class="tv-stage"><b>{title}</b> <code>{which}</code><small>{purpose}</small></div>'

    def stages(self) -> list[str]:
        explanation = self.explanation
        added = "".join(self._chip(piece) for piece in self.pieces if piece.fate == "added")
        changes = [change for change in explanation.normalization if change.start < len(self.text)]
        changed = any(change.before != change.after for change in changes)
        tokens = [piece.token for piece in self.pieces if piece.id is not None]
        typed = (
            f'<span data-at="{at}">{visible(character)}</span>' for at, character in enumerate(self.text)
        )
        return [
            _line("".join(typed)),
            added or _quiet(_("none in this text")),
            _line("".join(map(_change, changes))) if changed else _quiet(_("changes nothing here")),
            "".join(self._word(word.text, word.start, word.end, word.added) for word in self.words),
            "".join(map(self._chip, self.pieces)),
            self._encoded(len(tokens)),
            _line(escape(" ".join(tokens))),
            self._decoded(explanation.encoder.decode(tokens)),
        ]

    def panels(self) -> str:
        panels, owners = [], [self._word_of(piece) for piece in self.pieces]
        for index, word in enumerate(self.words):
            pieces = [piece for piece, owner in zip(self.pieces, owners, strict=True) if owner == index]
            trace = trace_html(self.explanation.trace(word), word, pieces, self.model, self.spelled)
            characters = characters_html(
                self.explanation.text, word, pieces, self.model.notation, self.spelled
            )
            sections = _section(_("Inside the word"), trace, "word", index) + _section(
                _("Its characters"), characters, "word", index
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
            panels.append(_section(_("Family tree"), self._family(piece), "token", token_id))
        return f'<div class="tv-inside">{"".join(panels)}</div>'

    def _word_of(self, piece: Piece) -> int:
        """A word can share its first character with the one before it: ▁ alone, then the rest."""
        inside = (
            at for at, word in enumerate(self.words) if word.start <= piece.start and piece.end <= word.end
        )
        return next(inside, -1)

    def _chip(self, piece: Piece) -> str:
        chip = piece_face(piece, self.model.notation).html(f"tv-is-{piece.fate}", self.spelled)
        if not self.interactive:
            return chip
        data = f'data-span="{piece.start} {piece.end}" data-word="{self._word_of(piece)}" data-token="{piece.id}"'
        return f'<button type="button" class="tv-pick" {data}>{chip}</button>'

    def _word(self, text: str, start: int, end: int, added: bool) -> str:
        face = (
            literal_face(text)
            if added
            else face_of(text, Notation(byte_level=self.model.notation.byte_level), 31)
        )
        return _with_caption(replace(face, hue=None).html("", self.spelled), f"{start}–{end}", start, end)

    def _encoded(self, drawn: int) -> str:
        encoding, cells = self.explanation.encoding, []
        entries = zip(encoding.ids, encoding.special_tokens_mask, encoding.offsets, strict=True)
        for token_id, inserted, (start, end) in islice(
            entries, drawn + 16 if self.text == self.explanation.text else drawn
        ):
            face = id_face(token_id, self.explanation.encoder)
            cells.append(
                _with_caption(face.html("tv-inserted" * inserted, self.spelled), str(token_id), start, end)
            )
        return "".join(cells)

    def _decoded(self, decoded: str) -> str:
        text = self.explanation.text[: max([len(self.text), *(piece.end for piece in self.pieces)])]
        line = _line(visible(decoded[:DRAWN_CHARACTERS]))
        if self.explanation.round_trip:
            verdict = _("the same text")
            return f'{line}<span><span class="tv-good">✓</span> {verdict}</span>'
        if unicodedata.normalize("NFC", decoded) == unicodedata.normalize("NFC", text) and decoded != text:
            verdict = _("it looks the same, in other code points")
            return f'{line}<span><span class="tv-bad">✗</span> {verdict}</span>'
        legend = _quiet(_("what changed:"))
        changes = _line(_differences(text[: 3 * DRAWN_CHARACTERS], decoded[: 3 * DRAWN_CHARACTERS]))
        return f'{line}<span><span class="tv-bad">✗</span> {legend} {changes}</span>'

    def _family(self, piece: Piece) -> str:
        if piece.fate != "token":
            cause = _("Cause: {reason}.", reason=piece.reason) if piece.reason else ""
            return _quiet(escape(joined([NOT_MERGED[piece.fate], cause])))
        if not self.model.keeps_merges:
            name = self.model.name
            return _quiet(
                _("A {model} file keeps no merges, so nobody can say how this token was made.", model=name)
            )
        return family_html(self.explanation.family(piece.token), self.model.notation, self.spelled)


def _differences(old: str, new: str) -> str:
    html = ""
    for what, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        lost, come = visible(old[start:end]), visible(new[new_start:new_end])
        html += (
            come if what == "equal" else f"<del>{lost}</del>" * bool(lost) + f"<ins>{come}</ins>" * bool(come)
        )
    return html


def _change(change: Change) -> str:
    if change.before == change.after:
        return visible(change.after)
    if not change.after:
        return f"<del>{visible(change.before)}</del>"
    return f"<ruby><ins>{''.join(map(visible, change.after))}</ins><rt>{visible(change.before)}</rt></ruby>"


def _section(title: str, body: str, key: str, value: object) -> str:
    return f'<section data-{key}="{value}"><h2>{title}</h2>{body}</section>'


def _with_caption(chip: str, caption: str, start: int, end: int) -> str:
    return f'<span class="tv-cell" data-span="{start} {end}">{chip}<small>{caption}</small></span>'


def _line(html: str) -> str:
    return f'<span class="tv-line" dir="auto">{html}</span>'


def _quiet(text: str) -> str:
    return f'<span class="tv-quiet">{text}</span>'
