"""One training in a process of its own, from texts in memory. It prints its seconds, bytes and entries."""

import io
import json
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import tokenizers

from tokviz import train as train_here  # imported now, and so not timed

ENTRIES = 24_000
CLASSES = {
    "wordpiece": tokenizers.BertWordPieceTokenizer,
    "sentencepiece": tokenizers.SentencePieceBPETokenizer,
    "byte": tokenizers.ByteLevelBPETokenizer,
    "char": tokenizers.CharBPETokenizer,
}
GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"

Trainer = Callable[[list[str]], int]  # it returns the size of its vocabulary


def ours(kind: str, score: str) -> Trainer:
    return lambda texts: len(
        train_here(texts, kind, score=score, vocab_size=ENTRIES, show_progress=False).tokens
    )


def library(kind: str) -> Trainer:
    def train(texts: list[str]) -> int:
        tokenizer, unlimited = CLASSES[kind](), {} if kind == "byte" else {"limit_alphabet": sys.maxunicode}
        tokenizer.train_from_iterator(texts, vocab_size=ENTRIES, show_progress=False, **unlimited)
        return int(tokenizer.get_vocab_size())

    return train


def rustbpe(_: str) -> Trainer:
    from rustbpe import Tokenizer

    def train(texts: list[str]) -> int:
        (tokenizer := Tokenizer()).train_from_iterator(iter(texts), ENTRIES, pattern=GPT2)
        return int(tokenizer.vocab_size)

    return train


def sentencepiece(_: str) -> Trainer:
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    def train(texts: list[str]) -> int:
        SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=(model := io.BytesIO()),
            model_type="bpe",
            vocab_size=ENTRIES,
            character_coverage=1.0,
            max_sentence_length=10**6,
            minloglevel=2,
        )
        return int(SentencePieceProcessor(model_proto=model.getvalue()).vocab_size())

    return train


TRAINERS: dict[str, Callable[[str], Trainer]] = {
    "frequency": partial(ours, score="frequency"),
    "likelihood": partial(ours, score="likelihood"),
    "library": library,
    "rustbpe": rustbpe,
    "sentencepiece": sentencepiece,
}


def texts_of(path: Path) -> list[str]:
    """Line by line, so that reading leaves no peak of its own."""
    texts: list[str] = []
    for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
        with file.open(encoding="utf-8") as lines:
            texts += filter(None, (line.rstrip("\n") for line in lines))
    return texts


def memory(name: str) -> int:
    """`VmRSS` is what this process holds now, and `VmHWM` the most that it has held."""
    return 1024 * int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def main(trainer: str, kind: str, path: str, every: str, spaces: str) -> None:
    train, texts = TRAINERS[trainer](kind), texts_of(Path(path))
    held = texts  # freed texts would give the trainer memory that goes uncounted
    texts = [text if spaces == "kept" else text.replace(" ", "") for text in held[:: int(every)]]
    before, start = memory("VmRSS"), time.perf_counter()
    entries = train(texts)
    print(json.dumps([time.perf_counter() - start, memory("VmHWM") - before, entries]))


if __name__ == "__main__":
    main(*sys.argv[1:])
