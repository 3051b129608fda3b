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

# Each stage, the part of a tokenizer.json that sets it, and what it does.
STAGES = {
    "Text": (None, "what you typed"),
    "Added tokens": (None, "are found whole, first"),
    "Normalizer": ("normalizer", "tidies the characters"),
    "Pre-tokenizer": ("pre_tokenizer", "cuts it into words"),
    "Model": (None, "cuts words into tokens; choose one"),
    "Post-processor": ("post_processor", "adds special tokens; ids below"),
    "No decoder": (None, "tokens joined by spaces"),
    "Decoder": ("decoder", "rebuilds the text"),
}


def explanation_html(explanation: Explanation, spelled: bool = False, interactive: bool = False) -> str:
    """With `interactive`, the words' panels are hidden until `web/explorer.js` shows one."""
    view = _View(explanation, spelled, interactive)
    stages = "".join(
        f"{view.label(name)}<div>{content}</div>" for name, content in zip(STAGES, view.stages(), strict=True)
    )
    notes = explanation.notes
    if len(explanation.text) > DRAWN_CHARACTERS:
        notes.append(f"The first {DRAWN_CHARACTERS} of {len(explanation.text):,} characters are drawn.")
    remarks = "".join(f'<p class="tv-quiet">{escape(note)}</p>' for note in notes)
    style = "" if interactive else f"<style>{styles('comparison.css', 'explanation.css')}</style>"
    return f'<div class="tv tv-explanation">{style}<div class="tv-stages">{stages}</div>{remarks}{view.panels()}</div>'


class _View:
    def __init__(self, explanation: Explanation, spelled: bool, interactive: bool) -> None:
        self.explanation, self.spelled, self.interactive = explanation, spelled, interactive
        self.text, self.model = explanation.text[:DRAWN_CHARACTERS], explanation.encoder.model
        self.words = [word for word in explanation.words if word.start < len(self.text)]
        self.pieces = [piece for piece in explanation.pieces if piece.start < len(self.text)][
            : 4 * DRAWN_CHARACTERS
        ]

    def label(self, name: str) -> str:
        key, purpose = STAGES[name]
        types = [stage["type"] for stage in opened(self.explanation.encoder.spec[key])] if key else []
        which = self.model.type if name == "Model" else (", ".join(types) or "none") if key else ""
        return (
            f'<div class="tv-stage"><b>{name}</b> <code>{escape(which)}</code><small>{purpose}</small></div>'
        )

    def stages(self) -> list[str]:
        explanation = self.explanation
        added = "".join(self._chip(piece) for piece in self.pieces if piece.fate == "added")
        changes = [change for change in explanation.normalization if change.start < len(self.text)]
        changed = any(change.before != change.after for change in changes)
        tokens = [piece.token for piece in self.pieces if piece.id is not None]
        return [
            _line(
                "".join(
                    f'<span data-at="{at}">{visible(character)}</span>'
                    for at, character in enumerate(self.text)
                )
            ),
            added or _quiet("none in this text"),
            _line("".join(map(_change, changes))) if changed else _quiet("changes nothing here"),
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
            sections = _section("Inside the word", trace, "word", index) + _section(
                "Its characters", characters, "word", index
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
            panels.append(_section("Family tree", self._family(piece), "token", token_id))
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
        if self.explanation.round_trip:
            return (
                _line(visible(decoded[:DRAWN_CHARACTERS]))
                + '<span><span class="tv-good">✓</span> the same text</span>'
            )
        if unicodedata.normalize("NFC", decoded) == unicodedata.normalize("NFC", text) and decoded != text:
            return (
                _line(visible(decoded[:DRAWN_CHARACTERS]))
                + '<span><span class="tv-bad">✗</span> it looks the same, in other code points</span>'
            )
        html, text, decoded = "", text[: 3 * DRAWN_CHARACTERS], decoded[: 3 * DRAWN_CHARACTERS]
        for what, start, end, new_start, new_end in SequenceMatcher(
            None, text, decoded, autojunk=False
        ).get_opcodes():
            lost, new = visible(text[start:end]), visible(decoded[new_start:new_end])
            html += (
                new
                if what == "equal"
                else f"<del>{lost}</del>" * bool(lost) + f"<ins>{new}</ins>" * bool(new)
            )
        legend = '<span class="tv-bad">✗</span> <span class="tv-quiet">what changed:</span>'
        return f"{_line(visible(decoded[:DRAWN_CHARACTERS]))}<span>{legend} {_line(html)}</span>"

    def _family(self, piece: Piece) -> str:
        if piece.fate != "token":
            return _quiet(
                f"No merge made this: it is {piece.fate}."
                + f" Cause: {escape(piece.reason)}." * bool(piece.reason)
            )
        if self.explanation.run is None and self.model.type != "BPE":
            return _quiet(
                f"A {self.model.type} file keeps no merges, so nobody can say how this token was made."
            )
        return family_html(self.explanation.family(piece.token), self.model.notation, self.spelled)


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
