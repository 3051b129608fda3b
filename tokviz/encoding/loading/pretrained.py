"""Other people's tokenizers, from the hub or from their files."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from tokenizers import Tokenizer

from tokviz import limits
from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.formats.plain import split_text
from tokviz.corpus.reading.signatures import SAVED_RUN
from tokviz.encoding.loading.hub import FILE_SETS, fetch
from tokviz.errors import TokvizError
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.settings import settings_for
from tokviz.wording import _, file_size, joined, listed

USUAL_SPECIALS = (
    *KINDS["wordpiece"].special_tokens,
    "<unk>",
    "<s>",
    "</s>",
    "<pad>",
    "<mask>",
    "<|endoftext|>",
)


def pretrained(source: str | os.PathLike[str]) -> Tokenizer:
    """Load a name on the Hugging Face hub, a tokenizer.json, a vocab.txt, or a folder with those files.

    A folder may hold vocab.json with merges.txt instead. Only tokenizer.json records the pipeline; for the
    others it is that of the library's class whose marker the vocabulary uses.
    """
    if not isinstance(source, str | os.PathLike):
        raise TokvizError(
            "A value of type {type} does not name a tokenizer. Give a hub name or a path.",
            type=type(source).__name__,
        )
    path = Path(source).expanduser()
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it accepts any string
        if isinstance(source, str) and not source.endswith((".json", ".txt")):
            return from_files(fetch(source))
        raise TokvizError("There is no {path}. Check the path.", path=repr(str(source)))
    if path.is_dir():
        names = next((names for names in FILE_SETS if all((path / name).is_file() for name in names)), ())
        return from_files({name: _read(path / name) for name in names})
    if path.name in FILE_SETS[1]:
        return from_files({name: _read(path.with_name(name)) for name in FILE_SETS[1]})
    return from_files({path.name: _read(path)})


def from_files(files: Mapping[str, bytes]) -> Tokenizer:
    """The files are told apart by what they hold, since downloads get renamed."""
    for name, data in files.items():
        if data.startswith(b"PK\x03\x04"):
            raise TokvizError("{name} is an archive. Unzip it, and give its tokenizer.json.", name=name)
        if re.match(SAVED_RUN, data):
            raise TokvizError(
                "{name} is a saved run. Open it with tokviz.load, or upload it in the app's sidebar.",
                name=name,
            )
    texts = {name: decode(name, data, None)[0] for name, data in files.items()}
    objects = {name: _json(name, text) for name, text in texts.items() if name.lower().endswith(".json")}
    lists = {name: split_text(text, "line") for name, text in texts.items() if name not in objects}
    vocab = next(
        (each for each in objects.values() if each and all(type(id_) is int for id_ in each.values())), None
    )
    try:
        for name, content in objects.items():
            if isinstance(content.get("model"), dict):
                return Tokenizer.from_str(texts[name])
        if vocab and len(lists) == 1:
            return _bpe(vocab, *lists.popitem())
        if not vocab and len(lists) == 1:
            return _wordpiece(*lists.popitem())
    except TokvizError:
        raise
    except BaseException as error:  # the library raises Exception, or panics
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise
        raise TokvizError(
            "Hugging Face tokenizers cannot load {files}: {reason}. Export it again.",
            files=listed(files),
            reason=str(error),
        ) from error
    problem = _("There is no tokenizer in this folder.")
    if files:
        problem = _("There is no tokenizer in {files}.", files=listed(files))
    remedy = _("Give a tokenizer.json, a vocab.txt, or a vocab.json together with its merges.txt.")
    raise TokvizError(joined([problem, remedy]))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.TOKENIZER_BYTES + 1)
    except OSError as error:
        raise TokvizError(
            "Cannot read {path}: {reason}. Check the path.", path=path, reason=error.strerror
        ) from error
    if len(data) > limits.TOKENIZER_BYTES:
        raise TokvizError(
            "{name} is larger than {size}. Give a tokenizer's file.",
            name=path.name,
            size=file_size(limits.TOKENIZER_BYTES),
        )
    return data


def _json(name: str, text: str) -> dict[str, int]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TokvizError(
            "{name} is not valid JSON: {reason}. Download or export it again.", name=name, reason=str(error)
        ) from error
    return content if isinstance(content, dict) else {}


def _wordpiece(name: str, lines: list[str]) -> Tokenizer:
    vocab = {line.rstrip(): index for index, line in enumerate(lines)}
    if "[UNK]" not in vocab:
        raise TokvizError(
            "{name} has no line [UNK], so it is not a WordPiece vocabulary. Give a vocab.txt.", name=name
        )
    # Lowercasing BERT leaves neither capitals nor whole syllables, so either one shows that it was off.
    text = "".join(
        token for token in vocab if not (token.startswith(("[", "<")) and token.endswith(("]", ">")))
    )
    lowercase = not any("A" <= character <= "Z" for character in text)
    strip_accents = lowercase and not any(
        "가" <= character <= "힣" or "à" <= character <= "å" for character in text
    )
    return _assembled("wordpiece", vocab, [], lowercase=lowercase, strip_accents=strip_accents)


def _bpe(vocab: dict[str, int], name: str, lines: list[str]) -> Tokenizer:
    merges = []
    for number, line in enumerate(lines, 1):
        if line and not (number == 1 and line.startswith("#version")):
            left, _space, right = line.partition(" ")
            if left not in vocab or right not in vocab or left + right not in vocab:
                raise TokvizError(
                    "Line {number:,} of {name} is not a merge of this vocabulary. Give the files of "
                    "one tokenizer.",
                    number=number,
                    name=name,
                )
            merges.append((left, right))
    if len(BYTE_OF_SYMBOL.keys() & vocab.keys()) > 200 and "Ġ" in vocab and "▁" not in vocab:
        return _assembled("byte", vocab, merges)
    if any(token.endswith("</w>") for token in vocab):
        return _assembled("char", vocab, merges)
    return _assembled("sentencepiece" if "▁" in vocab else "plain", vocab, merges)


def _assembled(kind: str, vocab: dict[str, int], merges: list[tuple[str, str]], **options: bool) -> Tokenizer:
    specials = [token for token in USUAL_SPECIALS if token in vocab]
    pipeline = settings_for(kind, special_tokens=specials, **options).pipeline
    return pipeline.trained(vocab, merges, specials)
