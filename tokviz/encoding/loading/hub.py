"""Tokenizers from the Hugging Face hub. Only tokenizer files are fetched, and each only once."""

import errno
import json
import re
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokviz import limits
from tokviz.encoding.loading import model_folder
from tokviz.encoding.loading.folders import FILE_SETS
from tokviz.errors import TokvizError
from tokviz.wording import N_, _, file_size, listed

# None is gated. Where the makers' own repository is, these are well-known copies of it.
LLMS = {
    "GPT-4o (gpt-oss)": "openai/gpt-oss-20b",
    "Llama 2": "unsloth/llama-2-7b-chat",
    "Llama 3": "NousResearch/Meta-Llama-3-8B-Instruct",
    "Qwen3": "Qwen/Qwen3-0.6B",
    "DeepSeek-V3": "deepseek-ai/DeepSeek-V3",
    "Mistral": "unsloth/mistral-7b-instruct-v0.3",
    "SmolLM2": "HuggingFaceTB/SmolLM2-135M-Instruct",
}
SHORT_LIST: dict[str, str] = {
    **LLMS,
    "GPT-4 (cl100k)": "Xenova/gpt-4",
    "GPT-2": "openai-community/gpt2",
    N_("BERT cased"): "google-bert/bert-base-cased",
    N_("BERT uncased"): "google-bert/bert-base-uncased",
    N_("BERT multilingual"): "google-bert/bert-base-multilingual-cased",
    N_("BERT Korean (KLUE)"): "klue/bert-base",
    "RoBERTa": "FacebookAI/roberta-base",
    "XLM-R": "FacebookAI/xlm-roberta-base",
    "T5": "google-t5/t5-small",
}
GATED = {"Gemma 3": "google/gemma-3-1b-it"}  # for those who have accepted its licence
NAMED = SHORT_LIST | GATED
NAME = re.compile(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)
LICENCE_FILES = ("LICENSE", "NOTICE")  # a site that copies a vocabulary must pass them on
PATIENCE = 6  # seconds for the hub to answer


class HubUnreachableError(TokvizError):
    pass


@dataclass(frozen=True)
class Stored:
    """A model's tokenizer files in the hub's cache, all of one commit."""

    commit: str
    files: dict[str, Path]
    notes: tuple[str, ...] = ()  # if some may be missing


def fetch(name: str, renew: bool = False) -> Stored:
    """The name is never taken for a path. With `renew`, the hub is asked again, and only all the files will do."""
    had = stored(name)
    if had and not had.notes and not renew and had.files.keys() & {"tokenizer.json", *model_folder.FILES}:
        return had
    try:
        return _download(name)
    except Exception as error:  # the hub's client lets through the errors of whatever it calls
        if had and not (renew and had.notes):
            return had
        raise (error if isinstance(error, TokvizError) else refusal_for(name, error)) from error


def stored(name: str) -> Stored | None:
    """What a whole download left on this computer, or else what another program did."""
    from huggingface_hub import try_to_load_from_cache

    if not NAME.fullmatch(name) or ".." in name or "--" in name or name.endswith((".", "-", ".git")):
        raise TokvizError(
            "{name} is not the name of a model. Give a name such as 'openai-community/gpt2'.",
            name=listed([name]),
        )

    def cached(files: Any, commit: str | None = None) -> dict[str, Path]:
        paths = {file: try_to_load_from_cache(name, file, revision=commit) for file in files}
        return {file: Path(path) for file, path in paths.items() if isinstance(path, str)}

    with suppress(OSError, ValueError):
        commit, names = json.loads(_receipt(name).read_bytes())
        if len(whole := cached(names, commit)) == len(names):
            return Stored(commit, whole)
    with suppress(OSError, StopIteration):
        best = next(files for files in FILE_SETS if len(cached(files)) == len(files))
        files = cached([*best, *model_folder.FILES])
        note = _(
            "{name} could not be fetched whole, so its settings or its chat template may be missing.",
            name=name,
        )
        return Stored(files[best[0]].parent.name, files, (note,))
    return None


def _receipt(name: str) -> Path:
    """The cache cannot tell a file that a model lacks from one that was never fetched. So a download lists them."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "tokviz.json")


def _download(name: str) -> Stored:
    """By commit, so that a download that fails halfway spoils nothing that was here."""
    from huggingface_hub import hf_hub_download

    best = next((files for files in FILE_SETS if all(metadata_of(name, file) for file in files)), None)
    if best is None:
        raise TokvizError(
            "The hub has no tokenizer's files for {name}. Check the name. For a private model, log in with "
            "`hf auth login`.",
            name=name,
        )
    commit, files = metadata_of(name, best[0]).commit_hash, {}
    for file in (*best, *model_folder.FILES, *LICENCE_FILES):
        if (found := metadata_of(name, file)) and (found.size or 0) > limits.TOKENIZER_BYTES:
            raise TokvizError(
                "{file} of {name} is larger than {size}. Choose another model.",
                file=file,
                name=name,
                size=file_size(limits.TOKENIZER_BYTES),
            )
        if found:
            files[file] = Path(hf_hub_download(name, file, revision=commit))
    _receipt(name).write_text(json.dumps([commit, list(files)]), "utf-8")
    return Stored(commit, files)


def metadata_of(name: str, file: str) -> Any:
    """None if the model lacks this file."""
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url

    answer: Future[Any] = Future()

    def ask() -> None:
        try:
            answer.set_result(get_hf_file_metadata(hf_hub_url(name, file), timeout=PATIENCE))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()  # no timeout covers looking up the host's address
    try:
        return answer.result(PATIENCE)
    except errors.HfHubHTTPError as error:
        if error.response.status_code == 404 and not isinstance(error, errors.RepositoryNotFoundError):
            return None
        raise


def refusal_for(name: str, error: Exception) -> TokvizError:
    """Each cause has its own remedy."""
    from huggingface_hub import errors, get_token

    response: Any = getattr(error, "response", None)
    match error, getattr(response, "status_code", None):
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
                "Offline mode is on, and {name} has not been fetched before. Unset HF_HUB_OFFLINE, and try again.",
                name=name,
            )
        case OSError(filename=path, errno=number), _ if path or number == errno.ENOSPC:
            return TokvizError(
                "{name} cannot be saved in the cache: {reason}. Set HF_HOME to a folder that you can write to.",
                name=name,
                reason=error.strerror,
            )
    return HubUnreachableError(
        "The model hub cannot be reached, and {name} has not been fetched before. Connect and try "
        "again. Before a class, `tokviz fetch` downloads the listed tokenizers.",
        name=name,
    )
