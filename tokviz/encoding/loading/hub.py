"""Tokenizers from the Hugging Face hub. Only tokenizer files are fetched, and each only once."""

import errno
import re
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from tokviz import limits
from tokviz.encoding.loading import config
from tokviz.encoding.loading.folders import FILE_SETS, Files
from tokviz.errors import TokvizError
from tokviz.wording import N_, file_size, listed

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
PATIENCE = 6  # seconds for the hub to answer


class HubUnreachableError(TokvizError):
    pass


def fetch(name: str, for_chat: bool = False) -> Files:
    """A model's tokenizer files, by their names. The name is never taken for a path."""
    stored = stored_files(name)
    try:
        best = next((files for files in FILE_SETS if all(_download(name, file) for file in files)), None)
        if best is None:
            raise TokvizError(
                "The hub has no tokenizer's files for {name}. Check the name. For a private model, log in with "
                "`hf auth login`.",
                name=name,
            )
        # A tokenizer.json says all but the chat template. The other formats say less.
        if "tokenizer.json" not in best or (for_chat and not _has_template(stored)):
            for file in config.FILES:
                _download(name, file)
    except TokvizError:
        if not stored:  # or else what is here must do
            raise
    return {file: path.read_bytes() for file, path in stored_files(name).items()}


def stored_files(name: str) -> dict[str, Path]:
    """The best that an earlier fetch left on this computer."""
    if not NAME.fullmatch(name) or ".." in name or "--" in name or name.endswith((".", "-", ".git")):
        raise TokvizError(
            "{name} is not the name of a model. Give a name such as 'openai-community/gpt2'.",
            name=listed([name]),
        )
    for files in FILE_SETS:
        if all(isinstance(_cached(name, file), str) for file in files):
            cached = {file: _cached(name, file) for file in (*files, *config.FILES)}
            return {file: Path(path) for file, path in cached.items() if isinstance(path, str)}
    return {}


def _has_template(files: dict[str, Path]) -> bool:
    return config.TEMPLATE in files or (
        config.SETTINGS in files and b'"chat_template"' in files[config.SETTINGS].read_bytes()
    )


def _cached(name: str, file: str) -> object:
    """Its path, or None if nothing is known, or another value if the hub has said that there is no such file."""
    from huggingface_hub import try_to_load_from_cache

    with suppress(OSError):
        return try_to_load_from_cache(name, file)
    return None


def _download(name: str, file: str) -> Path | None:
    from huggingface_hub import hf_hub_download

    if (known := _cached(name, file)) is not None:
        return Path(known) if isinstance(known, str) else None
    try:
        if _size(name, file) > limits.TOKENIZER_BYTES:
            raise TokvizError(
                "{file} of {name} is larger than {size}. Choose another model.",
                file=file,
                name=name,
                size=file_size(limits.TOKENIZER_BYTES),
            )
        return Path(hf_hub_download(name, file))
    except TokvizError:
        raise
    except Exception as error:  # the hub's client lets through the errors of whatever it calls
        if refusal := _refusal(name, error):
            raise refusal from error
        return None


def _size(name: str, file: str) -> int:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    answer: Future[int] = Future()

    def ask() -> None:
        try:
            answer.set_result(get_hf_file_metadata(hf_hub_url(name, file), timeout=PATIENCE).size or 0)
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()  # no timeout covers looking up the host's address
    return answer.result(PATIENCE)


def _refusal(name: str, error: Exception) -> TokvizError | None:
    """Each cause has its own remedy. None if the model merely lacks this file."""
    from huggingface_hub import errors

    match error, getattr(getattr(error, "response", None), "status_code", None):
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
        case _, 404:
            return None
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
