"""A pretrained tokenizer, made ready once and then shared."""

from collections import defaultdict
from dataclasses import dataclass, field
from threading import Lock

from cachetools.func import lru_cache

from tokviz.encoding.encoder import Encoder, encoder_owning
from tokviz.encoding.loading.config import Config
from tokviz.encoding.loading.folders import Files
from tokviz.encoding.loading.hub import LLMS, NAMED, SHORT_LIST, fetch
from tokviz.encoding.loading.recognising import from_files

_TURNS: defaultdict[str, Lock] = defaultdict(Lock)


@dataclass(frozen=True, eq=False)
class Opened:
    encoder: Encoder
    config: Config = field(default_factory=Config)
    notes: tuple[str, ...] = ()


def opened(files: Files) -> Opened:
    loaded = from_files(files)
    if loaded.config.chat_template:  # it may use special tokens that only the settings name
        loaded.config.add_tokens(loaded.tokenizer)
    return Opened(encoder_owning(loaded.tokenizer), loaded.config, loaded.notes)


def from_hub(name: str) -> Opened:
    """By its label or its name on the hub. Those who ask together wait for the first."""
    with _TURNS[name := NAMED.get(name, name.strip())]:
        return _from_hub(name)


@lru_cache(maxsize=len(NAMED) + 2)
def _from_hub(name: str) -> Opened:
    return opened(fetch(name, for_chat=name in LLMS.values() or name not in SHORT_LIST.values()))
