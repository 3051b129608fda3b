"""The sizes past which tokviz refuses input. docs/limits.md lists them for users."""

CORPUS_BYTES = 10**9
APP_CORPUS_BYTES = 10**8
UNBROKEN_CHARACTERS = 10**6  # a stretch of text with no whitespace
WEIGHTED_CHARACTERS = 10**14  # word length × count, summed: keeps every count exact as a float
VOCABULARY_ENTRIES = 250_000
VOCABULARY_CHARACTERS = 10**7
SENTENCE_CHARACTERS = 10**5
