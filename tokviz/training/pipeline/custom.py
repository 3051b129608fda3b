"""A user's own tokenizer as a kind: its pipeline is kept, and what it has learned is forgotten."""

import json

from tokenizers import Tokenizer

from tokviz.errors import TokvizError
from tokviz.training.pipeline.byte_symbols import BYTE_OF_FALLBACK
from tokviz.training.pipeline.checks import checked
from tokviz.training.pipeline.kinds import KINDS, Kind
from tokviz.training.pipeline.pipeline import notation_of, template_tokens
from tokviz.wording import listed


def kind_of(tokenizer: Tokenizer) -> Kind:
    try:
        spec = json.loads(checked(tokenizer).to_str())
    except TokvizError:
        raise
    except Exception as error:  # the library has no exception of its own
        raise TokvizError(
            "A value of type {type} cannot be a kind here. "
            "Choose from {kinds}, or pass a tokenizers.Tokenizer that has no stage written in Python.",
            type=type(tokenizer).__name__,
            kinds=listed(KINDS),
        ) from error
    model = spec["model"]
    if model["type"] not in ("BPE", "WordPiece"):
        raise TokvizError(
            "A {model} model is not trained by merging. Use a tokenizer whose model is BPE or WordPiece, or "
            "use tokviz.train_unigram.",
            model=model["type"],
        )

    spec["added_tokens"] = [added for added in spec["added_tokens"] if added["special"]]
    specials = [
        *(added["content"] for added in spec["added_tokens"]),
        model["unk_token"],
        *template_tokens(spec),
    ]
    spec |= {"padding": None, "truncation": None}  # they belong to one model's batches
    model |= {"vocab": BYTE_OF_FALLBACK if model.get("byte_fallback") else {}}
    model |= {"merges": []} if model["type"] == "BPE" else {}
    return Kind(
        title="",
        build=lambda: Tokenizer.from_str(json.dumps(spec)),
        special_tokens=tuple(dict.fromkeys(filter(None, specials))),
        initial_alphabet=KINDS["byte"].initial_alphabet if notation_of(spec).byte_level else (),
    )
