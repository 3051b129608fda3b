"""The one place where a name in a scene becomes a tokenizer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Condition
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache, cached

from tokviz import limits
from tokviz.caching import once
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.samples import sample
from tokviz.encoding.baselines import SINGLE_CHARACTERS, WHOLE_WORDS, baselines_of, ranked_units
from tokviz.encoding.encoder import Encoder, encoder_of, encoder_owning, without_cache
from tokviz.encoding.extension import extension_settings, pipeline_to_extend
from tokviz.encoding.loading.pretrained import from_hub
from tokviz.encoding.loading.recognising import from_files
from tokviz.encoding.short_list import NAMED, SHORT_LIST, on_the_hub
from tokviz.errors import TokvizError
from tokviz.models.choosing import pretrained_model
from tokviz.models.counting import COUNTING_MODEL, CountingModel
from tokviz.models.model import LanguageModel
from tokviz.models.weights import OFFERED
from tokviz.screens.common import AS_ADDED, CHARACTERS, OURS, TRAINED_HERE, UNIGRAM, UPLOADED, WORDS, Fork
from tokviz.screens.setup import Setup, forked
from tokviz.screens.stand_ins import for_cards
from tokviz.screens.upload import Upload
from tokviz.training.files.storage import load
from tokviz.training.merging.settings import Settings, settings_for
from tokviz.training.progress import Progress, silently
from tokviz.training.requests import AnyRun, Request, fulfilled
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.views.blocks import Blocks
from tokviz.wording import N_, _

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Meanwhile = Callable[[list[Any]], Blocks]  # from the runs that are ready, while the others train

COUNTING = "~counting"  # the language model that is not pretrained
BASELINES = {WORDS: WHOLE_WORDS, CHARACTERS: SINGLE_CHARACTERS}
LABELS: dict[str, str] = {
    **{name: name for name in NAMED},
    COUNTING: COUNTING_MODEL,
    OURS: N_("The tokenizer trained here"),
    UNIGRAM: N_("Unigram, trained here"),
    AS_ADDED: N_("The same, as added tokens"),
    WORDS: N_("Whole words"),
    CHARACTERS: N_("Single characters"),
    TRAINED_HERE[0]: N_("Bytes, from English"),
    TRAINED_HERE[1]: N_("Bytes, from Korean"),
    TRAINED_HERE[2]: N_("WordPiece, from English"),
}


class Sources:
    """These train at once and have no uploads, which suits the site and a card's text.

    The app has its own `trained`, `check_entries`, `fetched`, `upload`, `remembered` and `may_stand_in`.
    """

    file_bytes = limits.APP_CORPUS_BYTES  # that an upload may unpack to

    def __init__(self, setup: Setup, may_stand_in: bool = False) -> None:
        self.setup, self.scene, self.corpus = setup, setup.scene, setup.corpus
        self._may_stand_in = may_stand_in

    def trained(
        self, purpose: str, requests: Sequence[Request], corpus: Corpus, meanwhile: Meanwhile | None = None
    ) -> list[Any]:
        """A run for each request. A host may keep the latest of each `purpose`."""
        return [run_for(corpus, request) for request in requests]

    def check_entries(self, entries: int) -> None:
        """A host may refuse a vocabulary of this size, before any work is done on it."""

    def fetched(self, name: str) -> Encoder:
        return from_hub(name)

    def upload(self, id: str) -> Upload:
        raise TokvizError("Your own text needs the tokviz app.")

    def remembered(self, name: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For slow work. A host may keep the latest result of each `name`, until the arguments change."""
        return function(*arguments)

    def may_stand_in(self, name: str) -> bool:
        """Whether a tokenizer trained here may take the place of this one, if it cannot be fetched."""
        return self._may_stand_in and name in SHORT_LIST

    def tokenizer(self, name: str) -> AnyRun | Encoder:
        if name == OURS:
            return self.run()
        if name == AS_ADDED:
            return self.remembered("as added", as_added_tokens, self.run())
        if name == UNIGRAM:
            return self.pruning()
        if name in BASELINES:
            return self.baseline(name)
        if name in TRAINED_HERE:
            return trained_here(name)
        return self.pretrained(name)

    def is_stand_in(self, name: str) -> bool:
        return self.may_stand_in(name) and not for_cards(name)[1]

    def label(self, name: str) -> str:
        if self.is_stand_in(name):
            return _("In place of {name}", name=name)
        if not name.startswith(UPLOADED):
            return LABELS.get(name, name)
        file = name[-6:]
        with suppress(TokvizError):
            file = self.upload(name.removeprefix(UPLOADED)).name
        if place := self._place_among_uploads(name):  # two files often have one name
            return _("Upload {number}: {file}", number=place + 1, file=file)
        return _("Uploaded {file}", file=file)

    def pretrained(self, name: str) -> Encoder:
        if name.startswith(UPLOADED):
            upload = self.upload(name.removeprefix(UPLOADED))
            return self.remembered(f"tokenizer {self._place_among_uploads(name)}", _opened, upload)
        return for_cards(name)[0] if self.may_stand_in(name) else self.fetched(name)

    def _place_among_uploads(self, name: str) -> int:
        id = name.removeprefix(UPLOADED)
        return [*self.scene.tokenizer_uploads, id].index(id)

    def baseline(self, name: str, vocab_size: int | None = None) -> Encoder:
        words, characters = self.remembered("units", ranked_units, self.corpus)
        slot = name if vocab_size is None else f"{name}, fewer"
        return self.remembered(slot, _baseline, name, words, characters, vocab_size)

    def settings_from_scratch(self) -> Settings:
        if self.setup.kind == "custom":
            self.check_entries(self.setup.get("custom.unused"))
        return self.setup.settings

    def settings(self) -> Settings:
        if not self.scene.extended:
            return self.settings_from_scratch()
        arguments = {name: self.setup.get(name) for name in ("min_frequency", "ties", "merges")}
        return extension_settings(pipeline_to_extend(self.pretrained(self.scene.extended)), **arguments)

    def run(self) -> Run:
        """The run that the common values describe, or the saved one that is open."""
        saved = self.scene.saved_run
        run = self.saved(saved) if saved else self._with_forks(self.scene.what_if)
        if isinstance(run, UnigramRun):
            raise TokvizError(
                "The saved run is of Unigram, which has no merges. See it on the Unigram page, or close it."
            )
        added = self.scene.added_tokens.split()
        # A training that goes on from a pretrained tokenizer has no control for them.
        if added and (saved or not self.scene.extended):
            return self.remembered("added", Run.with_tokens, run, added)
        return run

    def _with_forks(self, forks: tuple[Fork, ...]) -> Run:
        """Each fork names a candidate of the run before it. Of those runs only the settings are remembered."""
        settings = self.settings()
        if forks:
            slot = f"fork {len(forks)}"
            settings = self.remembered(slot, self._forked, forks, (self.corpus.fingerprint, settings))
        run: Run = self.trained("fork" if forks else "sidebar", [settings], self.corpus)[0]
        return run

    def _forked(self, forks: tuple[Fork, ...], _training: object) -> Settings:
        """`_training` is there so that another corpus or other settings count as other arguments."""
        before = self._with_forks(forks[:-1])
        return forked(before, forks[-1]) or before.settings

    def counting_model(self, context: int) -> LanguageModel:
        return self.remembered("counting model", _counted, self.run(), self.counted_part(), context)

    def counted_part(self) -> Corpus:
        return self.remembered("counted part", Corpus.within, self.corpus, limits.APP_COUNTED_CHARACTERS)

    def pretrained_model(self, name: str) -> LanguageModel:
        return loaded_model(name)

    def pruning(self) -> UnigramRun:
        return self.saved_pruning() or self.trained("unigram", [self.setup.unigram_settings], self.corpus)[0]

    def saved(self, id: str) -> AnyRun:
        return self.remembered("saved run", lambda upload: load(upload.opened()[0]), self.upload(id))

    def saved_pruning(self) -> UnigramRun | None:
        with suppress(TokvizError):  # the pages that need a saved run report it
            if (id := self.scene.saved_run) and isinstance(run := self.saved(id), UnigramRun):
                return run
        return None


