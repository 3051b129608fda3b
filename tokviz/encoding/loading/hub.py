"""Tokenizers from the Hugging Face hub. Only tokenizer files are fetched, and each only once."""

import errno
import json
import re
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from tokviz.encoding.loading.folders import FILE_SETS, check_size
from tokviz.encoding.loading.model_folder import settings_among
from tokviz.errors import TokvizError
from tokviz.wording import listed
from tokviz.writing import write_file

NAME = re.compile(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)
LICENCE_FILES = ("LICENSE", "NOTICE")  # a site that copies a vocabulary must pass them on
PATIENCE = 6  # seconds for the hub to answer


class HubUnreachableError(TokvizError):
    pass


def fetch(name: str, renew: bool = False) -> Path:
    """Its folder in the hub's cache. With `renew`, the hub is asked again, and only all the files will do."""
    had, whole = stored(name), stored_whole(name)
    try:
        return whole if whole and not renew else _download(name)
    except Exception as error:  # the hub's client lets through the errors of whatever it calls
        if had and (whole or not renew):
            return had
        raise refusal_for(name, error) from error


def stored(name: str) -> Path | None:
    """What a whole download left on this computer, or else what another program did. A name is never a path."""
    if not NAME.fullmatch(name) or ".." in name or "--" in name or name.endswith((".", "-", ".git")):
        raise TokvizError(
            "{name} is not the name of a model. Give a name such as 'openai-community/gpt2'.",
            name=listed([name]),
        )
    return stored_whole(name) or next(filter(None, (_cached(name, "main", each) for each in FILE_SETS)), None)


def stored_whole(name: str) -> Path | None:
    with suppress(OSError, ValueError):
        return _cached(name, *json.loads(_receipt(name).read_bytes()))
    return None


def _cached(name: str, revision: str, files: Sequence[str]) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file, revision=revision) for file in files]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _receipt(name: str) -> Path:
    """The cache cannot tell a file that a model lacks from one that was never fetched. So a download lists them."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "tokviz.json")


def _download(name: str) -> Path:
    """By commit, so that a download that fails halfway spoils nothing that was here."""
    from huggingface_hub import hf_hub_download

    commit, sizes = listing(name)
    best = next((files for files in FILE_SETS if sizes.keys() >= set(files)), None)
    if best is None:
        raise TokvizError("The hub has no tokenizer's files for {name}. Check the name.", name=name)
    files = [*best, *settings_among(sizes), *sizes.keys() & LICENCE_FILES]
    for file in files:
        check_size(f"{name}/{file}", sizes[file])
    paths = [hf_hub_download(name, file, revision=commit) for file in files]
    write_file(_receipt(name), json.dumps([commit, files]).encode(), overwrite=True)
    return Path(paths[0]).parent


def listing(name: str) -> tuple[str, dict[str, int]]:
    """A model's latest commit, and its files with their sizes."""
    from huggingface_hub import HfApi

    answer: Future[Any] = Future()

    def ask() -> None:
        try:
            answer.set_result(HfApi().model_info(name, files_metadata=True, timeout=PATIENCE))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()  # no timeout covers looking up the host's address
    model = answer.result(PATIENCE)
    return model.sha, {file.rfilename: file.size or 0 for file in model.siblings}


def refusal_for(name: str, error: BaseException) -> TokvizError:
    """Each cause has its own remedy."""
    from huggingface_hub import errors, get_token

    if isinstance(error, errors.LocalEntryNotFoundError):  # the client has given up
        error = error.__cause__ or error
    response: Any = getattr(error, "response", None)
    match error, getattr(response, "status_code", None):
        case TokvizError() as refusal, _:
            return refusal
        case _, 401 if get_token():  # to a good token, the hub says that a missing model is not found
            return TokvizError(
                "The hub does not accept your access token, which is wrong or has expired. Log in again with "
                "`hf auth login`, or unset HF_TOKEN."
            )
        case errors.GatedRepoError(), _:
            return TokvizError(
                "{name} is gated. Accept its licence on its page of the hub, and log in with `hf auth login`.",
                name=name,
            )
        case (errors.RepositoryNotFoundError(), _) | (_, 401):
            return TokvizError(
                "The hub has no public model {name}. Check the name. For a private model, log in with "
                "`hf auth login`.",
                name=name,
            )
        case _, 403 if reason := response.headers.get("X-Error-Message"):
            return TokvizError(
                "The hub refused your access token for {name}: {reason} Change the token's permissions in your "
                "settings on the hub.",
                name=name,
                reason=reason,
            )
        case _, 403:
            return HubUnreachableError(
                "A proxy or firewall refused the download of {name} (error 403). Try another network, or "
                "download its tokenizer.json elsewhere and open that file.",
                name=name,
            )
        case _, 429:
            return HubUnreachableError(
                "The hub has had too many requests from this network (error 429). Wait a few minutes, and try "
                "{name} again.",
                name=name,
            )
        case errors.OfflineModeIsEnabled(), _:
            return HubUnreachableError(
                "Offline mode is on, and tokviz has not fetched {name} yet. Unset HF_HUB_OFFLINE, and try again.",
                name=name,
            )
        case OSError(filename=path, errno=number), _ if path or number == errno.ENOSPC:
            return TokvizError(
                "{name} cannot be saved in the cache: {reason}. Set HF_HOME to a folder that you can write to.",
                name=name,
                reason=error.strerror,
            )
    return HubUnreachableError(
        "The model hub cannot be reached, and tokviz has not fetched {name} yet. Connect and try "
        "again. Before a class, `tokviz fetch` downloads the listed tokenizers.",
        name=name,
    )
