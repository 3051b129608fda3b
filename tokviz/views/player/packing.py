"""The player's data, in two parts so that a new sentence keeps the step. `types.js` gives the shapes."""

import base64
import gzip
import hashlib
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from heapq import nlargest
from typing import Any

import numpy as np

from tokviz.caching import once_for_each, once_for_each_and_language
from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.splitting import check_text
from tokviz.encoding.timeline import timeline
from tokviz.errors import TokvizError
from tokviz.limits import DRAWN_CHARACTERS
from tokviz.training.merging.reference import pair_counts
from tokviz.training.merging.scores import Number, frequency, likelihood
from tokviz.training.merging.steps import COLUMNS, Steps
from tokviz.training.merging.ties import TIE_WORDS
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.labels import score_label, what_if_label
from tokviz.views.player.pruning import sentence_rounds
from tokviz.views.player.pruning_rounds import rounds_data
from tokviz.views.player.word_sample import word_sample
from tokviz.views.tokens.faces import literal_face, piece_face
from tokviz.views.tokens.of_a_run import token_faces

PREDICTED_WORDS, PREDICTED_SYMBOLS, PREDICTED_WORD_LENGTH = 40, 300, 20


def packed_run(run: Run | UnigramRun) -> dict[str, str]:
    """The run for the player: its data, which every visitor shares, and a few words in this one's language."""
    if isinstance(run, UnigramRun):
        return _packed_rounds(run)
    return _packed(run) | {
        "scoreName": str(score_label(run.settings.score_name)),
        "tieRule": str(TIE_WORDS[run.settings.ties][1]),
        "stopReason": str(run.stop_reason),
        "whatIf": str(what_if_label(run)),
    }


@once_for_each_and_language
def _packed_rounds(run: UnigramRun) -> dict[str, str]:
    packed = gzipped({"rounds": rounds_data(run), "isExact": run.is_exact})
    family = replace(run.settings, vocab_size=0), run.seed[:1000], run.rounds[0].loss
    return {"id": _digest(packed.encode()), "family": _digest(repr(family).encode()), "packed": packed}


