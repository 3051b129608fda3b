"""Writing files so that a failure leaves what was there."""

import os
import shutil
import stat
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from tokviz.errors import TokvizError
from tokviz.wording import N_, Message

UNWRITABLE = N_("Cannot write {place}: {reason}. Choose another place.")


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    write_files({Path(path): data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Each is written beside its place, and none is moved in until all have been written.

    A file that is replaced keeps its permissions, and a link keeps pointing to it.
    """
    drafts: dict[Path, Path] = {}
    try:
        for given, data in files.items():
            check_file(path := given.expanduser())
            with _explained(path):
                if _is_stream(path):
                    path.write_bytes(data)
                    continue
                place = path.resolve()
                place.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = draft = place.with_name(f".tokviz-{uuid.uuid4().hex}")
                draft.touch()
                if place.exists():
                    shutil.copymode(place, draft)  # first, so that a private file is never open to others
                draft.write_bytes(data)
        for path, draft in drafts.items():
            with _explained(path):
                draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def check_file(path: Path) -> None:
    """Raise now if the file could not be written later. Nothing is left behind."""
    with _explained(path):
        if path.is_dir():
            raise TokvizError("{path} is a folder. Give the name of a file.", path=path)
        # A read-only file can still be replaced by renaming, and by the administrator. Its owner meant neither.
        if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise TokvizError("Cannot write {path}: it is read-only. Choose another place.", path=path)
        if not _is_stream(path):
            _try_writing_in(path.resolve().parent)


def check_folder(folder: str | os.PathLike[str]) -> None:
    """Raise now if files could not be written there later."""
    with _explained(folder, N_("Cannot write into {place}: {reason}. Choose another place.")):
        _try_writing_in(Path(folder).expanduser().absolute())


def _try_writing_in(folder: Path) -> None:
    TemporaryFile(dir=next(place for place in (folder, *folder.parents) if place.exists())).close()


def _is_stream(path: Path) -> bool:
    """Such as /dev/null or a pipe, which must not be replaced by a file."""
    return path.exists() and not path.is_file()


@contextmanager
def _explained(place: object, fault: Message = UNWRITABLE) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # a loop of links is the latter
        reason = getattr(error, "strerror", None) or error
        raise TokvizError(fault.filled(place=place, reason=reason)) from error
