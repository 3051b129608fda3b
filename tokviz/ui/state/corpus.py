"""The corpus that the scene names."""

from typing import Any

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.formats.plain import from_text
from tokviz.corpus.reading.one_file import Choices, Reading
from tokviz.corpus.reading.read import read_files
from tokviz.corpus.typed_counts import read_counts
from tokviz.errors import TokvizError
from tokviz.scenes.scene import Scene
from tokviz.screens.common import READING
from tokviz.screens.setup import Setup, shared_sample
from tokviz.screens.upload import Upload
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sharing import allowance
from tokviz.ui.state.uploads import find
from tokviz.ui.state.visit import remembered, visit
from tokviz.wording import _


def setup() -> Setup:
    """Until the scene's corpus can be read, the previous one stands in. The sidebar says why."""
    now, shown = visit(), scene()
    try:
        whole = whole_corpus(shown)
    except TokvizError:
        return Setup(shown, now.last_corpus or shared_sample(shown.sample))
    seed = shown.part_seed if shown.part == "random" else None
    now.last_corpus = (
        whole if shown.part == "all" else remembered("part", Corpus.part, whole, shown.part_size, seed)
    )
    return Setup(shown, now.last_corpus)


def whole_corpus(shown: Scene) -> Corpus:
    """While nothing has been pasted or uploaded, the sample."""
    if shown.source == "counts":
        return remembered("counts", read_counts, shown.counts)
    if shown.source == "paste" and shown.pasted:
        return remembered("pasted", _from_pasted, find(shown.pasted))
    if shown.source == "upload" and shown.upload:
        return chosen_upload(shown)[0]
    return shared_sample(shown.sample)


def chosen_upload(shown: Scene) -> tuple[Corpus, list[Reading]]:
    return remembered("upload", _from_files, find(shown.upload or ""), _choices(shown))


def readings_of(shown: Scene) -> list[Reading]:
    """What can be chosen in the upload, also while it is refused for want of a column or a header."""
    try:
        return chosen_upload(shown)[1]
    except TokvizError:
        choices = _choices(shown) | {"all_columns": True, "column": None}
        return remembered("whole tables", _from_files, find(shown.upload or ""), choices)[1]


def _choices(shown: Scene) -> dict[str, Any]:
    return {name: shown.get(name) for name in READING}


def _from_pasted(upload: Upload) -> Corpus:
    return from_text(upload.text, _("Your text"))


def _from_files(upload: Upload, choices: dict[str, Any]) -> tuple[Corpus, list[Reading]]:
    return read_files([*upload.opened()], Choices(**choices), allowance().file_bytes)
