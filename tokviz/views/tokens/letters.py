"""Tokens that are only parts of characters, under those characters."""

import codecs
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

from tokviz.encoding.encoder import Encoder
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.tokens.faces import id_face

MOST_LETTERS = 20


def under(letters: str, chips: Sequence[str]) -> str:
    over = f"<small>{escape(letters[:MOST_LETTERS])}</small>" if letters else ""
    return f'<span class="tv-letter">{over}<span>{"".join(chips)}</span></span>'


def byte_groups(tokens: Sequence[str], notation: Notation) -> Iterator[tuple[str, int]]:
    """The characters that each few tokens spell together, and how many they are. A whole token has none."""
    decoder, letters, size = codecs.getincrementaldecoder("utf-8")("replace"), "", 0
    for token in tokens:
        letters, size = letters + decoder.decode(notation.as_bytes(token) or b""), size + 1
        if not decoder.getstate()[0]:
            yield (letters if size > 1 else ""), size
            letters, size = "", 0
    if size:
        yield "", size


def bytes_under_letters(tokens: Sequence[str], chips: Sequence[str], notation: Notation) -> str:
    """`chips` has the HTML of each token."""
    rest = iter(chips)
    groups = ((letters, list(islice(rest, size))) for letters, size in byte_groups(tokens, notation))
    return "".join(under(letters, group) if letters else "".join(group) for letters, group in groups)


def ids_under_letters(ids: Sequence[int], encoder: Encoder, chips: Sequence[str] | None = None) -> str:
    """Without `chips`, each id is drawn as its token."""
    tokens = [encoder.library.id_to_token(id_) or "" for id_ in ids]
    drawn = chips or [id_face(id_, encoder).html() for id_ in ids]
    return bytes_under_letters(tokens, drawn, encoder.model.notation)
