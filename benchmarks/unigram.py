"""Unigram beside sentencepiece, and against a tenth of the text. Run as a module, it does one training."""

import io
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

import tokviz
from benchmarks.one_training import ENTRIES, memory, texts_of
from benchmarks.report import against, table

Counter = Callable[[list[str]], int]  # of tokens


def ours(texts: list[str]) -> Counter:
    run = tokviz.train_unigram(texts, ENTRIES, show_progress=False)
    return lambda rest: sum(map(len, run.tokenizer().encode_batch_fast(rest)))


def theirs(texts: list[str]) -> Counter:
    options: dict[str, Any] = {
        "character_coverage": 1.0,
        "max_sentence_length": 10**6,
        "num_threads": 2,
        "minloglevel": 2,
    }
    options |= {
        "split_by_unicode_script": False,
        "split_by_number": False,
    }  # so that both may learn the same pieces
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts), model_writer=model, vocab_size=ENTRIES, **options
    )
    return lambda rest: sum(map(len, SentencePieceProcessor(model_proto=model.getvalue()).encode(rest)))


def measure(corpora: list[Path]) -> None:
    wholes = {}

    def beside_sentencepiece() -> Iterator[list[str]]:
        for path in corpora:
            wholes[path], other = _cost(path, "ours"), _cost(path, "theirs")
            cells = [path.name]
            for a, b, digits, most in zip(wholes[path], other, (1, 0, 0), (0.9, 1.5, 1.01), strict=True):
                cells += [f"{a:,.{digits}f} / {b:,.{digits}f}", against(f"{a / b:.3f}×", a <= most * b)]
            yield cells

    def beside_a_tenth() -> Iterator[list[str]]:
        for path in corpora:
            cells = [path.name]
            for spaces in ("kept", "removed"):
                whole = wholes[path] if spaces == "kept" else _cost(path, "ours", 1, spaces)
                tenth = _cost(path, "ours", 10, spaces)
                cells += [
                    against(f"{a / b:.1f}×", a <= 12 * b) for a, b in zip(whole[:2], tenth, strict=False)
                ]
            yield [*cells, f"{whole[0]:.0f} s, {whole[1]:,.0f} MB"]

    headings = ["Corpus", "Seconds", "Ratio", "Megabytes", "Ratio", "Held-out tokens", "Ratio"]
    table(f"Unigram, {ENTRIES:,} entries: tokviz / sentencepiece", headings, beside_sentencepiece())
    headings = ["Corpus", "Time", "Memory", "Time, no spaces", "Memory, no spaces", "All of it, no spaces"]
    table("Unigram on ten times the text", headings, beside_a_tenth())


def _cost(path: Path, trainer: str, every: int = 1, spaces: str = "kept") -> list[float]:
    command = [sys.executable, "-m", __name__, trainer, str(path), str(every), spaces]
    return list(json.loads(subprocess.check_output(command)))


def _main(trainer: str, path: str, every: str, spaces: str) -> None:
    held = texts_of(Path(path))  # freed texts would give the trainer memory that goes uncounted
    texts = list(dict.fromkeys(text if spaces == "kept" else text.replace(" ", "") for text in held))
    random.Random(0).shuffle(texts)
    rest, training = texts[: len(texts) // 10], texts[len(texts) // 10 :: int(every)]
    before, start = memory("VmRSS"), time.perf_counter()
    count = {"ours": ours, "theirs": theirs}[trainer](training)
    print(json.dumps([time.perf_counter() - start, (memory("VmHWM") - before) / 1e6, count(rest)]))


if __name__ == "__main__":
    _main(*sys.argv[1:])
