"""A run as a script that trains it again, with Hugging Face `tokenizers` alone wherever that can."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.formats.code import is_code_file
from tokviz.errors import TokvizError
from tokviz.training.files.python_text import Name, call, literal
from tokviz.training.files.stage_code import import_line, pipeline_lines, stage_lines
from tokviz.training.merging.settings import Settings
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.requests import AnyRun
from tokviz.training.runs.run import Run
from tokviz.training.unigram.settings import UnigramSettings
from tokviz.wording import _

USUAL_ENCODING = "utf-8-sig"  # with or without the mark that Windows puts first


def encoding_of(file: str) -> str:
    """As tokviz would read it, if it is here and is plain text."""
    with suppress(OSError, TokvizError):
        if _is_plain(file) and (encoding := decode(file, Path(file).read_bytes(), None)[1]) != "utf-8":
            return encoding
    return USUAL_ENCODING


def script_of(run: AnyRun, file: str, encoding: str = USUAL_ENCODING) -> str:
    parts = [_reading(run, file, encoding), *_training(run)]
    if added := getattr(run, "added_tokens", ()):
        parts[-1].append(call("tokenizer.add_tokens", list(added)))
    code = "\n\n".join("\n".join(lines) for lines in parts)
    imports = ["import tokviz"] if any(" = tokviz." in line for lines in parts for line in lines) else []
    if isinstance(run, Run):
        imports.append(import_line(code))
    return "\n".join([*imports, "", code, ""])


def unigram_arguments(settings: UnigramSettings) -> dict[str, Any]:
    """Those that are not the default."""
    usual = vars(UnigramSettings())
    given = {name: getattr(settings, name) for name in usual if getattr(settings, name) != usual[name]}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}


def rule_arguments(settings: Settings) -> dict[str, Any]:
    """Those of `train` that do not depend on the kind, where they are not the default."""
    names = (
        "vocab_size",
        "merges",
        "score",
        "ties",
        "min_frequency",
        "limit_alphabet",
        "split_special",
        "max_token_length",
    )
    given = {
        name: getattr(settings, name) for name in names if getattr(settings, name) != getattr(Settings, name)
    }
    return given | ({"first_merges": list(settings.first_merges)} if settings.first_merges else {})


def _comment(sentence: str) -> str:
    return f"# {sentence}"


def _is_plain(file: str) -> bool:
    return not Path(file).is_dir() and (Path(file).suffix.lower() in ("", ".txt") or is_code_file(file))


def _reading(run: AnyRun, file: str, encoding: str) -> list[str]:
    if not _is_plain(file):
        reminder = _("If you chose a column, a format or another way to read it, give that here too.")
        return [_comment(reminder), f"texts = {call('tokviz.read_corpus', file)}.texts"]
    learned = "".join(run.words if isinstance(run, Run) else run.seed)
    has_line_breaks = ("Ċ" if run.pipeline.notation.byte_level else "\n") in learned
    texts = (
        '[file.read().removesuffix("\\n")]'
        if has_line_breaks
        else '[line.rstrip("\\n") for line in file if line.strip()]'
    )
    return [f"with {call('open', file, encoding=encoding)} as file:", f"    texts = {texts}"]


def _training(run: AnyRun) -> list[list[str]]:
    if not isinstance(run, Run):
        why = _("Hugging Face tokenizers prunes Unigram in another way, so tokviz trains this one.")
        training = call("tokviz.train_unigram", Name("texts"), **unigram_arguments(run.settings))
        return [[_comment(why), f"tokenizer = {training}.tokenizer()"]]
    if run.pipeline.is_pretrained:
        why = _("Hugging Face tokenizers cannot go on training a tokenizer, so tokviz trains this one.")
        arguments = {
            key: value for key, value in rule_arguments(run.settings).items() if key != "split_special"
        }
        training = call("tokviz.extend", Name("base"), Name("texts"), **arguments)
        base = f"base = Tokenizer.from_str({literal(run.pipeline.json)})"
        return [[base], [_comment(why), f"tokenizer = {training}.tokenizer()"]]
    trained = json.loads(run.tokenizer().to_str())
    finishing = stage_lines(trained, "post_processor")
    reason = _why_not_the_library(run)
    return [
        pipeline_lines(run.pipeline.spec),
        *(_by_tokviz(run, reason) if reason else _by_the_library(run)),
        *filter(None, [finishing]),
    ]


def _why_not_the_library(run: Run) -> str:
    settings, notation = run.settings, run.pipeline.notation
    if settings.score != "frequency":
        return _("Hugging Face tokenizers merges only by frequency, so tokviz trains this one.")
    if settings.ties != "ids":
        return _("Hugging Face tokenizers gives a tie to the lowest ids, so tokviz trains this one.")
    if run.steps.forced:
        return _("Hugging Face tokenizers cannot be given a merge to make, so tokviz trains this one.")
    lacks_length = run.pipeline.is_wordpiece and settings.max_token_length is not None
    if (
        settings.split_special
        or notation.byte_fallback
        or (notation.prefix and notation.suffix)
        or lacks_length
    ):
        return _(
            "The trainers of Hugging Face tokenizers lack one of these settings, so tokviz trains this one."
        )
    return ""


def _by_tokviz(run: Run, reason: str) -> list[list[str]]:
    settings, arguments = run.settings, rule_arguments(run.settings)
    if callable(settings.score):  # a run does not keep the function, but it has what that chose
        arguments |= {
            "score": "frequency",
            "merges": len(run.steps),
            "vocab_size": None,
            "first_merges": run.merges,
        }
    arguments["special_tokens"] = list(settings.special_tokens)
    if settings.initial_alphabet != (
        KINDS["byte"].initial_alphabet if run.pipeline.notation.byte_level else ()
    ):
        arguments["initial_alphabet"] = call("list", "".join(settings.initial_alphabet))
    training = call("tokviz.train", Name("texts"), Name("tokenizer"), **arguments)
    return [[_comment(reason), f"run = {training}", "tokenizer = run.tokenizer()"]]


def _by_the_library(run: Run) -> list[list[str]]:
    settings, notation, specials = run.settings, run.pipeline.notation, list(run.settings.special_tokens)
    arguments: dict[str, Any] = {"vocab_size": len(run.tokens), "min_frequency": settings.min_frequency}
    if specials:
        arguments["special_tokens"] = specials
    if settings.max_token_length is not None:
        arguments["max_token_length"] = settings.max_token_length
    if (
        settings.limit_alphabet is not None
    ):  # the library would choose among equally common characters at random
        kept = "".join(token for token in run.tokens[len(specials) : run.base_size] if len(token) == 1)
        arguments |= {"initial_alphabet": call("list", kept), "limit_alphabet": len(kept)}
    elif settings.initial_alphabet == KINDS["byte"].initial_alphabet:
        arguments["initial_alphabet"] = call("pre_tokenizers.ByteLevel.alphabet")
    elif settings.initial_alphabet:
        arguments["initial_alphabet"] = call("list", "".join(settings.initial_alphabet))
    kind = "trainers.WordPieceTrainer" if run.pipeline.is_wordpiece else "trainers.BpeTrainer"
    if run.pipeline.is_wordpiece or notation.prefix:
        arguments["continuing_subword_prefix"] = notation.prefix
    if notation.suffix:
        arguments["end_of_word_suffix"] = notation.suffix
    if not notation.prefix and not notation.suffix:
        return [[f"trainer = {call(kind, **arguments)}", "tokenizer.train_from_iterator(texts, trainer)"]]
    training = [
        f"trainer = {call(kind, **arguments | {'special_tokens': Name('first')})}",
        "trainee = Tokenizer.from_str(tokenizer.to_str())",
        "trainee.train_from_iterator(texts, trainer)",
        "tokenizer.model = trainee.model",
        call("tokenizer.add_special_tokens", specials),
    ]
    return [_first_vocabulary(run, arguments), training]


def _first_vocabulary(run: Run, arguments: dict[str, Any]) -> list[str]:
    spec, notation = run.pipeline.spec, run.pipeline.notation
    lines = [
        _comment(_("The trainer numbers the marked symbols in a random order, and ids decide ties.")),
        _comment(_("Listing the first vocabulary makes the result the same each time.")),
    ]
    texts = "map(tokenizer.normalizer.normalize_str, texts)" if spec["normalizer"] else "texts"
    if spec["pre_tokenizer"]:
        lines.append("split = tokenizer.pre_tokenizer.pre_tokenize_str")
        lines.append(f"words = [word for text in {texts} for word, _ in split(text)]")
    else:
        lines.append(f"words = list({texts})")
    sets = [] if "limit_alphabet" in arguments else ['set("".join(words))']
    if "initial_alphabet" in arguments:
        sets.append(f"set({arguments['initial_alphabet']})")
    marked = (
        f"{literal(notation.prefix)} + letter for word in words for letter in word[1:] if letter in alphabet"
        if notation.prefix
        else f"word[-1] + {literal(notation.suffix)} for word in words if word[-1] in alphabet"
    )
    return [
        *lines,
        f"alphabet = {' | '.join(sets)}",
        f"marked = [{marked}]",
        f"first = {literal(list(run.settings.special_tokens))} + sorted(alphabet) + list(dict.fromkeys(marked))",
    ]
