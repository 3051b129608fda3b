"""A scene as an address, such as `/compare?sample=korean&merges=200`, and back. Defaults are left out."""

import json
from contextlib import suppress
from functools import lru_cache, partial
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl, urlencode, urlsplit

from tokviz.corpus.corpus import SURROGATE
from tokviz.scenes.scene import FIRST, Scene
from tokviz.screens.common import OPTIONS, READING, Common
from tokviz.screens.pages import PAGES
from tokviz.wording.locales import known_languages

MOST_ITEMS = 30  # of a list
HOME = next(iter(PAGES))
TYPES = {
    name: hint
    for values in (Common, *(page.parameters for page in PAGES.values()))
    for name, hint in get_type_hints(values, include_extras=True).items()
    if name not in ("page", "options")
} | {name: hint for name, (hint, _default) in OPTIONS.items()}
PRIVATE = ("pasted", "upload", "saved_run", *(name for page in PAGES.values() for name in page.private))
OF_THE_LANGUAGE = ("sample", "script")  # their defaults follow the reader's, so an address always names them
LASTING = (
    *PRIVATE,
    *READING,
    "tokenizer_uploads",
    *(name for page in PAGES.values() for name in page.lasting),
)


@lru_cache(32)  # every page asks several times
def address_of(scene: Scene) -> str:
    named = {name: scene.get(name) for name in OF_THE_LANGUAGE if name not in scene.hidden}
    return f"{path_of(scene)}?{_query(named | _shown(scene))}"


def path_of(scene: Scene) -> str:
    return "/" if scene.page == HOME else f"/{scene.page}"


def uploads_of(scene: Scene) -> str:
    """An address with only the visitor's uploads and homework, on whichever page they are."""
    return f"?{_query({name: scene.get(name) for name in LASTING if scene.get(name) != FIRST.get(name)})}"


def scene_at(address: str, first: Scene = FIRST) -> Scene:
    """Whatever makes no sense is passed over. What the address leaves out is as in `first`."""
    page = _page_in(address)
    return with_values_of(first.having({"page": page if page in PAGES else HOME}), address)


def with_values_of(scene: Scene, address: str) -> Scene:
    """The scene, with the values that the address has."""
    scene = scene.having(values_in(address))
    lists = {name: tuple(dict.fromkeys(scene.get(name))) for name in ("also", "counting")}
    return scene.having(lists | {"lang": scene.lang if scene.lang in known_languages() else FIRST.lang})


def nonsense_in(address: str) -> list[str]:
    """What `scene_at` passes over."""
    page, understood = _page_in(address), values_in(address)
    given = parse_qsl(urlsplit(address).query, keep_blank_values=True)
    is_home = urlsplit(address).path.endswith("/")  # of an app that is hosted under a path
    nonsense = [f"{name}={text}" for name, text in given if name not in understood]
    return nonsense if page in ("", *PAGES) or is_home else [f"/{page}", *nonsense]


def is_private(scene: Scene) -> bool:
    """Whether it shows a visitor's own text or a homework's seed. Then its sentence and columns are private too."""
    return not _shown(scene).keys().isdisjoint(PRIVATE)


def _page_in(address: str) -> str:
    return urlsplit(address).path.rstrip("/").rpartition("/")[2]


def values_in(address: str) -> dict[str, Any]:
    values = {}
    for name, text in parse_qsl(urlsplit(address).query, keep_blank_values=True):
        for read in (str, json.loads) if name in TYPES else ():
            with suppress(ValueError, RecursionError):
                values[name] = _checked(read(text), TYPES[name])
                break
    return values


def _shown(scene: Scene) -> dict[str, Any]:
    hidden = set(scene.hidden)
    return {
        name: value for name in TYPES if name not in hidden and (value := scene.get(name)) != FIRST.get(name)
    }


def _checked(value: Any, hint: Any) -> Any:
    """The value as the type asks for it, or a `ValueError`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(value, str) and SURROGATE.search(value):
        raise ValueError(value)
    if origin in (Union, UnionType):  # with None, which is always the default
        return _checked(value, arguments[0])
    if origin is tuple and isinstance(value, list):
        hints = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        return tuple(_checked(item, each) for item, each in zip(value, hints, strict=True))[:MOST_ITEMS]
    if origin is Annotated and _checked(value, arguments[0]) in arguments[1]:
        return value
    if (origin is Literal and value in arguments) or type(value) is hint:
        return value
    raise ValueError(value)


def _query(values: dict[str, Any]) -> str:
    as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return urlencode(
        {name: value if isinstance(value, str) else as_json(value) for name, value in values.items()}
    )
