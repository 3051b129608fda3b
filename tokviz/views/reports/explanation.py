"""An explanation as HTML: a row for each stage. `inside` draws what stands under them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from html import escape
from itertools import compress, groupby, islice
from operator import itemgetter
from typing import Any

from tokviz.encoding.explanation import Change, Explanation
from tokviz.limits import DRAWN_CHARACTERS
from tokviz.training.pipeline.pipeline import opened
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.assets import EXPLORER_STYLES, styles
from tokviz.views.markup import named, notes_html, quiet
from tokviz.views.reports.inside import WordPanels
from tokviz.views.tokens.faces import face_of, id_face, literal_face, visible
from tokviz.views.tokens.letters import bytes_under_letters, ids_under_letters
from tokviz.wording import N_, _, counted, joined, ngettext

# By the name of its row: each stage's title, the part of a tokenizer.json that sets it, and what it does.
STAGES = {
    "text": (N_("Text"), None, N_("what you typed")),
    "added": (N_("Added tokens"), None, N_("are found first, and kept whole")),
    "normalizer": (N_("Normalizer"), "normalizer", N_("changes characters")),
    "pre-tokenizer": (N_("Pre-tokenizer"), "pre_tokenizer", N_("splits the text into words")),
    "model": (N_("Model"), "model", N_("splits words into tokens; choose one")),
    "post-processor": (N_("Post-processor"), "post_processor", N_("adds special tokens")),
    "truncation": (N_("Truncation"), None, N_("shortens a long text")),
    "padding": (N_("Padding"), None, N_("lengthens a short text")),
    "ids": (N_("Ids"), None, N_("each token's number in the vocabulary")),
    "joined": (N_("Without a decoder"), None, N_("the tokens, joined by spaces")),
    "decoder": (N_("Decoder"), "decoder", N_("turns the tokens back into text")),
}


@dataclass(frozen=True)
class _Stage:
    name: str
    content: str
    count: str = ""
    is_idle: bool = False


def explanation_html(explanation: Explanation, spelled: bool = False, interactive: bool = False) -> str:
    """With `interactive`, the words' panels are hidden until `web/explorer/` shows one."""
    view = _View(explanation, spelled, interactive)
    stages = view.stages()
    rows = "".join(map(view.row, stages))
    if idle := [STAGES[stage.name][0] for stage in stages if stage.is_idle]:
        summary = _("Stages that did nothing here: {stages}", stages=joined(idle, ", "))
        rows += f'<details class="tv-quiet"><summary>{summary}</summary></details>'
    notes = explanation.notes
    if (total := len(explanation.text)) > DRAWN_CHARACTERS:
        notes.append(_("The first {n:,} of {total:,} characters are drawn.", n=DRAWN_CHARACTERS, total=total))
    style = "" if interactive else f"<style>{styles(*EXPLORER_STYLES)}</style>"
    attributes = named("stages", _("The stages"))
    return (
        f'<div class="tv tv-explanation">{style}<div class="tv-stages"{attributes}>{rows}</div>'
        f"{notes_html(notes)}{view.inside.html()}</div>"
    )