def gzipped(record: object) -> str:
    text = json.dumps(record, default=np.ndarray.tolist, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()


@once_for_each
def _packed(run: Run) -> dict[str, str]:
    """The run as gzipped JSON in base64, and an id. Another size or a what-if stays in the same `family`."""
    steps, settings = run.steps, run.settings
    columns = dict(zip(COLUMNS, steps.rows.T, strict=True))
    score = settings.score_name if isinstance(settings.score, str) else "own"
    recorded = score not in ("frequency", "likelihood")  # the browser can work those two out
    record = {
        "score": score,
        "forced": sorted(steps.forced),
        "ties": settings.ties,
        "minFrequency": settings.min_frequency,
        "specials": len(settings.special_tokens),
        "isExtended": run.pipeline.is_pretrained,
        "faces": [vars(face) for face in token_faces(run)],
        "sizes": run.vocab_sizes,
        "totals": steps.totals,
        "made": steps.made,
        "tied": _tied(steps),
        "starts": steps.starts,
        "left": columns["left"],
        "right": columns["right"],
        "count": columns["count"],
        "leftCount": columns["left_count"] if score == "likelihood" else [],
        "rightCount": columns["right_count"] if score == "likelihood" else [],
        "scores": [_finite(pair.score) for step in steps for pair in step.candidates] if recorded else [],
        "logLikelihoods": run.growth()["log_likelihood"].round(3).tolist() if score == "gain" else [],
        "everyPair": _every_pair(run),
        "words": word_sample(run),
    }
    packed = gzipped(record)
    family = (
        replace(settings, merges=None, vocab_size=None, first_merges=()),
        run.tokens[: run.base_size],
        steps.first_total,
    )
    ending = (run.stop.name, settings.vocab_size)  # the same merges can end for another reason
    return {
        "id": _digest((packed + repr((family, ending))).encode()),
        "family": _digest(repr(family).encode()),
        "packed": packed,
    }


def _every_pair(run: Run) -> list[dict[str, Any]] | None:
    """For predicting: before each merge, every pair's count and score. None if the run is too large for that."""
    if (
        callable(run.settings.score)
        or run.settings.max_token_length is not None  # the most frequent pair may then be no candidate
        or len(run.spelling.symbols) > PREDICTED_SYMBOLS
        or len(run.words) > PREDICTED_WORDS
    ):
        return None
    if max(map(len, run.words)) > PREDICTED_WORD_LENGTH:
        return None
    tables, ids, score = [], run.vocab, run.settings.score_function
    for step in run.steps:
        best = max(candidate.score for candidate in step.candidates)
        tables.append(
            {
                f"{ids[pair.left]} {ids[pair.right]}": {
                    "count": pair.count,
                    "score": float(score(pair)),
                    "best": score(pair) == best and (pair.count >= run.settings.min_frequency or step.forced),
                }
                for pair in pair_counts(run.state(step.number - 1).words)
            }
        )
    return tables


def _tied(steps: Steps) -> list[int]:
    """`Step.tied` for every step. Making each candidate would take as long as the training."""
    if steps.scores not in (frequency, likelihood) or not len(steps):
        return [step.tied for step in steps]
    _, _, above, _, left, right = steps.rows.T.astype(object)  # Python's integers do not overflow
    below = left * right if steps.scores is likelihood else np.ones_like(above)
    winner = np.repeat(steps.starts[:-1], np.diff(steps.starts))
    return list(np.add.reduceat(above * below[winner] == above[winner] * below, steps.starts[:-1]).tolist())


def _finite(score: Number) -> float:
    """JSON has no infinity."""
    return float(max(min(score, sys.float_info.max), -sys.float_info.max))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def chosen_sentences(sentences: Iterable[str] | None, run: Run | UnigramRun) -> list[str]:
    """With none given, a few of the corpus's own commonest longer words."""
    if chosen := [sentences] if isinstance(sentences, str) else list(dict.fromkeys(sentences or ())):
        for text in chosen:
            check_text(text)
        return chosen
    counts = run.words if isinstance(run, Run) else run.common_words
    words = nlargest(4, counts, key=lambda word: counts[word] * min(len(word), 12) ** 3)
    encoder = encoder_of(run)
    return [" ".join(encoder.decode([word]).strip()[:20] for word in words)]


def typed_sentence_data(text: str, run: Run | UnigramRun) -> dict[str, Any]:
    """For a sentence typed into the player, which shows a refusal in place of the tokens."""
    try:
        return sentence_data(text, run)
    except TokvizError as error:
        return {"text": text, "drawn": None, "lives": [], "problem": str(error)}


def sentence_data(text: str, run: Run | UnigramRun) -> dict[str, Any]:
    drawn = DRAWN_CHARACTERS if len(text) > DRAWN_CHARACTERS else None
    if isinstance(run, UnigramRun):
        check_text(text)
        return {"text": text, "drawn": drawn, "lives": [], "packed": gzipped(sentence_rounds(text, run))}
    added = [encoder_of(run).added[token] for token in run.added_tokens]
    earlier = {token: added[:at] for at, token in enumerate(run.added_tokens)}
    lives = timeline(text, run, until=DRAWN_CHARACTERS)
    return {
        "text": text,
        "drawn": drawn,
        "lives": [
            {
                "born": life.born,
                "gone": life.gone,
                "id": piece.id,
                "earlier": earlier.get(piece.token) if piece.fate == "added" else None,
                "face": None if piece.fate == "token" else vars(piece_face(piece, run.pipeline.notation)),
                "fate": piece.fate,
                "reason": str(piece.reason),
                "unseen": [literal_face(character).text for character in piece.unseen],
                "over": literal_face(text[piece.start : piece.end], 9).text
                if piece.fate == "unknown"
                else "",
                "start": piece.start,
                "end": piece.end,
                "spaced": text[piece.start].isspace() and piece.lead == 0,
            }
            for life in lives
            if (piece := life.piece).start < DRAWN_CHARACTERS
        ],
    }
