"""Things that students believe, each with an example that shows otherwise.

Every number in an observation is computed. Tokens stand between backticks.
"""

import unicodedata
from functools import partial
from typing import Any

from tokviz.analysis.held_out import held_out
from tokviz.analysis.languages import languages
from tokviz.classroom.lesson import LESSONS, Lesson, lesson
from tokviz.classroom.scenes.changes import scene_for
from tokviz.classroom.scenes.scene import TRAINED_HERE
from tokviz.corpus.samples import parallel_sample
from tokviz.encoding.comparison import compare
from tokviz.encoding.explanation import explain
from tokviz.training.runs.run import Run
from tokviz.wording import N_, Message, _

__all__ = ["LESSONS", "Lesson"]

LOW = {"low": 5, "lower": 2, "widest": 3, "newest": 6}
BYTES: dict[str, Any] = {"kind": "byte", "merges": 2000, "min_frequency": 2}
on_merges, on_scores, on_vocabulary, on_compare, on_pipeline, on_languages = (
    partial(scene_for, page=page)
    for page in ("merges", "scores", "vocabulary", "compare", "pipeline", "languages")
)


def _split(text: str, run: Run) -> str:
    return " ".join(piece.token for piece in explain(text, run).pieces)


@lesson(N_("BPE has one right answer"), on_merges(LOW, "plain", merges=8, sentence="lowest"))
def ties(it: Lesson) -> Message:
    return _(
        "Lowest ids learn `{ids}`; first seen learns `{first}`; sorting last learns `{greatest}`. Change the tie "
        "rule under More settings.",
        **{
            rule: ", ".join(s.token for s in it.run(ties=rule).steps[:6])
            for rule in ("ids", "first", "greatest")
        },
    )


@lesson(
    N_("Any frequent pair can merge"),
    on_merges({"it's": 9, "sit": 2}, "wordpiece", merges=5, sentence="it's"),
)
def walls(it: Lesson) -> Message:
    return _(
        "The t and the apostrophe meet {times} times, and never merge. Before training, the "
        "pre-tokenizer cut it's into the words `{words}`, and no pair crosses such a wall.",
        times=it.run().words["'"],
        words=" ".join(word.text for word in explain(it.setup.sentence, it.run()).words),
    )


@lesson(N_("ìķĪ is corruption"), on_merges({"안녕": 5, "안경": 3}, "byte", merges=6, sentence="안"))
def bytes_merge(it: Lesson) -> Message:
    run = it.run()
    return _(
        "ìķĪ is how the library writes {bytes}, the three bytes of 안. Step to merge "
        "{step} to see them become one token, and try Library’s spelling.",
        bytes="안".encode().hex(" ").upper(),
        step=run.births[run.vocab["ìķĪ"]],
    )


@lesson(
    N_("##, ▁, Ġ and </w> are different algorithms"),
    on_merges(LOW, "sentencepiece", merges=8, sentence="lowest", **{"byte.add_prefix_space": True}),
)
def markers(it: Lesson) -> Message:
    runs = [it.run(kind=kind) for kind in ("wordpiece", "sentencepiece", "byte", "char")]
    return _(
        "WordPiece, SentencePiece, bytes and character BPE spell low as {spellings}. Change the kind: "
        "the same rule runs, and in each the first winner is seen {times} times.",
        spellings=", ".join(f"`{' '.join(next(iter(run.state(0).words)))}`" for run in runs),
        times=" / ".join(dict.fromkeys(str(run.steps[0].count) for run in runs)),
    )


@lesson(
    N_("The library's WordPiece maximises likelihood"),
    on_scores({"to": 9, "ta": 8, "no": 8, "qu": 1, "be": 5}, "wordpiece", merges=5, sentence="to be"),
)
def three_scores(it: Lesson) -> Message:
    return _(
        "The library counts frequency and learns `{frequency}` first, while the tutorials' ratio learns "
        "`{likelihood}`. The merge that really raises the likelihood most is a third, `{gain}`: choose Gain.",
        **{score: it.run(score=score).steps[0].token for score in ("frequency", "likelihood", "gain")},
    )


@lesson(N_("I get the vocab_size that I ask for"), on_vocabulary("english-small", "wordpiece", vocab_size=30))
def budget(it: Lesson) -> Message:
    return _(
        "Asking for 30 entries gives {wordpiece} here, and asking byte-level BPE for 100 gives {byte}. The "
        "alphabet is never cut, so nothing is learned.",
        wordpiece=len(it.run().vocab),
        byte=len(it.run(kind="byte", vocab_size=100).vocab),
    )


@lesson(
    N_("Merging removes the parts"), on_vocabulary("english-small", "sentencepiece", vocabulary_view="use")
)
def parts_stay(it: Lesson) -> Message:
    last = it.run().growth().iloc[-1]
    return _(
        "The vocabulary defines {defined} tokens, and the corpus still uses only {used}. "
        "The parts stay, to spell words that were never seen.",
        defined=int(last["vocab_size"]),
        used=int(last["tokens_in_use"]),
    )


@lesson(N_("A bigger vocabulary is always better"), on_vocabulary("english", "byte", vocabulary_view="size"))
def flattening(it: Lesson) -> Message:
    frame = held_out(it.setup.corpus, min_frequency=1)
    rows = frame[(frame["kind"] == "byte") & (frame["split"] == "held-out")]
    cost, merges = list(rows["tokens_per_word"]), list(rows["merges"])
    return _(
        "On held-out text, byte-level BPE's first {first:,} merges save {early:.2f} tokens "
        "a word. The next {rest:,} save only {late:.2f}.",
        first=merges[6],
        early=cost[0] - cost[6],
        rest=merges[-1] - merges[6],
        late=cost[6] - cost[-1],
    )


