"""Tokenizers from the Hugging Face hub. Only tokenizer files are fetched, and each only once."""

import re
import threading
from concurrent.futures import Future
from pathlib import Path

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.wording import N_, file_size, listed

SHORT_LIST: dict[str, str] = {
    N_("BERT cased"): "google-bert/bert-base-cased",
    N_("BERT uncased"): "google-bert/bert-base-uncased",
    N_("BERT multilingual"): "google-bert/bert-base-multilingual-cased",
    "GPT-2": "openai-community/gpt2",
    "RoBERTa": "FacebookAI/roberta-base",
    "XLM-R": "FacebookAI/xlm-roberta-base",
    "T5": "google-t5/t5-small",
    "SmolLM2": "HuggingFaceTB/SmolLM2-135M-Instruct",
}
NAME = re.compile(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)
FILE_SETS = (("tokenizer.json",), ("vocab.json", "merges.txt"), ("vocab.txt",))
PATIENCE = 6  # seconds for the hub to answer


class HubUnreachableError(TokvizError):
    pass


def fetch(name: str) -> dict[str, bytes]:
    """A model's tokenizer files, by their names. The name is never taken for a path."""
    from huggingface_hub import hf_hub_download

    if paths := stored_files(name):
        return {path.name: path.read_bytes() for path in paths}
    for files in FILE_SETS:
        if all(_exists(name, file) for file in files):
            try:
                return {file: Path(hf_hub_download(name, file)).read_bytes() for file in files}
            except Exception as error:  # the hub's client lets through the errors of whatever it calls
                raise HubUnreachableError(
                    "The download of {name} was interrupted. Check the network, and try again.", name=name
                ) from error
    raise TokvizError(
        "The hub gives no tokenizer.json, vocab.json or vocab.txt for {name}. Check the name. "
        "For a private or gated model, log in with `hf auth login`.",
        name=name,
    )


def stored_files(name: str) -> list[Path]:
    """Those that an earlier fetch left on this computer."""
    from huggingface_hub import try_to_load_from_cache

    if not NAME.fullmatch(name) or ".." in name or "--" in name or name.endswith((".", "-", ".git")):
        raise TokvizError(
            "{name} is not the name of a model. Give a name such as 'openai-community/gpt2'.",
            name=listed([name]),
        )
    for files in FILE_SETS:
        cached = [try_to_load_from_cache(name, file) for file in files]
        if all(isinstance(path, str) for path in cached):
            return [Path(str(path)) for path in cached]
    return []


def _exists(name: str, file: str) -> bool:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    answer: Future[int] = Future()

    def ask() -> None:
        try:
            answer.set_result(get_hf_file_metadata(hf_hub_url(name, file), timeout=PATIENCE).size or 0)
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()  # no timeout covers looking up the host's address
    try:
        size = answer.result(PATIENCE)
    except Exception as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            return False
        raise HubUnreachableError(
            "The model hub cannot be reached, and {name} has not been fetched before. Connect and try "
            "again. Before a class, `tokviz fetch` downloads the listed tokenizers.",
            name=name,
        ) from error
    if size > limits.TOKENIZER_BYTES:
        raise TokvizError(
            "{file} of {name} is larger than {size}. Choose another model.",
            file=file,
            name=name,
            size=file_size(limits.TOKENIZER_BYTES),
        )
    return True
