"""A whole tokenizer, at every step of its training. `web/encoder/encoder.js` gives the shape."""

import json
from collections.abc import Iterable
from typing import Any

from tokviz import limits
from tokviz.caching import once_for_each
from tokviz.encoding.baselines import Baseline
from tokviz.encoding.encoder import TokenizerLike, encoder_of
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.describing.stages import cannot_follow, searches_of
from tokviz.views.player.packing import gzipped
from tokviz.views.tokens.faces import face_of, literal_face
from tokviz.wording import _, joined

UNFOLLOWED = ("byte_fallback", "ignore_merges", "fuse_unk", "dropout")


def typing_data(sources: Iterable[TokenizerLike | None]) -> tuple[list[str] | None, list[str]]:
    """A description of each. If one of them has none, there is only a note that says why."""
    try:
        return [_description(_ours(source)) for source in sources], []
    except TokvizError as error:
        return None, [joined([_("You cannot type your own sentence here."), str(error)])]


def _ours(source: TokenizerLike | None) -> Run | UnigramRun | Baseline:
    if isinstance(source, Run | UnigramRun) and not source.pipeline.is_pretrained:
        return source
    if isinstance(source, Baseline):
        return source
    raise TokvizError("The vocabulary of a pretrained tokenizer is not copied into this page.")


@once_for_each
def _description(source: Run | UnigramRun | Baseline) -> str:
    encoder = encoder_of(source)
    searches, model = searches_of(encoder.spec), encoder.model
    if isinstance(source, Baseline):
        steps: dict[str, Any] = {
            "tokens": sorted(model.ids, key=model.ids.__getitem__),
            "sizes": [len(model.ids)],
        }
    else:
        steps = _merges(source) if isinstance(source, Run) else _rounds(source)
    notation = model.notation
    return gzipped(
        {
            "searches": searches,
            "model": model.name,
            "unknown": model.unknown_token,
            "prefix": notation.prefix,
            "suffix": notation.suffix,
            "isByteLevel": notation.byte_level,
            "faces": [vars(face_of(token, notation)) for token in steps["tokens"]],
            "jamo": {each: literal_face(each).text for each in map(chr, range(0x1100, 0x1200))},
            **steps,
        }
    )


def _merges(run: Run) -> dict[str, Any]:
    options = run.pipeline.spec["model"]
    if option := next(filter(options.get, UNFOLLOWED), None):
        raise cannot_follow(option)
    return {
        "tokens": run.tokens,
        "sizes": run.vocab_sizes,
        "left": run.steps.column("left"),
        "right": run.steps.column("right"),
        "late": run.added_tokens,
        "longestWord": options.get("max_input_chars_per_word"),
        "isLimited": run.settings.limit_alphabet is not None,
    }


def _rounds(run: UnigramRun) -> dict[str, Any]:
    if sum(each.size for each in run.rounds) > limits.TYPING_ENTRIES:
        raise TokvizError("This training is too large to be copied into the page.")
    vocabs = [json.loads(run.tokenizer(at).to_str())["model"]["vocab"] for at in range(len(run.rounds))]
    numbers = {token: number for number, (token, _score) in enumerate(vocabs[0])}
    rounds = [
        {"ids": [numbers[it[0]] for it in vocab], "scores": [it[1] for it in vocab]} for vocab in vocabs
    ]
    return {
        "tokens": list(numbers),
        "sizes": list(map(len, vocabs)),
        "rounds": rounds,
        "baseSize": run.base_size,
    }
