"""A Unigram run as the data of a saved run. docs/files.md describes the format."""

from dataclasses import fields
from typing import Any

import numpy as np

from tokviz.training.runs.notes import Note
from tokviz.training.unigram.run import Round, UnigramRun
from tokviz.training.unigram.settings import UnigramSettings, unigram_settings

ARGUMENTS = [field.name for field in fields(UnigramSettings)]


def as_record(run: UnigramRun) -> dict[str, Any]:
    lives = np.zeros(len(run.seed), int)
    for each in run.rounds:
        lives[each.numbers] += 1
    rounds = [
        {
            "loss": each.loss,
            "scores": each.scores.tolist(),
            "pieces": list(each.costs),
            "costs": list(each.costs.values()),
        }
        for each in run.rounds
    ]
    return {
        "model": "unigram",
        "settings": {name: getattr(run.settings, name) for name in ARGUMENTS},
        "seed": run.seed,
        "lives": lives.tolist(),
        "rounds": rounds,
        "fingerprint": run.fingerprint,
        "is_exact": run.is_exact,
        "common_words": list(run.common_words.items()),
    }


def from_record(record: dict[str, Any], notes: tuple[Note, ...]) -> UnigramRun:
    settings = unigram_settings(**record["settings"])
    seed, lives = tuple(record["seed"]), np.array(record["lives"])
    life_of, rounds = dict(zip(seed, record["lives"], strict=True)), []
    specials, last = sum(token not in life_of for token in settings.special_tokens), len(record["rounds"])
    if len(life_of) != len(seed) or not all(seed) or lives.min() < 1 or lives.max() != last:
        raise ValueError("the pieces do not fit the rounds")
    for at, each in enumerate(record["rounds"], 1):
        numbers, scores = np.flatnonzero(lives >= at).astype(np.int32), np.array(each["scores"], float)
        costs = dict(zip(each["pieces"], map(float, each["costs"]), strict=True))
        if (
            scores.shape != numbers.shape
            or not np.isfinite(scores).all()
            or any(life_of[p] < at for p in costs)
        ):
            raise ValueError("the scores do not fit the pieces")
        removed = [piece for piece in costs if life_of[piece] == at < last]
        count = int(np.count_nonzero(lives == at)) if at < last else 0
        rounds.append(
            Round(len(numbers) + specials, float(each["loss"]), costs, removed, count, numbers, scores)
        )
    return UnigramRun(
        settings,
        seed,
        tuple(rounds),
        bool(record["is_exact"]),
        dict(record["common_words"]),
        record.get("fingerprint", ""),
        notes,
    )
