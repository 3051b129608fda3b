"""The words that Unigram trains on."""

from functools import cache

from tokenizers import normalizers

from tokviz.corpus.corpus import Corpus
from tokviz.training.chunks import count_words
from tokviz.training.pipeline.pipeline import Pipeline
from tokviz.training.progress import Progress

LONGEST_WORD = 32  # a longer one is trained on in parts, so that text without spaces takes no longer


def unigram_words(corpus: Corpus, pipeline: Pipeline, progress: Progress) -> dict[str, int]:
    """The library's words, by the presets' shortcut.

    The stage that joins several spaces into one does not allow it. Leaving that out changes only how often ▁ stands
    alone, which it really does once for each text that ends in a space.
    """
    tokenizer = pipeline.untrained()
    if (whole := tokenizer.normalizer) is None:
        return count_words(corpus, Pipeline(pipeline.json), progress).as_dict
    tokenizer.normalizer = normalizers.Sequence([normalizers.Nmt(), normalizers.NFKC()])
    words = dict(count_words(corpus, Pipeline(tokenizer.to_str()), progress).as_dict)
    normalized = cache(whole.normalize_str)
    counted = zip(corpus.texts, corpus.weights, strict=True)
    words["▁"] = sum(n for text, n in counted if (normalized(text[-1:]) or normalized(text)).endswith(" "))
    return {word: count for word, count in words.items() if count}


def in_parts(words: dict[str, int]) -> dict[str, int]:
    parts = {word: count for word, count in words.items() if len(word) <= LONGEST_WORD}
    for word in (word for word in words if len(word) > LONGEST_WORD):
        for start in range(0, len(word), LONGEST_WORD):
            part = word[start : start + LONGEST_WORD]
            parts[part] = parts.get(part, 0) + words[word]
    return parts
