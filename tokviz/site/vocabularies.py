"""The pretrained tokenizers that a site holds: those that may be copied, and that the browser follows exactly."""

from dataclasses import dataclass, field

from tokviz.encoding.encoder import Encoder, TokenizerLike
from tokviz.encoding.loading.hub import LICENCE_FILES, NAMED, fetch
from tokviz.encoding.loading.pretrained import from_hub
from tokviz.errors import TokvizError
from tokviz.site.parts import Parts
from tokviz.views.describing.description import Described, description_of, own_description
from tokviz.wording import _, joined

APACHE = "Apache License 2.0", "https://www.apache.org/licenses/LICENSE-2.0"
MIT = "MIT License", "https://opensource.org/license/mit"
CC_BY_SA = "CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"
# Each one's makers, and the licence that its repository states. The others state a licence of their own, or none.
LICENCES = {
    "GPT-2": ("OpenAI", MIT),
    "SmolLM2": ("Hugging Face", APACHE),
    "GPT-4o (gpt-oss)": ("OpenAI", APACHE),
    "Qwen3": ("Alibaba Cloud", APACHE),
    "Mistral": ("Mistral AI", APACHE),
    "BERT cased": ("Google", APACHE),
    "BERT uncased": ("Google", APACHE),
    "BERT multilingual": ("Google", APACHE),
    "BERT Korean (KLUE)": ("KLUE", CC_BY_SA),
    "RoBERTa": ("Facebook", MIT),
    "XLM-R": ("Facebook", MIT),
    "T5": ("Google", APACHE),
}


@dataclass
class Vocabularies:
    parts: dict[str, str] = field(default_factory=dict)  # by name
    encoders: dict[Encoder, str] = field(default_factory=dict)  # the name of each
    left_out: dict[str, str] = field(default_factory=dict)  # for a student: why
    texts: list[str] = field(default_factory=list)  # the licence and notice files that came with them
    failures: list[str] = field(default_factory=list)  # for whoever builds the site

    def describe(self, source: TokenizerLike | None) -> Described:
        if isinstance(source, Encoder) and source in self.encoders:
            return {"later": self.parts[self.encoders[source]]}
        return own_description(source)

    @property
    def notices(self) -> list[str]:
        return [_notice(name) for name in NAMED if name in self.parts]


def copied_vocabularies(parts: Parts) -> Vocabularies:
    copied = Vocabularies()
    for name in NAMED:
        if name not in LICENCES:
            copied.left_out[name] = _(
                "{name} needs the app, because its licence may not allow a copy here.", name=name
            )
            continue
        try:
            copied.parts[name] = parts.add(description_of(encoder := from_hub(name)))
            copied.encoders[encoder] = name
            copied.texts += _licence_texts(name)
        except TokvizError as error:
            copied.left_out[name] = _(
                "{name} needs the app, because it could not be copied into this site.", name=name
            )
            copied.failures.append(joined([_("The site lacks {name}.", name=name), str(error)]))
    return copied


def _licence_texts(name: str) -> list[str]:
    """Many repositories only name their licence."""
    files = fetch(NAMED[name]).files
    return [f"{name}, {file}:\n\n{files[file].read_text('utf-8')}" for file in LICENCE_FILES if file in files]


def _notice(name: str) -> str:
    makers, (licence, text) = LICENCES[name]
    source = f"https://huggingface.co/{NAMED[name]}"
    return _(
        "{name}: © {makers}, under the {licence} ({text}). Copied from {source}, and written in another layout.",
        name=name,
        makers=makers,
        licence=licence,
        text=text,
        source=source,
    )
