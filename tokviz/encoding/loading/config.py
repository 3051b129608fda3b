"""The files beside a vocabulary, which say how to use it: its added tokens, its options and its chat template."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tokenizers import AddedToken, Tokenizer, processors

from tokviz.errors import TokvizError
from tokviz.training.pipeline.pipeline import Spec

SETTINGS, ROLES, ADDED, TEMPLATE = FILES = (
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
)
FLAGS = ("single_word", "lstrip", "rstrip", "normalized", "special")


@dataclass(frozen=True)
class Config:
    values: Spec = field(default_factory=dict)  # as tokenizer_config.json has them

    @classmethod
    def of(cls, files: Mapping[str, Any]) -> "Config":
        """From the parsed contents of any of `FILES`."""
        added = {str(id_): {"content": token} for token, id_ in files.get(ADDED, {}).items()}
        template = {"chat_template": files[TEMPLATE]} if TEMPLATE in files else {}
        return cls(
            {"added_tokens_decoder": added} | files.get(SETTINGS, {}) | files.get(ROLES, {}) | template
        )

    @property
    def roles(self) -> dict[str, str]:
        """Such as {"eos_token": "</s>"}."""
        named = {name: _content(value) for name, value in self.values.items() if name.endswith("_token")}
        return {name: token for name, token in named.items() if isinstance(token, str)}

    @property
    def chat_template(self) -> str | None:
        template = self.values.get("chat_template")
        if isinstance(template, list):  # some models have others, for tools
            named = (each for each in template if isinstance(each, dict) and each.get("name") == "default")
            template = next(named, {}).get("template")
        return template if isinstance(template, str) else None

    def add_tokens(self, tokenizer: Tokenizer) -> None:
        """Those that it does not match whole yet. In order of id, since the library gives each the next."""
        more = self.values.get("additional_special_tokens") or self.values.get("extra_special_tokens") or ()
        specials = [*self.roles.values(), *map(_content, more.values() if isinstance(more, dict) else more)]
        listed = sorted(
            (int(id_), entry) for id_, entry in self.values.get("added_tokens_decoder", {}).items()
        )
        had = {token.content for token in tokenizer.get_added_tokens_decoder().values()}
        tokens = []
        for _id, entry in listed:
            flags = {"special": entry["content"] in specials} | {
                name: entry[name] for name in FLAGS if name in entry
            }
            tokens.append(AddedToken(entry["content"], **{"normalized": not flags["special"]} | flags))
        tokenizer.add_tokens([token for token in tokens if token.content not in had])
        had |= {token.content for token in tokens}
        tokenizer.add_special_tokens([token for token in specials if token not in had])
        for id_, entry in listed:
            if tokenizer.token_to_id(entry["content"]) != id_:
                raise TokvizError(
                    "The files disagree about the id of {token}. Give the files of one tokenizer.",
                    token=repr(entry["content"]),
                )

    def add_template(self, tokenizer: Tokenizer) -> None:
        """The tokens that go before and after every text, if the settings ask for any."""
        ends = [
            self.roles.get(f"{end}_token") if self.values.get(f"add_{end}_token") else None
            for end in ("bos", "eos")
        ]
        if ids := {token: tokenizer.token_to_id(token) for token in ends if token}:
            single, second = ([each for each in (ends[0], text, ends[1]) if each] for text in ("$A", "$B"))
            pair = [*single, *(f"{each}:1" for each in second)]
            tokenizer.post_processor = processors.TemplateProcessing(single, pair, list(ids.items()))


def _content(token: Any) -> Any:
    return token.get("content") if isinstance(token, dict) else token
