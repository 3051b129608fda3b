"""A text cut into words by the library's own stages, with every character traced back to the text.

The library does not show its words. It does when its model is swapped for one that knows nothing:
Unigram then reports each word whole, and BPE reports where each of its characters came from.
"""

from dataclasses import dataclass, replace
from itertools import groupby

from tokenizers import Tokenizer, models

from tokviz import limits
from tokviz.corpus.corpus import SURROGATE
from tokviz.errors import TokvizError
from tokviz.training.pipeline.pipeline import Spec, added_token, blank_tokenizer

Span = tuple[int, int]
NOTHING = "\0unknown\0"  # the blank models' only token


@dataclass(frozen=True)
class Word:
    text: str  # as the model sees it: normalized, and with ▁ or in byte symbols
    spans: list[Span]  # where each of its characters came from; an added token has only one
    added: bool = False  # an added or special token, which the model never sees

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


@dataclass(frozen=True)
class Split:
    words: list[Word]
    deleted: list[int]  # where the normalizer deleted a character other than whitespace


class Splitter:
    def __init__(self, spec: Spec) -> None:
        self._wholes = _with_model(spec, models.Unigram([(NOTHING, 0.0)], 0, False))
        self._characters = _with_model(spec, models.BPE({NOTHING: 0}, [], unk_token=NOTHING))
        self._added = self._wholes.get_added_tokens_decoder()

    def split(self, text: str) -> Split:
        check_text(text)
        wholes, characters = self._wholes.encode(text), self._characters.encode(text)
        by_word = groupby(zip(characters.word_ids, characters.offsets, strict=True), lambda entry: entry[0])
        spans = {word: [span for _word, span in entries] for word, entries in by_word}

        covered = {at for start, end in characters.offsets for at in range(start, end)}
        missed = [at for at in range(len(text)) if at not in covered and not text[at].isspace()]
        deleted = [at for at in missed if self._deletes(text[at])]
        composed = set(missed).difference(deleted)  # NFC made these part of the character before them

        words = []
        for token, token_id, index in zip(wholes.tokens, wholes.ids, wholes.word_ids, strict=True):
            word = Word(token, [_extended(span, composed) for span in spans[index]])
            words.append(replace(word, text=self._added[token_id].content, added=True) if token_id else word)
        return Split(words, deleted)

    def words_of(self, texts: list[str]) -> list[list[tuple[str, bool]]]:
        """Quickly, and with no spans: each text's words, each with whether it is an added token."""
        return [
            [
                (self._added[token_id].content, True) if token_id else (token, False)
                for token, token_id in zip(wholes.tokens, wholes.ids, strict=True)
            ]
            for wholes in self._wholes.encode_batch(texts)
        ]

    def _deletes(self, character: str) -> bool:
        normalizer = self._wholes.normalizer
        return normalizer is not None and not normalizer.normalize_str(character)


def check_text(text: str) -> None:
    if not isinstance(text, str):
        raise TokvizError("The text is of type {type}. Pass one string.", type=type(text).__name__)
    if len(text) > limits.SENTENCE_CHARACTERS:
        raise TokvizError(
            "The text has {n:,} characters, and the limit is {most:,}. Use a part of it.",
            n=len(text),
            most=limits.SENTENCE_CHARACTERS,
        )
    if half := SURROGATE.search(text):
        raise TokvizError(
            "Character {n} of the text is half of a surrogate pair. Remove it.", n=half.start() + 1
        )


def _extended(span: Span, composed: set[int]) -> Span:
    start, end = span
    while end in composed:
        end += 1
    return start, end


def _with_model(spec: Spec, model: models.Model) -> Tokenizer:
    """The tokenizer's added tokens, normalizer and pre-tokenizer, in front of another model."""
    tokenizer = blank_tokenizer(model, normalizer=spec["normalizer"], pre_tokenizer=spec["pre_tokenizer"])
    tokenizer.add_tokens([added_token(added) for added in spec["added_tokens"]])
    return tokenizer
