"""Things that students believe, each with an example that shows otherwise.

Every number in an observation is computed. Tokens stand between backticks.
"""

import unicodedata

from tokviz.analysis.held_out import held_out
from tokviz.analysis.languages import languages
from tokviz.classroom.lesson import LESSONS, Lesson, lesson
from tokviz.corpus.samples import parallel_sample, sample
from tokviz.encoding.comparison import compare
from tokviz.encoding.explanation import explain
from tokviz.training.runs.run import Run
from tokviz.training.train import train

__all__ = ["LESSONS", "Lesson"]

LOW = {"low": 5, "lower": 2, "widest": 3, "newest": 6}
BYTES = {"kind": "byte", "merges": 2000, "min_frequency": 2}


def _cut(text: str, run: Run) -> str:
    return " ".join(piece.token for piece in explain(text, run).pieces)


@lesson("Merges", "BPE has one right answer", LOW, {"kind": "plain", "merges": 8}, "lowest")
def ties(it: Lesson) -> str:
    ids, first, last = (
        ", ".join(s.token for s in it.run(ties=rule).steps[:6]) for rule in ("ids", "first", "greatest")
    )
    return (
        f"Lowest ids learn `{ids}`; first seen learns `{first}`; sorting last learns `{last}`. Change the tie "
        "rule under More settings."
    )


@lesson(
    "Merges",
    "Any frequent pair can merge",
    {"it's": 9, "sit": 2},
    {"kind": "wordpiece", "score": "frequency", "merges": 5},
    "it's",
)
def walls(it: Lesson) -> str:
    apostrophes = it.run().words["'"]
    words = " ".join(word.text for word in explain(it.sentence, it.run()).words)
    return (
        f"The t and the apostrophe meet {apostrophes} times, and never merge. Before training, the "
        f"pre-tokenizer cut it's into the words `{words}`, and no pair crosses such a wall."
    )


@lesson("Merges", "ìķĪ is corruption", {"안녕": 5, "안경": 3}, {"kind": "byte", "merges": 6}, "안")
def bytes_merge(it: Lesson) -> str:
    run, hexadecimal = it.run(), "안".encode().hex(" ").upper()
    return (
        f"ìķĪ is how the library writes {hexadecimal}, the three bytes of 안. Step to merge "
        f"{run.births[run.vocab['ìķĪ']]} to see them become one token, and try Library’s spelling."
    )


@lesson(
    "Merges",
    "##, ▁, Ġ and </w> are different algorithms",
    LOW,
    {"kind": "sentencepiece", "merges": 8},
    "lowest",
    **{"byte.add_prefix_space": True},
)
def markers(it: Lesson) -> str:
    runs = [
        it.run(kind="wordpiece"),
        it.run(),
        it.run(kind="byte", add_prefix_space=True),
        it.run(kind="char"),
    ]
    spellings = ", ".join(f"`{' '.join(next(iter(run.state(0).words)))}`" for run in runs)
    counts = " or ".join(dict.fromkeys(str(run.steps[0].count) for run in runs))
    return (
        f"WordPiece, SentencePiece, bytes and character BPE spell low as {spellings}. Change the kind: "
        f"the same rule runs, and in each the first winner is seen {counts} times."
    )


@lesson(
    "Scores",
    "The library's WordPiece maximises likelihood",
    {"to": 9, "ta": 8, "no": 8, "qu": 1, "be": 5},
    {"kind": "wordpiece", "merges": 5},
    "to be",
)
def three_scores(it: Lesson) -> str:
    a, b, c = (it.run(score=score).steps[0].token for score in ("frequency", "likelihood", "gain"))
    return (
        f"The library counts frequency and learns `{a}` first, while the tutorials' ratio learns `{b}`. The "
        f"merge that really raises the likelihood most is a third, `{c}`: choose Gain."
    )


@lesson(
    "Vocabulary",
    "I get the vocab_size that I ask for",
    "english-small",
    {"kind": "wordpiece", "score": "frequency", "vocab_size": 30},
    "",
)
def budget(it: Lesson) -> str:
    words, raw = len(it.run().vocab), len(it.run(kind="byte", vocab_size=100).vocab)
    return (
        f"Asking for 30 entries gives {words} here, and asking byte-level BPE for 100 gives {raw}. The "
        "alphabet is never cut, so nothing is learned."
    )


@lesson(
    "Vocabulary",
    "Merging removes the parts",
    "english-small",
    {"kind": "sentencepiece", "merges": 50},
    "",
    vocabulary_view="Use",
)
def parts_stay(it: Lesson) -> str:
    last = it.run().growth().iloc[-1]
    return (
        f"The vocabulary defines {last['vocab_size']:.0f} tokens, and the corpus still uses only "
        f"{last['tokens_in_use']:.0f}. The parts stay, to spell words that were never seen."
    )


@lesson(
    "Vocabulary",
    "A bigger vocabulary is always better",
    "english",
    {"kind": "byte", "merges": 1000},
    "",
    vocabulary_view="How large?",
)
def flattening(it: Lesson) -> str:
    frame = held_out(it.corpus, min_frequency=1)
    rows = frame[(frame["kind"] == "byte") & (frame["split"] == "held-out")]
    cost, merges = list(rows["tokens_per_word"]), list(rows["merges"])
    return (
        f"On held-out text, byte-level BPE's first {merges[6]:,} merges save {cost[0] - cost[6]:.2f} tokens "
        f"a word. The next {merges[-1] - merges[6]:,} save only {cost[6] - cost[-1]:.2f}."
    )


