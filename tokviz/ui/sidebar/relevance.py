"""What a scene depends on. A control that has no effect on the page is not shown."""

from tokviz.classroom.scenes.scene import CHARACTERS, OURS, WORDS, Scene


def uses_settings(scene: Scene) -> bool:
    """Whether the page shows a tokenizer that is trained with the sidebar's settings."""
    match scene.page:
        case "pipeline":
            return scene.explained == OURS
        case "compare":
            return OURS in scene.also
        case "languages":
            return OURS in scene.counting and scene.languages_view != "mix"
    return scene.page not in ("corpus", "exercises")


def uses_corpus(scene: Scene) -> bool:
    if scene.page == "compare" and (scene.rows or WORDS in scene.also or CHARACTERS in scene.also):
        return True
    return scene.page == "corpus" or uses_settings(scene)
