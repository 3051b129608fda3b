"""Which files of a folder or an archive belong to a tokenizer. A model's folder holds its weights too."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, groupby
from pathlib import Path, PurePath

from tokviz import limits
from tokviz.encoding.loading import sentencepiece_model, tiktoken_ranks
from tokviz.encoding.loading.model_folder import TEMPLATES, settings_among
from tokviz.errors import TokvizError, unreadable
from tokviz.wording import file_size, listed

Files = Mapping[str, bytes]
Read = Callable[[PurePath, int], bytes]  # gives at most so many bytes of a file
# The usual names, best first. Only these are asked of the hub, and they are preferred in a folder.
FILE_SETS = (
    *(("tokenizer.json",), ("vocab.json", "merges.txt"), ("vocab.txt",)),
    *(
        (f"{stem}.model",)
        for stem in ("tokenizer", "spiece", "sentencepiece.bpe", "sentencepiece", "tiktoken")
    ),
    *((f"{stem}.tiktoken",) for stem in ("qwen", "cl100k_base", "tokenizer")),
)
PREFIXED = re.compile(r"(.+-)(vocab\.json|merges\.txt|vocab\.txt)")
STRAY_COPIES = ("._", ".ipynb_checkpoints")  # that macOS and Jupyter make
OPENING_BYTES = 300  # enough to tell a format


def files_at(path: Path, as_model: bool = False) -> Files:
    """A file that records its pipeline is read alone, unless it is to stand for its model, as a vocab.txt does."""
    try:
        if path.is_dir():
            inside = [each.relative_to(path) for each in _paths_in(path, "*/*", "*/*/*", "*/*/*/*")]
            return _tokenizer_among(inside, lambda name, size: _read(path / name, size))
        usual = next((names for names in _file_sets([path.name]) if path.name in names), [path.name])
        has_settings = as_model or path.name in ("vocab.txt", "vocab.json", "merges.txt")
        beside = _paths_in(path.parent, f"{TEMPLATES}/*") if has_settings else []
        return _with_settings([path.with_name(name) for name in usual], beside, _read)
    except OSError as error:
        raise unreadable(error.filename or path, error) from error


def _paths_in(folder: Path, *deeper: str) -> list[Path]:
    return [path for path in chain(folder.iterdir(), *map(folder.glob, deeper)) if path.is_file()]


def _read(path: PurePath, size: int) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(size)


def unzipped(files: Files) -> Files:
    """An archive is read as a folder is: only the tokenizer's files are unpacked."""
    name = next((name for name, data in files.items() if data.startswith(b"PK\x03\x04")), None)
    if name is None:
        return files
    try:
        with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
            # Some programs write backslashes.
            members = {PurePath(each.replace("\\", "/")): each for each in archive.namelist()}

            def read(path: PurePath, size: int) -> bytes:
                return _member(archive, members[path], size)

            return _tokenizer_among(members, read)
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise TokvizError("{name} is damaged or incomplete. Download or pack it again.", name=name) from error


def _member(archive: zipfile.ZipFile, name: str, size: int) -> bytes:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TokvizError("{name} has a password or an unusual compression. Unpack it first.", name=name)
    with archive.open(name) as member:
        return member.read(size)


def _tokenizer_among(paths: Collection[PurePath], read: Read) -> Files:
    """Beside a tokenizer with a usual name, a list such as `low 5` is not taken for tiktoken's ranks."""
    shown = [path for path in paths if not any(part.startswith(STRAY_COPIES) for part in path.parts)]
    found = list(_by_name(shown))
    named = {each[0].parent for each in found}
    others = [path for path in sorted(shown) if not named or path.suffix in (".model", ".tiktoken")]
    found += [[path] for path in others if path.parent not in named and _is_model_or_ranks(path, read)]
    folders = {each[0].parent for each in found}
    # Those in the folders inside another's are a model's checkpoints.
    found = [each for each in found if folders.isdisjoint(each[0].parent.parents)]
    if len(found) > 1:
        several = listed(each[0].as_posix() for each in found)
        raise TokvizError("There are several tokenizers here: {files}. Give one.", files=several)
    return _with_settings(found[0], paths, read) if found else {}


def _by_name(paths: Iterable[PurePath]) -> Iterator[list[PurePath]]:
    """Files with the usual names are forms of one tokenizer, so only the best in each folder counts."""
    for folder, inside in groupby(sorted(paths, key=lambda path: path.parent), lambda path: path.parent):
        names = {path.name for path in inside}
        found = [each for each in _file_sets(names) if names.issuperset(each)]
        for each in found[:1] if found and found[0] in FILE_SETS else found:
            yield [folder / name for name in each]


def _with_settings(vocabulary: list[PurePath], paths: Iterable[PurePath], read: Read) -> Files:
    folder = vocabulary[0].parent
    beside = sorted(path.relative_to(folder).as_posix() for path in paths if path.is_relative_to(folder))
    files = {}
    for name in (*(path.name for path in vocabulary), *settings_among(beside)):
        files[name] = read(folder / name, limits.TOKENIZER_BYTES + 1)
        check_size(name, len(files[name]))
    return files


def check_size(name: str, size: int) -> None:
    if size > limits.TOKENIZER_BYTES:
        most = file_size(limits.TOKENIZER_BYTES)
        raise TokvizError("{name} is larger than {size}. Give a tokenizer's file.", name=name, size=most)


def _file_sets(names: Collection[str]) -> list[tuple[str, ...]]:
    """The usual ones, and those that `save_model(folder, "mine")` writes, such as mine-vocab.json."""
    prefixes = sorted({found[1] for name in names if (found := PREFIXED.fullmatch(name))})
    own = [(f"{prefix}vocab.json", f"{prefix}merges.txt") for prefix in prefixes]
    return [*FILE_SETS, *own, *((f"{prefix}vocab.txt",) for prefix in prefixes)]


def _is_model_or_ranks(path: PurePath, read: Read) -> bool:
    opening = read(path, OPENING_BYTES)
    return bool(sentencepiece_model.OPENING.match(opening) or tiktoken_ranks.OPENING.match(opening))
