"""The pretrained tokenizers that a site holds: those that may be copied, and that the browser follows exactly."""

from dataclasses import dataclass, field

from tokviz.encoding.encoder import Encoder, TokenizerLike
from tokviz.encoding.loading.hub import LICENCE_FILES, fetch
from tokviz.encoding.loading.pretrained import from_hub
from tokviz.encoding.short_list import NAMED
from tokviz.errors import TokvizError
from tokviz.site.parts import Parts
from tokviz.views.describing.description import Described, description_of, own_description
from tokviz.wording import _, joined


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
        return [_notice(name, *NAMED[name]) for name in self.parts]


def copied_vocabularies(parts: Parts) -> Vocabularies:
    copied = Vocabularies()
    for name in NAMED:
        if not NAMED[name].licence:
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
    paths = [fetch(NAMED[name].name) / file for file in LICENCE_FILES]
    return [f"{name}, {path.name}:\n\n{path.read_text('utf-8')}" for path in paths if path.exists()]


def _notice(name: str, hub_name: str, makers: str, stated: tuple[str, str] | None) -> str:
    assert stated
    (licence, text), source = stated, f"https://huggingface.co/{hub_name}"
    return _(
        "{name}: © {makers}, under the {licence} ({text}). Copied from {source}, and written in another layout.",
        name=name,
        makers=makers,
        licence=licence,
        text=text,
        source=source,
    )
