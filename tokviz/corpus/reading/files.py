"""Paths, folders, open files and archives go in; the plain files inside them come out."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from tokviz import limits
from tokviz.corpus.corpus import SURROGATE
from tokviz.corpus.reading.signatures import is_document
from tokviz.errors import TokvizError, unreadable
from tokviz.wording import N_, file_size

FileSource = str | os.PathLike[str] | BinaryIO
BLOCK = 1 << 20
CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
STANDARD_INPUT = N_("standard input")


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix


class Budget:
    """The bytes and files that a corpus may still take. An archive is charged for what it unpacks to."""

    def __init__(self, limit: int) -> None:
        self.limit = self.left = limit
        self.files = 0

    def check(self, name: str, size: int, unpacked: bool = False) -> None:
        if size <= self.left:
            return
        limit = file_size(self.limit)
        if unpacked:
            raise TokvizError(
                "When {name} is unpacked, it passes the limit of {limit}. Use a part of it.",
                name=name,
                limit=limit,
            )
        raise TokvizError(
            "With {name}, the files pass the limit of {limit}. Use a part.", name=name, limit=limit
        )

    def spend(self, name: str, size: int, unpacked: bool = False) -> None:
        self.check(name, size, unpacked)
        self.left -= size

    def count_files(self, name: str, files: int) -> None:
        self.files += files
        if self.files > limits.FILES:
            raise TokvizError(
                "{name} contains more than {limit:,} files. Join them, or use a part.",
                name=name,
                limit=limits.FILES,
            )


def name_of(source: FileSource) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return N_("the file")
    name = Path(path).absolute().name
    return STANDARD_INPUT if name == "<stdin>" else SURROGATE.sub("?", name)


def files_in(sources: Sequence[FileSource], budget: Budget) -> Iterator[File]:
    """A file is named by its path from the folder that all of them are in, so that two can be told apart."""
    depth = _common_depth(sources)
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            yield from _unpacked(_read(source, name_of(source), budget), budget)
            continue
        try:
            paths = paths_in(Path(source).expanduser(), budget)
            budget.check(name_of(source), sum(path.stat().st_size for path in paths))
            for path in paths:
                with path.open("rb") as stream:
                    name = SURROGATE.sub("?", "/".join(path.absolute().parts[depth:]))
                    yield from _unpacked(_read(stream, name, budget), budget)
        except (OSError, ValueError) as error:
            raise unreadable(source, error) from error


def _common_depth(sources: Sequence[FileSource]) -> int:
    paths = [Path(each).expanduser().absolute() for each in sources if isinstance(each, str | os.PathLike)]
    folders = [(path if os.path.isdir(path) else path.parent).parts for path in paths]  # noqa: PTH112 - it never raises
    return sum(1 for _same in takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False)))


def paths_in(path: Path, budget: Budget) -> list[Path]:
    if not path.is_dir():
        return [path]
    paths, seen = [], set()
    for folder, folders, names in os.walk(path, followlinks=True):
        if (real := Path(folder).resolve()) in seen:  # a link can lead back to a folder that has been read
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        budget.count_files(name_of(path), len(names))
        paths += [Path(folder, name) for name in names if not _is_clutter(name)]
    return sorted(filter(Path.is_file, paths), key=Path.as_posix)


def _is_clutter(name: str) -> bool:
    """Hidden files, and what operating systems and Office leave lying about."""
    return name.startswith((".", "~$")) or name in CLUTTER


def _read(stream: BinaryIO, name: str, budget: Budget) -> File:
    if isinstance(stream, io.TextIOBase) or not hasattr(stream, "read"):
        raise TokvizError(
            "read_corpus takes a path, or a file that is open in binary mode: open(path, 'rb')."
        )
    if hasattr(stream, "seekable") and stream.seekable():
        budget.check(name, stream.seek(0, os.SEEK_END))
        stream.seek(0)  # so that an upload can be read twice
    blocks = []
    while block := stream.read(BLOCK):
        budget.spend(name, len(block))
        blocks.append(block)
    return File(name, b"".join(blocks))


def _unpacked(file: File, budget: Budget, depth: int = 0) -> Iterator[File]:
    is_gzip = file.data.startswith(b"\x1f\x8b")
    if not is_gzip and not file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield file
        return
    if depth == limits.ARCHIVE_DEPTH:
        raise TokvizError(
            "{name} is inside {depth} other archives. Unpack it first.", name=file.name, depth=depth
        )
    budget.left += len(file.data)
    try:
        for inner in _gunzipped(file, budget) if is_gzip else _unzipped(file, budget):
            yield from [file] if inner is file else _unpacked(inner, budget, depth + 1)
    except (OSError, EOFError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile) as error:
        raise TokvizError(
            "{name} is damaged or incomplete. Download or pack it again.", name=file.name
        ) from error


def _gunzipped(file: File, budget: Budget) -> Iterator[File]:
    # A gzip file's own word on its size cannot be trusted, so measure it before keeping any of it.
    with gzip.open(io.BytesIO(file.data)) as stream:
        while block := stream.read(BLOCK):
            budget.spend(file.name, len(block), unpacked=True)
        stream.seek(0)
        yield File(file.name, stream.read())


def _unzipped(file: File, budget: Budget) -> Iterator[File]:
    """The members of an archive. A workbook or a document is a zip file too, and stays whole."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        budget.count_files(file.name, len(members))
        budget.spend(file.name, sum(member.file_size for member in members), unpacked=True)
        for member in members:
            # Only these two methods can be made to stop at the size that a member claims.
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise TokvizError(
                    "{name} has a password or an unusual compression. Unpack it first.", name=file.name
                )
        if is_document(archive.namelist()):
            yield file
            return
        for member in members:
            path = PurePosixPath(member.filename)
            if not member.filename.endswith("/") and not any(map(_is_clutter, path.parts)):
                with archive.open(member) as stream:
                    yield File(f"{file.name}/{path}", stream.read(member.file_size + 1))
