"""What a scene depends on. A control that has no effect on the page is not shown."""

from tokviz.classroom.scenes.scene import (
    CHARACTERS,
    OURS,
    UNIGRAM,
    WORDS,
    Scene,
    tokenizer_field,
    tokenizers_in,
)


def uses_settings(scene: Scene) -> bool:
    """Whether the page shows a tokenizer that is trained with the sidebar's settings."""
    if tokenizer_field(scene):
        return OURS in tokenizers_in(scene) and scene.view != "mix"
    return scene.page not in ("corpus", "exercises")


def uses_corpus(scene: Scene) -> bool:
    if scene.view in ("check", "corpus"):
        return True
    if scene.page == "compare" and (scene.rows or WORDS in scene.also or CHARACTERS in scene.also):
        return True
    return scene.page == "corpus" or UNIGRAM in tokenizers_in(scene) or uses_settings(scene)