@cached(LRUCache(32), key=lambda corpus, request: (corpus.fingerprint, request), condition=Condition())
def run_for(corpus: Corpus, request: Request) -> Any:
    """Cards often share a training."""
    return fulfilled(corpus, request)


@once
def trained_here(name: str) -> Run:
    """One of `TRAINED_HERE`."""
    corpus, kind = name.removeprefix("~").split("-")
    run: Run = run_for(sample(corpus), settings_for(kind, merges=2000))
    return run


@cached(
    LRUCache(4), key=lambda run, corpus, context: (run, corpus.fingerprint, context), condition=Condition()
)
def _counted(run: Run, corpus: Corpus, context: int) -> LanguageModel:
    """A class that follows a card shares one."""
    return CountingModel(encoder_of(run), corpus, context)


@cached(LRUCache(len(OFFERED)), key=lambda name, progress=None: name, condition=Condition())
def loaded_model(name: str, progress: Progress = silently) -> LanguageModel:
    """Once for all visitors. The name is never read as a path."""
    return pretrained_model(on_the_hub(name), progress)


def as_added_tokens(run: Run, step: int | None = None) -> Encoder:
    """The usual mistake: the tokens of the first merges are added whole."""
    return encoder_owning(without_cache(run.as_added_tokens(step)))


def _opened(upload: Upload) -> Encoder:
    return encoder_owning(*from_files(dict(upload.files)))


def _baseline(name: str, words: list[str], characters: list[str], size: int | None) -> Encoder:
    return baselines_of(words, characters, size)[BASELINES[name]]
