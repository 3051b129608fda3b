"""From a corpus to a run."""

from array import array
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.sources import Source, as_corpus
from tokviz.errors import TokvizError
from tokviz.training.alphabet import spell
from tokviz.training.fast.trainer import Trainer
from tokviz.training.notes import Note, surprises
from tokviz.training.progress import Progress, progress_bar, silently
from tokviz.training.run import Run
from tokviz.training.scores import SCORES
from tokviz.training.settings import Settings, settings_for
from tokviz.training.steps import COLUMNS, Steps
from tokviz.training.stopping import Stop, size_reached
from tokviz.training.words import count_words


def train(
    corpus: Source,
    kind: str,
    *,
    vocab_size: int | None = None,
    merges: int | None = None,
    score: str = "frequency",
    ties: str = "ids",
    min_frequency: int = 2,
    special_tokens: Iterable[str] | None = None,
    limit_alphabet: int | None = None,
    initial_alphabet: Iterable[str] | None = None,
    show_progress: bool | None = None,
    **options: bool | str | None,
) -> Run:
    """Train a tokenizer, recording every merge.

    >>> train({"low": 5, "lower": 2}, "plain", merges=2).merges
    [('l', 'o'), ('lo', 'w')]

    Args:
        corpus: A `Corpus`, texts, a mapping of word to count, a `Path`, or a `str` of lines.
        kind: "wordpiece", "sentencepiece", "byte", "char" or "plain".
        vocab_size: Stop at this many entries.
        merges: Or stop after this many merges. With neither, 1,000.
        score: "frequency", as the library, or "likelihood": count(ab) / (count(a) × count(b)).
        ties: "ids", as the library, "first" (first seen) or "greatest" (the pair that sorts last).
        min_frequency: A rarer pair is no candidate.
        special_tokens: They get the first ids. By default, the kind's.
        limit_alphabet: Keep only this many of the commonest characters.
        initial_alphabet: Characters to keep, seen or not. For "byte", all 256 bytes by default.
        show_progress: By default, long trainings show a bar on a terminal or in a notebook.
        options: Those that the kind has of `lowercase`, `strip_accents`, `handle_chinese_chars`,
            `wordpieces_prefix`, `unicode_normalizer`, `add_prefix_space`, `split_on_whitespace_only`,
            `suffix` and `end_of_word`.
    """
    settings = settings_for(
        kind,
        vocab_size=vocab_size,
        merges=merges,
        score=score,
        ties=ties,
        min_frequency=min_frequency,
        special_tokens=special_tokens,
        limit_alphabet=limit_alphabet,
        initial_alphabet=initial_alphabet,
        **options,
    )
    with progress_bar(show_progress) as progress:
        read = as_corpus(corpus)
        run = record(read, settings, progress)
    if isinstance(corpus, Corpus | str):
        return run
    # The caller never sees this corpus, so its guesses must not go unsaid.
    return replace(run, surprises=(*run.surprises, *map(Note, read.notes)))


def record(corpus: Corpus, settings: Settings, progress: Progress = silently) -> Run:
    words = count_words(corpus, settings.pipeline, progress)
    if not words:
        raise TokvizError(
            f"No word of {corpus.name} is left after normalizing: it holds only characters that "
            f"the kind {settings.kind!r} deletes. Try the kind 'byte', which keeps everything."
        )
    vocabulary, spelling = spell(words, settings)
    base_size = len(vocabulary)
    wanted = settings.merges or max((settings.vocab_size or 0) - base_size, 0)

    trainer = Trainer(spelling, vocabulary, settings)
    first_total = sum(trainer.pairs.token_counts)
    made, rows, starts = array("q"), array("q"), array("q", [0])
    while not (stop := size_reached(settings, vocabulary, len(made))):
        progress("Merging", len(made), wanted)
        candidates = trainer.candidates()
        if not candidates:
            stop = Stop.TOO_RARE if trainer.pairs.chain.has_pairs() else Stop.NO_PAIRS
            break
        made.append(trainer.merge(*candidates[0][:2]))
        rows.extend(chain.from_iterable(candidates))
        starts.append(starts[-1] + len(candidates))

    table = np.array(rows).reshape(-1, len(COLUMNS))
    tokens, score = tuple(vocabulary.tokens), SCORES[settings.score]
    steps = Steps(tokens, np.array(made), table, np.array(starts), first_total, score)
    run = Run(settings, words, base_size, steps, stop, spelling, trainer.joins)
    return replace(run, surprises=tuple(surprises(run, corpus)))
