"""Choices with which a model clearly learns context in a couple of minutes on a laptop's processor.

Each token must be seen often, so the vocabulary is small and the corpus as large as we have.
Short rows make quick steps, and at this size dropout only slows it down.
"""

from typing import Any

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.samples import sample

CORPUS = "python-docs"  # the largest prose that is always at hand
ARGUMENTS: dict[str, Any] = {
    "kind": "wordpiece",
    "score": "frequency",
    "vocab_size": 1000,
    "min_frequency": 2,
}
RECIPE: dict[str, Any] = {
    "hidden_size": 64,
    "layers": 2,
    "positions": 128,
    "max_length": 32,
    "batch_size": 32,
    "learning_rate": 2e-3,
    "dropout": 0.0,
}
STEPS = 5000
SENTENCE = "If the name is not found, an [MASK] is raised."
ENOUGH_CHARACTERS = 200_000


def masked_sentence(corpus: Corpus) -> str:
    """For any other corpus than ours, the start of one of its texts with the middle word hidden."""
    if corpus.fingerprint == sample(CORPUS).fingerprint:
        return SENTENCE
    middle = len(corpus.texts) // 2
    words = max((text[:80].split()[:10] for text in corpus.texts[middle : middle + 20]), key=len) or [""]
    words[len(words) // 2] = "[MASK]"
    return " ".join(words)
