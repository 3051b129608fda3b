"""A pipeline: everything in a tokenizer but its vocabulary and merges. The library runs its stages."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tokenizers import Tokenizer, processors

from tokviz.training.vocabulary import Notation

Spec = dict[str, Any]  # the contents of a tokenizer.json, or a part of them


@dataclass(frozen=True)
class Pipeline:
    """An untrained tokenizer, kept as its JSON so that nothing can change it."""

    json: str

    @cached_property
    def spec(self) -> Spec:
        spec: Spec = json.loads(self.json)
        return spec

    @cached_property
    def notation(self) -> Notation:
        return notation_of(self.spec)

    @property
    def is_wordpiece(self) -> bool:
        return bool(self.spec["model"]["type"] == "WordPiece")

    def untrained(self) -> Tokenizer:
        return Tokenizer.from_str(self.json)

    def trained(
        self, vocab: dict[str, int], merges: Sequence[tuple[str, str]], special_tokens: Sequence[str]
    ) -> Tokenizer:
        """A new tokenizer each time: one that has encoded would answer from its cache."""
        model = self.spec["model"] | {"vocab": vocab}
        if not self.is_wordpiece:
            # The library gives a pair that is listed twice its last rank. Training merged it at its first.
            model["merges"] = list(dict.fromkeys(merges))
        tokenizer = Tokenizer.from_str(json.dumps(self.spec | {"model": model}))
        tokenizer.add_special_tokens(list(special_tokens))
        if self.is_wordpiece and {"[CLS]", "[SEP]"} <= set(special_tokens):
            sep, cls = ("[SEP]", vocab["[SEP]"]), ("[CLS]", vocab["[CLS]"])
            tokenizer.post_processor = processors.BertProcessing(sep, cls)
        return tokenizer


def notation_of(spec: Spec) -> Notation:
    return Notation(
        prefix=spec["model"].get("continuing_subword_prefix") or "",
        suffix=spec["model"].get("end_of_word_suffix") or "",
        byte_level=any(stage["type"] == "ByteLevel" for stage in stages(spec)),
    )


def stages(spec: Spec) -> Iterator[Spec]:
    """The normalizers and then the pre-tokenizers, with sequences opened."""
    for name in ("normalizer", "pre_tokenizer"):
        yield from _opened(spec[name])


def _opened(stage: Spec | None) -> Iterator[Spec]:
    if stage and stage["type"] == "Sequence":
        for part in stage.get("normalizers") or stage.get("pretokenizers") or []:
            yield from _opened(part)
    elif stage:
        yield stage