class _View:
    def __init__(self, explanation: Explanation, spelled: bool, interactive: bool) -> None:
        self.explanation, self.spelled, self.interactive = explanation, spelled, interactive
        self.text, self.model = explanation.text[:DRAWN_CHARACTERS], explanation.encoder.model
        self.words = [word for word in explanation.words if word.start < len(self.text)]
        pieces = [piece for piece in explanation.pieces if piece.start < len(self.text)]
        self.pieces = pieces[: 4 * DRAWN_CHARACTERS]
        self.inside = WordPanels(explanation, self.words, self.pieces, spelled, interactive)

    def row(self, stage: _Stage) -> str:
        title, key, purpose = STAGES[stage.name]
        types = [each["type"] for each in opened(self.explanation.encoder.spec[key])] if key else []
        which = escape(", ".join(types) or _("none")) if key else ""
        classes = "tv-row tv-idle" if stage.is_idle else "tv-row"
        return (
            f'<div class="{classes}"{named(stage.name)}>'
            f'<div class="tv-stage"><b>{title}</b> <code>{which}</code><small>{purpose}</small></div>'
            f'<div class="tv-letters">{stage.content}</div><span class="tv-count">{stage.count}</span></div>'
        )

    def stages(self) -> list[_Stage]:
        explanation, encoder = self.explanation, self.explanation.encoder
        added = "".join(literal_face(piece.token).html() for piece in self.pieces if piece.fate == "added")
        changes = [change for change in explanation.normalization if change.start < len(self.text)]
        changed = any(change.before != change.after for change in changes)
        normalized = _line("".join(map(_change, changes))) if changed else ""
        tokens = [piece.token for piece in self.pieces if piece.id is not None]
        typed = (
            f'<span data-at="{at}">{visible(character)}</span>' for at, character in enumerate(self.text)
        )
        words = "".join(self._word(word.text, word.start, word.end, word.added) for word in self.words)
        chips = bytes_under_letters(
            [piece.token for piece in self.pieces],
            list(map(self.inside.chip, self.pieces)),
            self.model.notation,
        )
        token_count = sum(piece.id is not None for piece in explanation.pieces)
        id_count = ngettext("{n:,} id", "{n:,} ids", len(explanation.ids))
        has_decoder = encoder.spec["decoder"] is not None

        def optional(name: str, content: str) -> _Stage:
            return _Stage(name, content or quiet(_("does nothing here")), is_idle=not content)

        return [
            _Stage("text", _line("".join(typed)), counted(len(explanation.text), "character")),
            optional("added", added),
            optional("normalizer", normalized),
            _Stage(
                "pre-tokenizer",
                words + self._rules(),
                counted(len(explanation.words), "word"),
                is_idle=[word.text for word in explanation.words] == [explanation.normalized],
            ),
            _Stage("model", chips, counted(token_count, "token")),
            optional("post-processor", self._inserted()),
            *self._stored_settings(),
            _Stage("ids", self._encoded(len(tokens)), id_count),
            *([_Stage("joined", _line(escape(" ".join(tokens))))] if has_decoder else []),
            _Stage("decoder", self._decoded(encoder.decode(tokens)), is_idle=not has_decoder),
        ]

    def _word(self, text: str, start: int, end: int, added: bool) -> str:
        face = (
            literal_face(text)
            if added
            else face_of(text, Notation(byte_level=self.model.notation.byte_level), 31)
        )
        return _with_caption(replace(face, hue=None).html("", self.spelled), f"{start}–{end}", start, end)

    def _rules(self) -> str:
        """The pattern's parts, each with the words that it made."""
        explanation = self.explanation
        if not (rules := replace(explanation, text=self.text).rules):
            return ""
        notation, rows = Notation(byte_level=self.model.notation.byte_level), ""
        for rule, words in rules.items():
            chips = (
                replace(face_of(word, notation), hue=None).html("", self.spelled)
                for word in dict.fromkeys(words)
            )
            written = escape(rule).replace(" ", "␣")
            rows += f'<li><code>{written}</code><span class="tv-heap">{"".join(chips)}</span></li>'
        summary = _("Which part of the pattern made each word")
        how = _(
            "The pattern is a regular expression. At each place in the text, its first part that matches takes a word."
        )
        return f'<details class="tv-rules"><summary>{summary}</summary>{quiet(how)}<ul>{rows}</ul></details>'

    def _stored_settings(self) -> Iterator[_Stage]:
        """Some files store how to cut and pad a text. The padding is counted, and not drawn token by token."""
        encoder, encoding = self.explanation.encoder, self.explanation.encoding
        if truncation := encoder.spec["truncation"]:
            limit = _("keeps at most {tokens}", tokens=counted(truncation["max_length"], "token"))
            yield _Stage("truncation", quiet(limit), is_idle=not encoding.overflowing)
        if padding := encoder.spec["padding"]:
            pads = encoding.attention_mask.count(0)
            chip = literal_face(padding["pad_token"]).html("tv-inserted")
            yield _Stage("padding", f"{chip}{_line(f' × {pads:,}')}", is_idle=not pads)

    def _unpadded(self, *columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
        return compress(zip(*columns, strict=True), self.explanation.encoding.attention_mask)

    def _inserted(self) -> str:
        """The post-processor's tokens, with dots for the model's. Empty if it adds none."""
        encoding, html = self.explanation.encoding, ""
        entries = list(self._unpadded(encoding.ids, encoding.special_tokens_mask))
        for is_inserted, group in groupby(entries, itemgetter(1)):
            faces = (id_face(token_id, self.explanation.encoder) for token_id, _mask in group)
            html += "".join(face.html("tv-inserted") for face in faces) if is_inserted else quiet("…")
        return html if any(map(itemgetter(1), entries)) else ""

    def _encoded(self, drawn: int) -> str:
        encoding, encoder = self.explanation.encoding, self.explanation.encoder
        entries = self._unpadded(encoding.ids, encoding.special_tokens_mask, self.explanation.offsets)
        most = drawn + 16 if self.text == self.explanation.text else drawn
        ids, cells = [], []
        for token_id, inserted, (start, end) in islice(entries, most):
            chip = id_face(token_id, encoder).html("tv-inserted" if inserted else "", self.spelled)
            ids.append(token_id)
            cells.append(_with_caption(chip, str(token_id), start, end))
        return ids_under_letters(ids, encoder, cells)

    def _decoded(self, decoded: str) -> str:
        text = self.explanation.text[: max([len(self.text), *(piece.end for piece in self.pieces)])]
        line = _line(visible(decoded[:DRAWN_CHARACTERS]))
        if self.explanation.round_trip:
            verdict = _("the same text")
            return f'{line}<span><span class="tv-good">✓</span> {verdict}</span>'
        old, new = text[: 3 * DRAWN_CHARACTERS], decoded[: 3 * DRAWN_CHARACTERS]
        if unicodedata.normalize("NFC", decoded) == unicodedata.normalize("NFC", text) and decoded != text:
            fault: str = _("it looks the same, but has other code points")
        elif old == new:
            fault = _("it differs later in the text")
        else:
            fault = " ".join([quiet(_("what changed:")), _line(_differences(old, new))])
        return f'{line}<span><span class="tv-bad">✗</span> {fault}</span>'


def _differences(old: str, new: str) -> str:
    html = ""
    for what, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        lost, come = visible(old[start:end]), visible(new[new_start:new_end])
        if what == "equal":
            html += come
            continue
        if lost:
            html += f"<del>{lost}</del>"
        if come:
            html += f"<ins>{come}</ins>"
    return html


def _change(change: Change) -> str:
    if change.before == change.after:
        return visible(change.after)
    if not change.after:
        return f"<del>{visible(change.before)}</del>"
    return f"<ruby><ins>{''.join(map(visible, change.after))}</ins><rt>{visible(change.before)}</rt></ruby>"


def _with_caption(chip: str, caption: str, start: int, end: int) -> str:
    return f'<span class="tv-cell" data-span="{start} {end}">{chip}<small>{caption}</small></span>'


def _line(html: str) -> str:
    return f'<span class="tv-line" dir="auto">{html}</span>'