@lesson(
    "Compare",
    "Subwords abolish unknowns",
    "english-small",
    {"kind": "sentencepiece", "merges": 40},
    "The bøker is walking.",
)
def unknowns(it: Lesson) -> str:
    rows = compare(it.sentence, it.corpus, merges=40, min_frequency=1)
    word, letter, nothing = (
        sum(p.end - p.start for p in rows[name].pieces if p.fate == "unknown")
        for name in ("BERT WordPiece", "Character BPE", "Byte-level BPE")
    )
    return (
        f"The corpus has no ø. WordPiece loses the whole word ({word} letters), character BPE loses "
        f"{letter}, and bytes lose {nothing}."
    )


@lesson(
    "Compare",
    "Tokens are morphemes",
    "english",
    {"kind": "sentencepiece", "merges": 1000, "min_frequency": 2},
    "unlocking",
)
def morphemes(it: Lesson) -> str:
    other = train(sample("python-docs"), "sentencepiece", show_progress=False)
    return (
        f"SentencePiece cuts this word as `{_cut(it.sentence, it.run())}`, and as `{_cut(it.sentence, other)}` "
        "when trained on Python's documentation. Change the sample: the cuts follow the corpus, not the "
        "meaning."
    )


@lesson("Compare", "A word has one id", "english", BYTES, "the the The")
def many_ids(it: Lesson) -> str:
    bare, spaced, capital = (explain(text, it.run()).ids for text in ("the", " the", " The"))
    return (
        f"Byte-level BPE gives {bare} at the start, {spaced} after a space and {capital} with a capital. To "
        "a model these are unrelated."
    )


@lesson("Pipeline", "BPE takes the longest match", {"bc": 5, "ab": 3}, {"kind": "plain", "merges": 2}, "abc")
def rank_order(it: Lesson) -> str:
    return (
        f"The vocabulary has `ab`, yet `abc` becomes `{_cut('abc', it.run())}`. BPE replays its merges in order, "
        "and `b + c` was learned first."
    )


@lesson(
    "Pipeline",
    "Decoding returns my text",
    "english",
    {"kind": "wordpiece", "score": "frequency", "merges": 500},
    "Café  ☃ don't",
)
def round_trip(it: Lesson) -> str:
    rewritten = " into ".join(f"U+{ord(each):04X}" for each in ("ㅋ", unicodedata.normalize("NFKC", "ㅋ")))
    return (
        f"This comes back as `{explain(it.sentence, it.run()).decoded}`: case, the accent, spacing and an "
        f"unknown are lost. SentencePiece's NFKC even rewrites ㅋㅋ, turning {rewritten}."
    )


@lesson(
    "Pipeline",
    "Text that looks the same tokenizes the same",
    "korean",
    BYTES,
    "한글 " + unicodedata.normalize("NFD", "한글"),
)
def decomposed(it: Lesson) -> str:
    whole, apart = (len(explain(text, it.run()).ids) for text in (it.sentence[:2], it.sentence[2:]))
    return (
        f"The first 한글 is two syllables and takes {whole} tokens. The second is six jamo, as macOS writes "
        f"file names, and takes {apart}."
    )


@lesson(
    "Pipeline",
    "Padding and [CLS] come from merges",
    "english-small",
    {"kind": "wordpiece", "score": "frequency", "merges": 40},
    "The fox is quick.",
    view="Model inputs",
    shape="Batch",
)
def specials(it: Lesson) -> str:
    run = it.run()
    first, *_, last = explain(it.sentence, run).tokens
    return (
        f"`{first}` and `{last}` have ids {run.vocab[first]} and {run.vocab[last]}, from before any merge, and the "
        "post-processor adds them. Padding comes later still, and its attention mask is 0."
    )


@lesson(
    "Languages",
    "Korean is inherently expensive",
    "english",
    BYTES,
    "",
    languages_view="Premiums",
    counting=["Bytes, from English", "Bytes, from Korean"],
)
def premium(it: Lesson) -> str:
    runs = {"en": it.run(), "ko": train(sample("korean"), show_progress=False, **it.arguments)}
    under = languages(parallel_sample(), runs).to_frame().query("language == 'ko'")["premium"].tolist()
    return (
        f"Korean costs {under[0]:.1f} times English under bytes trained on English, and {under[1]:.1f} "
        "times when trained on Korean. The price is the tokenizer's: add GPT-2 and XLM-R to see the same "
        "in real ones."
    )


@lesson(
    "Languages",
    "Fewer tokens is better",
    "english",
    BYTES | {"kind": "wordpiece", "score": "frequency"},
    "",
    languages_view="Premiums",
    counting=["Bytes, from English", "WordPiece, from English"],
)
def cheap_unknowns(it: Lesson) -> str:
    thai = languages(parallel_sample(), {"it": it.run()}).to_frame().set_index("language").loc["th"]
    return (
        f"Under WordPiece trained on English, Thai looks cheapest of all, at {thai['premium']:.1f} times "
        f"English. But {thai['unknown_rate']:.0%} of its tokens are unknowns, so the text is gone."
    )
