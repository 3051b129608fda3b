"""Writing files so that a failure leaves what was there."""

import os
import uuid
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile

from tokviz.errors import TokvizError


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    write_files({Path(path).expanduser(): data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Each is written beside its place, and none is moved in until all have been written."""
    drafts = {path: path.parent / f".tokviz-{uuid.uuid4().hex}" for path in files}
    written = []
    try:
        for path, draft in drafts.items():
            if path.is_dir():
                raise TokvizError(f"{path} is a folder. Give the name of a file.")
            path.parent.mkdir(parents=True, exist_ok=True)
            written.append(draft)
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise TokvizError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        for draft in written:
            draft.unlink(missing_ok=True)


def check_folder(folder: str | os.PathLike[str]) -> None:
    """Raise now if files could not be written there later. Nothing is left behind."""
    path = Path(folder).expanduser().absolute()
    try:
        TemporaryFile(dir=next(place for place in (path, *path.parents) if place.exists())).close()
    except OSError as error:
        raise TokvizError(f"Cannot write into {folder}: {error.strerror}. Choose another place.") from error
