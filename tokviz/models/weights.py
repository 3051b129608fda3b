"""A pretrained model's weights: whether they are here, and fetching them."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tokviz.encoding.loading.hub import listing, refusal_for, stored
from tokviz.encoding.short_list import on_the_hub
from tokviz.errors import TokvizError
from tokviz.training.progress import Progress, silently
from tokviz.wording import N_

OFFERED = ("GPT-2", "SmolLM2")
SWITCHED_OFF = "TOKVIZ_NO_LLM"  # an environment variable, for a computer with little memory
WEIGHTS, INDEX = "model.safetensors", "model.safetensors.index.json"
DOWNLOADING = N_("Downloading, in megabytes")


def has_torch() -> bool:
    return find_spec("torch") is not None


def install_command(extra: str) -> str:
    """For the Python that is running, in which pip finds tokviz already installed and adds only the extra."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install "tokviz-lab[{extra}]"'


def can_run_models() -> bool:
    """Whether the app and the course use pretrained ones."""
    return has_torch() and not os.environ.get(SWITCHED_OFF)


def has_weights(name: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    name = on_the_hub(name)
    return bool(stored(name)) and any(
        isinstance(try_to_load_from_cache(name, file), str) for file in (WEIGHTS, INDEX)
    )


def fetch_weights(name: str, progress: Progress = silently) -> None:
    """Only safetensors files, which hold no code. The hub is asked only for those that are not here."""
    name = on_the_hub(name)
    try:
        _file(name, "config.json", progress)
        if _file(name, WEIGHTS, progress):
            return
        if not (index := _file(name, INDEX, progress)):
            raise TokvizError(
                "{name} has no weights in the safetensors format. Choose another model.", name=name
            )
        for shard in sorted(set(json.loads(index.read_bytes())["weight_map"].values())):
            _file(name, shard, progress)
    except Exception as error:  # the hub's client lets through the errors of whatever it calls
        raise refusal_for(name, error) from error


def _file(name: str, file: str, progress: Progress) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    if isinstance(cached := try_to_load_from_cache(name, file), str):
        return Path(cached)
    if file == WEIGHTS and isinstance(try_to_load_from_cache(name, INDEX), str):
        return None
    if file not in listing(name)[1]:
        return None
    done = total = 0

    class Reporting(tqdm):  # type: ignore[type-arg]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            nonlocal done, total
            done, total = options.get("initial", 0), options.get("total") or total
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            progress(DOWNLOADING, min(done, total) // 10**6, total // 10**6)

    return Path(hf_hub_download(name, file, tqdm_class=Reporting))
