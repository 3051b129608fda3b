"""Which class reads which tokenizer.json."""

from tokviz.encoding.models.bpe import Bpe
from tokviz.encoding.models.model import Model
from tokviz.encoding.models.unigram import Unigram
from tokviz.encoding.models.wordlevel import WordLevel
from tokviz.encoding.models.wordpiece import WordPiece

MODELS: dict[str, type[Model]] = {model.name: model for model in (Bpe, WordPiece, Unigram, WordLevel)}
