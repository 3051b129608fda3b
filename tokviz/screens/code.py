"""The few lines of Python that give what a screen shows."""

import json
from collections.abc import Iterable
from typing import Any

from tokviz.corpus.samples import SAMPLES
from tokviz.encoding.short_list import on_the_hub
from tokviz.screens.common import AS_ADDED, OURS, READING, TRAINED_HERE, UNIGRAM, UPLOADED, UploadId
from tokviz.screens.sources import BASELINES, Sources, trained_here
from tokviz.training.files.python_text import Name, call, literal, long_text
from tokviz.training.files.script import rule_arguments, unigram_arguments
from tokviz.training.files.stage_code import import_line, pipeline_lines, stage_lines
from tokviz.training.merging.settings import Settings, settings_for
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.unigram.settings import UnigramSettings
from tokviz.wording import _

WRITTEN_CHARACTERS = 5000  # a longer pasted corpus is read from a file


class Script:
    """Each method adds the lines that it needs, once, and gives the expression for its value."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.scene = sources, sources.scene
        self._lines: dict[str, None] = {}

    def ending_in(self, result: str) -> str:
        body = "\n".join([*self._lines, result])
        imports = "import tokviz\n" + (import_line(body) + "\n" if self.has("tokenizer") else "")
        return f"{imports}\n{body}\n"

    def has(self, name: str) -> bool:
        return any(line.startswith(f"{name} = ") for line in self._lines)

    def named(self, name: str, value: Any, comment: str = "") -> Name:
        self._lines[f"{name} = {literal(value)}" + (f"  # {comment}" if comment else "")] = None
        return Name(name)

    def text(self, text: str) -> Name:
        return self.named("text", long_text(text))

    def files(self, upload: UploadId) -> str | list[str]:
        """By the names that they were uploaded under."""
        names = [name for name, _data in self.sources.upload(upload).files]
        return names if names[1:] else names[0]

    def corpus(self) -> Name:
        scene, corpus = self.scene, self.sources.corpus
        if scene.source == "upload" and scene.upload:
            choices = {name: scene.get(name) for name in READING if scene.get(name) is not None}
            whole = call("tokviz.read_corpus", self.files(scene.upload), **choices)
        elif corpus.name in SAMPLES.values():
            whole = call(
                "tokviz.sample", next(name for name, title in SAMPLES.items() if title == corpus.name)
            )
        elif corpus.counts:
            return self.named("corpus", call("tokviz.Corpus", corpus.texts, counts=corpus.counts))
        elif corpus.characters <= WRITTEN_CHARACTERS:
            return self.named("corpus", call("tokviz.Corpus", corpus.texts))
        else:
            file = self.named("file", "corpus.txt", _("Save the text that you pasted in this file."))
            whole = call("tokviz.read_corpus", file, format="text")
        if scene.part != "all":
            seed = {"seed": scene.part_seed} if scene.part == "random" else {}
            whole = call(f"{whole}.part", scene.part_size, **seed)
        return self.named("corpus", whole)

    def within(self, characters: int) -> Name:
        is_whole = self.sources.corpus.characters <= characters
        return self.corpus() if is_whole else call(f"{self.corpus()}.within", characters)

    def training(self, settings: Settings | UnigramSettings, corpus: Name | None = None) -> Name:
        corpus = corpus or self.corpus()
        if isinstance(settings, UnigramSettings):
            return call("tokviz.train_unigram", corpus, **unigram_arguments(settings))
        rules = rule_arguments(settings)
        if settings.kind == "extended":
            del rules["split_special"]
            return call("tokviz.extend", self.tokenizer(str(self.scene.extended)), corpus, **rules)
        if settings.kind == "custom":
            spec = settings.pipeline.spec
            self._lines |= dict.fromkeys([*pipeline_lines(spec), *stage_lines(spec, "post_processor")])
            specials = list(settings.special_tokens)
            return call("tokviz.train", corpus, Name("tokenizer"), special_tokens=specials, **rules)
        return call("tokviz.train", corpus, settings.kind, **rules, **self._options(settings))

    def _options(self, settings: Settings) -> dict[str, Any]:
        """A training has the kind's own pipeline, or the scene's options, or the one switch that Korean gets."""
        preset, setup = KINDS[settings.kind], self.sources.setup
        given: dict[str, Any] = {}
        if settings.special_tokens != preset.special_tokens:
            given["special_tokens"] = list(settings.special_tokens)
        values = {name: setup.get(f"{settings.kind}.{name}") for name in preset.options}
        chosen = {name: value for name, value in values.items() if value != preset.options[name]}
        if chosen.get("end_of_word") == "":
            del chosen["end_of_word"]

        def fits(options: dict[str, Any]) -> bool:
            built = settings_for(settings.kind, **given, **options).pipeline
            return bool(_plain(built.spec) == _plain(settings.pipeline.spec))

        if not fits({}):
            korean = {name: value for name, value in chosen.items() if name == "strip_accents"}
            given |= korean if fits(korean) else chosen
        if settings.initial_alphabet != preset.initial_alphabet:
            given["initial_alphabet"] = call("list", "".join(settings.initial_alphabet))
        return given

    def run(self) -> Name:
        saved, run = self.scene.saved_run, self.sources.run()
        made = call("tokviz.load", self.files(saved)) if saved else self.training(run.settings)
        if run.added_tokens:
            made = call(f"{made}.with_tokens", list(run.added_tokens))
        return self.named("run", made)

    def pruning(self) -> Name:
        if self.sources.saved_pruning():
            return self.named("unigram", call("tokviz.load", self.files(str(self.scene.saved_run))))
        return self.named("unigram", self.training(self.sources.setup.unigram_settings))

    def tokenizer(self, name: str) -> Any:
        if name == OURS:
            return self.run()
        if name == AS_ADDED:
            return call(f"{self.run()}.as_added_tokens")
        if name == UNIGRAM:
            return self.pruning()
        if name in BASELINES:
            return self.baseline(name)
        if name in TRAINED_HERE:
            sample = call("tokviz.sample", name.removeprefix("~").split("-")[0])
            return self.named(name[1:].replace("-", "_"), self.training(trained_here(name).settings, sample))
        if name.startswith(UPLOADED):
            files = self.files(name.removeprefix(UPLOADED))
            return (
                files
                if isinstance(files, str)
                else self.named("folder", ".", _("The folder with the tokenizer's files."))
            )
        return on_the_hub(name)

    def baseline(self, name: str, **size: int) -> Name:
        return Name(f"{call('tokviz.baselines', self.corpus(), **size)}[{literal(BASELINES[name])}]")

    def tokenizers(self, names: Iterable[str]) -> Name:
        return self.named(
            "tokenizers", {str(self.sources.label(name)): self.tokenizer(name) for name in names}
        )

    def stepping(self, result: str) -> Name:
        step = {"step": self.scene.step} if self.scene.step else {}
        return call(f"{result}.show", [self.sources.setup.sentence], **step)


def _plain(spec: dict[str, Any]) -> str:
    """BERT's normalizer strips accents if it lowercases, unless it is told otherwise."""
    normalizer = spec["normalizer"] or {}
    if normalizer.get("strip_accents", False) is None:
        spec = spec | {"normalizer": normalizer | {"strip_accents": normalizer["lowercase"]}}
    return json.dumps(spec)
