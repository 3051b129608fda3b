"""A scene together with its corpus: the training that it stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tokenizers import Encoding

from tokviz.analysis import held_out
from tokviz.classroom.scenes.defaults import is_korean, suggestions
from tokviz.classroom.scenes.scene import CHARACTERS, ROWS, WORDS, Fork, Scene
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.samples import sample
from tokviz.corpus.typed_counts import read_counts
from tokviz.encoding.baselines import SINGLE_CHARACTERS, WHOLE_WORDS
from tokviz.encoding.comparison import line_up
from tokviz.encoding.encoder import Encoder, TokenizerLike, encoder_of
from tokviz.encoding.inputs import model_inputs, pad_token
from tokviz.training.pipeline.assembly import assemble
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.runs.run import Run
from tokviz.training.settings import Settings, settings_for
from tokviz.training.unigram.settings import UnigramSettings, unigram_settings
from tokviz.wording import _

FEWEST_MERGES = 2000  # Compare trains at least this far, so that its slider has room
MOST_SENTENCES = 16  # more, in a batch
BASELINES = {WORDS: WHOLE_WORDS, CHARACTERS: SINGLE_CHARACTERS}


@dataclass(frozen=True)
class Setup:
    scene: Scene
    corpus: Corpus

    def get(self, name: str) -> Any:
        """The scene's value or, where it has none, the one that suits the corpus."""
        value = self.scene.get(name)
        return suggestions(self.corpus).get(name) if value is None else value

    @property
    def sentence(self) -> str:
        return str(self.get("sentence"))

    @property
    def messages(self) -> list[dict[str, str]]:
        """The conversation. It starts as one question, in the visitor's language."""
        conversation = self.scene.conversation or (("user", str(_("What is a token?"))),)
        return [{"role": role, "content": content} for role, content in conversation]

    def further(self, name: str) -> str:
        """The text of `second` or `more`. It starts as the sentence's first two words."""
        text = self.scene.get(name)
        return " ".join(self.sentence.split()[:2]) if text is None else str(text)

    @property
    def batch(self) -> list[str | tuple[str, str]]:
        if self.scene.shape == "pair":
            return [(self.sentence, self.further("second"))]
        more = self.further("more").split("\n") if self.scene.shape == "batch" else []
        return [self.sentence, *list(filter(None, more))[:MOST_SENTENCES]]

    def model_inputs(self, encoder: Encoder) -> list[Encoding]:
        shown = self.scene
        return model_inputs(
            encoder,
            self.batch,
            special_tokens=shown.add_special_tokens,
            padding="none" if pad_token(encoder) is None else shown.padding,
            truncation=shown.truncation,
            max_length=shown.max_length,
        )

    @property
    def kind(self) -> str:
        return str(self.get("kind"))

    @property
    def settings(self) -> Settings:
        shared = {
            name: self.get(name)
            for name in (
                "score",
                "ties",
                "min_frequency",
                "limit_alphabet",
                "split_special",
                self.scene.stop_at,
            )
        }

        def option(name: str) -> Any:
            return self.get(f"{self.kind}.{name}")

        specials = option("special_tokens").split()
        if self.kind == "custom":
            names = ("model", "pre_tokenizer", "unused", "single", "pair", "byte_fallback")
            stages = {name: option(name) for name in names}
            return settings_for(
                assemble(normalizer_names=option("normalizers"), special_tokens=specials, **stages), **shared
            )
        preset = KINDS[self.kind]
        options = {
            name: option(name) for name in preset.options if (name, option(name)) != ("end_of_word", "")
        }
        alphabet = [*preset.initial_alphabet, *(option("initial_alphabet") or "")]
        return settings_for(
            self.kind, special_tokens=specials, initial_alphabet=alphabet, **shared, **options
        )

    @property
    def strip_accents(self) -> bool | None:
        """Where all kinds are trained, WordPiece has its usual settings, but for the switch that Korean gets."""
        return bool(self.get("wordpiece.strip_accents")) if is_korean(self.corpus) else None

    @property
    def unigram_settings(self) -> UnigramSettings:
        """Word counts are split at whitespace, as in the textbooks."""
        shown = self.scene
        return unigram_settings(
            vocab_size=self.get("unigram_size"),
            kind="plain" if self.corpus.counts else "sentencepiece",
            max_piece_length=shown.max_piece_length,
            shrinking_factor=shown.percent_kept and shown.percent_kept / 100,
            n_sub_iterations=self.get("em_steps"),
            special_tokens=None if shown.with_unknown else (),
            pieces=shown.first_pieces.split(),
        )

    @property
    def race_requests(self) -> list[Settings]:
        return [replace(self.settings, score=self.get(side)) for side in ("left_score", "right_score")]

    @property
    def row_requests(self) -> dict[str, Settings]:
        """For those of Compare's `ROWS` that are shown, by id."""
        merges = max(self.get("merges"), FEWEST_MERGES)
        requests = line_up(merges, self.get("min_frequency"), self.strip_accents).values()
        return {row: settings for row, settings in zip(ROWS, requests, strict=True) if row in self.scene.rows}

    @property
    def held_out_requests(self) -> list[Settings]:
        return held_out.requests(held_out.MERGES, self.get("min_frequency"), self.strip_accents)

    def compared_sizes(
        self, rows: Mapping[str, Run], further: Mapping[str, TokenizerLike]
    ) -> tuple[int, int, int] | None:
        """The least, the chosen and the greatest, in merges or in entries. None if no tokenizer has a choice."""
        sized = list(rows.values()) or [each for each in further.values() if isinstance(each, Run)]
        by_merges = self.scene.equalised == "merges"
        ranges = [(0, len(run.steps)) if by_merges else (run.base_size, len(run.tokens)) for run in sized]
        if not ranges and not by_merges and WORDS in further:
            ranges = [(1, encoder_of(further[WORDS]).vocab_size)]
        if not ranges:
            return None
        starts, ends = zip(*ranges, strict=True)
        usual = self.get("merges") if by_merges else min(ends)
        wanted = usual if self.scene.compared_size is None else self.scene.compared_size
        return min(starts), max(min(wanted, max(ends)), min(starts)), max(ends)


def forked(run: Run, fork: Fork) -> Settings | None:
    """The training in which that candidate wins at that step, if there is such a one."""
    step, candidate = fork
    if 0 < step <= len(run.steps) and (pairs := run.steps[step - 1].candidates[candidate:]):
        return replace(run.settings, first_merges=(*run.merges[: step - 1], (pairs[0].left, pairs[0].right)))
    return None


def built_in(scene: Scene) -> Setup:
    """For a scene that needs no upload."""
    return Setup(scene, read_counts(scene.counts) if scene.source == "counts" else sample(scene.sample))