@lesson(
    N_("Subwords abolish unknowns"),
    on_compare("english-small", "sentencepiece", merges=40, sentence="The bøker is walking."),
)
def unknowns(it: Lesson) -> Message:
    rows = compare(it.setup.sentence, it.setup.corpus, merges=40, min_frequency=1).rows
    wordpiece, _sentencepiece, byte, char, _likelihood = (
        sum(piece.end - piece.start for piece in row.pieces if piece.fate == "unknown") for row in rows
    )
    return _(
        "The corpus has no ø. WordPiece loses the whole word ({wordpiece} letters), character BPE loses "
        "{char}, and bytes lose {byte}.",
        wordpiece=wordpiece,
        char=char,
        byte=byte,
    )


@lesson(
    N_("Tokens are morphemes"), on_compare("english", "sentencepiece", min_frequency=2, sentence="unlocking")
)
def morphemes(it: Lesson) -> Message:
    return _(
        "SentencePiece cuts this word as `{here}`, and as `{there}` when trained on Python's documentation. "
        "Change the sample: the cuts follow the corpus, not the meaning.",
        here=_split(it.setup.sentence, it.run()),
        there=_split(it.setup.sentence, it.run(sample="python-docs")),
    )


@lesson(N_("A word has one id"), on_compare("english", **BYTES, sentence="the the The"))
def many_ids(it: Lesson) -> Message:
    run = it.run()
    return _(
        "Byte-level BPE gives {bare} at the start, {spaced} after a space and {capital} with a capital. To "
        "a model these are unrelated.",
        **{
            name: explain(text, run).ids
            for name, text in {"bare": "the", "spaced": " the", "capital": " The"}.items()
        },
    )


@lesson(N_("BPE takes the longest match"), on_pipeline({"bc": 5, "ab": 3}, "plain", merges=2, sentence="abc"))
def rank_order(it: Lesson) -> Message:
    return _(
        "The vocabulary has `ab`, yet `abc` becomes `{tokens}`. BPE replays its merges in order, "
        "and `b + c` was learned first.",
        tokens=_split("abc", it.run()),
    )


@lesson(
    N_("Decoding returns my text"), on_pipeline("english", "wordpiece", merges=500, sentence="Café  ☃ don't")
)
def round_trip(it: Lesson) -> Message:
    return _(
        "This comes back as `{decoded}`: case, the accent, spacing and an unknown are lost. "
        "SentencePiece's NFKC even rewrites ㅋㅋ, turning U+{typed:04X} into U+{normalized:04X}.",
        decoded=explain(it.setup.sentence, it.run()).decoded,
        typed=ord("ㅋ"),
        normalized=ord(unicodedata.normalize("NFKC", "ㅋ")),
    )


@lesson(
    N_("Text that looks the same tokenizes the same"),
    on_pipeline("korean", **BYTES, sentence="한글 " + unicodedata.normalize("NFD", "한글")),
)
def decomposed(it: Lesson) -> Message:
    run, text = it.run(), it.setup.sentence
    return _(
        "The first 한글 is two syllables and takes {whole} tokens. The second is six jamo, as macOS writes "
        "file names, and takes {apart}.",
        whole=len(explain(text[:2], run).ids),
        apart=len(explain(text[2:], run).ids),
    )


@lesson(
    N_("Padding and [CLS] come from merges"),
    on_pipeline(
        "english-small",
        "wordpiece",
        merges=40,
        sentence="The fox is quick.",
        pipeline_view="inputs",
        shape="batch",
    ),
)
def specials(it: Lesson) -> Message:
    encoded = explain(it.setup.sentence, it.run())
    return _(
        "`{first}` and `{last}` have ids {first_id} and {last_id}, from before any merge, and the "
        "post-processor adds them. Padding comes later still, and its attention mask is 0.",
        first=encoded.tokens[0],
        last=encoded.tokens[-1],
        first_id=encoded.ids[0],
        last_id=encoded.ids[-1],
    )


@lesson(N_("Korean is inherently expensive"), on_languages("english", **BYTES, counting=TRAINED_HERE[:2]))
def premium(it: Lesson) -> Message:
    runs = {name: it.run(sample=name) for name in ("english", "korean")}
    korean = languages(parallel_sample(), runs).to_frame().query("language == 'ko'")
    return _(
        "Korean costs {english:.1f} times English under bytes trained on English, and {korean:.1f} times when "
        "trained on Korean. The price is the tokenizer's: add GPT-2 and XLM-R to see the same in real ones.",
        **dict(zip(korean["tokenizer"], korean["premium"], strict=True)),
    )


@lesson(N_("Fewer tokens is better"), on_languages("english", **BYTES, counting=TRAINED_HERE[::2]))
def cheap_unknowns(it: Lesson) -> Message:
    thai = (
        languages(parallel_sample(), {"it": it.run(kind="wordpiece")})
        .to_frame()
        .set_index("language")
        .loc["th"]
    )
    return _(
        "Under WordPiece trained on English, Thai looks cheapest of all, at {premium:.1f} times "
        "English. But {unknown:.0%} of its tokens are unknowns, so the text is gone.",
        premium=thai["premium"],
        unknown=thai["unknown_rate"],
    )
