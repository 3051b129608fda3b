"""Which files of a folder or an archive belong to a tokenizer. A model's folder holds its weights too."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain
from pathlib import Path, PurePath, PureWindowsPath

from tokviz import limits
from tokviz.encoding.loading import model_folder, sentencepiece_model, tiktoken_ranks
from tokviz.errors import TokvizError, unreadable
from tokviz.wording import file_size, listed

Files = Mapping[str, bytes]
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
OPENING_BYTES = 300  # enough to tell a format


def files_at(path: Path, as_model: bool = False) -> Files:
    """A file that records its pipeline is read alone, unless it is to stand for its model, as a vocab.txt does."""
    folder = path if path.is_dir() else path.parent

    def read(name: str, size: int) -> bytes:
        with (folder / name).open("rb") as file:
            return file.read(size)

    try:
        if path.is_dir():
            return _chosen(_names_in(folder), read)
        usual = next((names for names in _file_sets([path.name]) if path.name in names), [path.name])
        has_settings = as_model or path.name in ("vocab.txt", "vocab.json", "merges.txt")
        return _chosen(_names_in(folder) if has_settings else [], read, usual)
    except OSError as error:
        raise unreadable(error.filename or path, error) from error


def _names_in(folder: Path) -> list[str]:
    paths = [*folder.iterdir(), *folder.glob(f"{model_folder.TEMPLATES}/*")]
    return [_short_name(path) for path in paths if path.is_file()]


def _short_name(path: PurePath) -> str:
    """Without its folders, but for the one that holds chat templates."""
    is_template = path.parent.name == model_folder.TEMPLATES
    return f"{model_folder.TEMPLATES}/{path.name}" if is_template else path.name


def unzipped(files: Files) -> Files:
    """An archive is read as a folder is: only the tokenizer's files are unpacked."""
    name = next((name for name, data in files.items() if data.startswith(b"PK\x03\x04")), None)
    if name is None:
        return files
    try:
        with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
            # Some programs write backslashes, and a Windows path takes both kinds.
            members = {_short_name(PureWindowsPath(each)): each for each in archive.namelist()}
            return _chosen(members, lambda member, size: _member(archive, members[member], size))
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise TokvizError("{name} is damaged or incomplete. Download or pack it again.", name=name) from error


def _member(archive: zipfile.ZipFile, name: str, size: int) -> bytes:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TokvizError("{name} has a password or an unusual compression. Unpack it first.", name=name)
    with archive.open(name) as member:
        return member.read(size)


def _chosen(names: Collection[str], read: Callable[[str, int], bytes], main: Sequence[str] = ()) -> Files:
    """Of a folder's files, one tokenizer's. `read` gives at most so many bytes of one."""
    if not main:
        found = [each for each in _file_sets(names) if set(each) <= set(names)]
        if len(found) > 1 and found[0] not in FILE_SETS:
            raise TokvizError("There are several tokenizers here: {files}. Give one.", files=listed(found))
        others = ([name] for name in sorted(names) if _is_model_or_ranks(read(name, OPENING_BYTES)))
        main = next(chain(found, others), ())
    chosen = [*main, *model_folder.settings_among(sorted(names))]
    files = {name: read(name, limits.TOKENIZER_BYTES + 1) for name in chosen}
    for name, data in files.items():
        check_size(name, len(data))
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


def _is_model_or_ranks(opening: bytes) -> bool:
    return bool(sentencepiece_model.OPENING.match(opening) or tiktoken_ranks.OPENING.match(opening))
