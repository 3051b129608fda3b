"""Cards about real models must work with no network. Then a tokenizer that is trained here stands in."""

from tokenizers import Tokenizer, decoders, models

from tokviz.caching import once
from tokviz.corpus.samples import sample
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.encoding.loading.pretrained import from_hub
from tokviz.encoding.short_list import LLMS
from tokviz.errors import TokvizError
from tokviz.training.pipeline import patterns
from tokviz.training.train import train

MERGES = 2000
CODE_TEXTS = 8


@once
def for_cards(name: str) -> tuple[Encoder, bool]:
    """And whether it is the real one. It is decided once, so that a card's text and its page agree."""
    try:
        return from_hub(name), True
    except TokvizError:
        return _stand_in(name in LLMS), False


@once
def _stand_in(is_recent: bool) -> Encoder:
    """Like today's LLMs, the recent one splits numbers into digits, and has seen some code."""
    kind = Tokenizer(models.BPE())
    kind.pre_tokenizer = patterns.bytes_split_by(patterns.QWEN if is_recent else patterns.GPT2)
    kind.decoder = decoders.ByteLevel()
    code = sample("python-code").texts[:CODE_TEXTS] if is_recent else []
    run = train([*sample("english").texts, *code], kind, merges=MERGES, show_progress=False)
    return encoder_of(run)
