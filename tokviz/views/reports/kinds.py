"""The four kinds side by side, read off their presets."""

import json
from html import escape

from tokviz.training.pipeline.kinds import KINDS, LIBRARY_KINDS, Kind
from tokviz.training.pipeline.pipeline import Spec, notation_of, stages
from tokviz.views.markup import framed, table

SPLITS = {
    "BertPreTokenizer": "at whitespace and punctuation",
    "Metaspace": "before each space",
    "ByteLevel": "by GPT-2's pattern",
}


def kinds_html() -> str:
    headings = ("Kind", "Unit", "Method", "Normalizer", "Pre-tokenizer splits", "Marker")
    note = (
        '<p class="tv-quiet">A normalizer tidies the characters. A pre-tokenizer then splits the text into words, '
        "which no token may cross. A marker records where a word begins or ends.</p>"
        '<p class="tv-quiet">SentencePiece here means its BPE. The SentencePiece program can also train a Unigram '
        "model, which is its default and makes no merges. The library trains all four kinds by frequency.</p>"
    )
    return framed(table(headings, (_describe(KINDS[kind]) for kind in LIBRARY_KINDS)) + note)


def _describe(kind: Kind) -> list[str]:
    spec = json.loads(kind.build().to_str())
    method = "takes the longest match" if spec["model"]["type"] == "WordPiece" else "replays the merges"
    return [
        kind.title,
        "byte" if notation_of(spec).byte_level else "character",
        f"{spec['model']['type']}: {method}",
        _normalizer(spec["normalizer"]),
        SPLITS[spec["pre_tokenizer"]["type"]],
        _marker(spec),
    ]


def _normalizer(spec: Spec | None) -> str:
    if spec is None:
        return "none"
    if spec["type"] == "BertNormalizer":
        return "BERT: cleans" + (", lowercases, strips accents" if spec["lowercase"] else ", keeps case")
    return str(spec["type"])


def _marker(spec: Spec) -> str:
    notation = notation_of(spec)
    if notation.prefix:
        marker, meaning = notation.prefix, "continues a word"
    elif notation.suffix:
        marker, meaning = notation.suffix, "ends a word"
    elif notation.byte_level:
        marker, meaning = "Ġ", "is the space's byte"
    else:
        marker, meaning = (
            next(s["replacement"] for s in stages(spec) if "replacement" in s),
            "stands for a space",
        )
    return f'<span class="tv-token">{escape(marker)}</span> {meaning}'
