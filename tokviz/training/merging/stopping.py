"""When training stops, and why."""

from enum import Enum

from tokviz import limits
from tokviz.training.pipeline.vocabulary import Vocabulary
from tokviz.training.settings import Settings
from tokviz.wording import counted


class Stop(Enum):
    """Each reason, with the sentence that explains it."""

    MERGES = "Stopped after {merges}, as asked."
    VOCAB_SIZE = "Stopped at {vocab_size}, as asked."
    BASE_TOO_LARGE = "No merges: the base vocabulary already fills the {vocab_size} asked for."
    NO_PAIRS = "Stopped after {merges}: every word is one token, so no pair is left."
    TOO_RARE = "Stopped after {merges}: no pair that is left reaches the minimum count of {min_frequency}."
    ENTRY_LIMIT = f"Stopped after {{merges}}, at the limit of {limits.VOCABULARY_ENTRIES:,} entries."
    TEXT_LIMIT = (
        f"Stopped after {{merges}}: the tokens total {limits.VOCABULARY_CHARACTERS:,} characters, the limit."
    )

    def sentence(self, settings: Settings, merges: int) -> str:
        return self.value.format(
            merges=counted(merges, "merge"),
            vocab_size=counted(settings.vocab_size or 0, "entry", "entries"),
            min_frequency=f"{settings.min_frequency:,}",
        )


def size_reached(settings: Settings, vocabulary: Vocabulary, merges: int) -> Stop | None:
    if merges == settings.merges:
        return Stop.MERGES
    if settings.vocab_size is not None and len(vocabulary) >= settings.vocab_size:
        return Stop.VOCAB_SIZE if merges else Stop.BASE_TOO_LARGE
    if len(vocabulary) >= limits.VOCABULARY_ENTRIES:
        return Stop.ENTRY_LIMIT
    if vocabulary.characters >= limits.VOCABULARY_CHARACTERS:
        return Stop.TEXT_LIMIT
    return None
