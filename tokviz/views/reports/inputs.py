"""A batch as the model gets it."""

from collections.abc import Sequence
from html import escape

from tokenizers import Encoding

from tokviz.encoding.encoder import Encoder
from tokviz.views.markup import framed, named
from tokviz.views.tokens.faces import id_face
from tokviz.views.tokens.letters import byte_groups, bytes_under_letters
from tokviz.wording import _

DRAWN_TOKENS = 128


def inputs_html(encodings: list[Encoding], encoder: Encoder, spelled: bool = False) -> str:
    """One table for the whole batch, so that its rows line up as the tensor's do."""
    bodies = ""
    for encoding in encodings:
        rows: dict[str, Sequence[object]] = {
            _("tokens"): [
                id_face(token_id, encoder).html("", spelled) for token_id in encoding.ids[:DRAWN_TOKENS]
            ],
            "input_ids": encoding.ids,
            "token_type_ids": encoding.type_ids,
            "attention_mask": encoding.attention_mask,
        }
        kinds = [
            "tv-padding" if not seen else "tv-second" * bool(part)
            for seen, part in zip(encoding.attention_mask, encoding.type_ids, strict=True)
        ]
        lines = _letters(encoding.tokens[:DRAWN_TOKENS], encoder)
        for name, values in rows.items():
            cells = "".join(
                f'<td class="{kind}">{value}</td>'
                for kind, value in zip(kinds[:DRAWN_TOKENS], values, strict=False)
            )
            lines += f'<tr><th scope="row">{name}</th>{cells}</tr>'
        bodies += f"<tbody>{lines}</tbody>"
    lengths = sorted({len(encoding) for encoding in encodings})
    if len(lengths) == 1:
        notes = [_("Shape {rows} × {columns:,}.", rows=len(encodings), columns=lengths[0])]
    else:
        notes = [_("The rows differ in length, so they need padding to form a tensor.")]
    if any(encoding.overflowing for encoding in encodings):
        notes.append(_("Truncation removed some tokens."))
    if lengths[-1] > DRAWN_TOKENS:
        notes.append(_("The first {n} places are drawn.", n=DRAWN_TOKENS))
    shape, attributes = " ".join(notes), named("inputs", _("The batch"))
    return framed(
        f'<div class="tv-scroll" tabindex="0"{attributes}><table class="tv-batch">{bodies}</table></div>'
        f'<p class="tv-quiet">{shape}</p>',
        "explanation",
    )


def _letters(tokens: list[str], encoder: Encoder) -> str:
    groups = list(byte_groups(tokens, encoder.model.notation))
    cells = "".join(f'<td colspan="{size}">{escape(letters)}</td>' for letters, size in groups)
    return f'<tr class="tv-spelt"><td></td>{cells}</tr>' if any(letters for letters, _size in groups) else ""


def decoded_html(tokens: list[str], encoder: Encoder, spelled: bool = False) -> str:
    drawn = tokens[:DRAWN_TOKENS]
    faces = [id_face(encoder.library.token_to_id(token) or 0, encoder).html("", spelled) for token in drawn]
    chips = bytes_under_letters(drawn, faces, encoder.model.notation)
    return framed(
        f'<div class="tv-letters">{chips}</div><p class="tv-line" dir="auto">{escape(encoder.decode(tokens))}</p>',
        "explanation",
    )
