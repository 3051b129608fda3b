"""What a lesson is, and how `lessons` declares one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tokviz.classroom.scenes.changes import values_for
from tokviz.classroom.scenes.scene import Scene
from tokviz.classroom.scenes.setup import Setup, built_in
from tokviz.training.runs.run import Run
from tokviz.wording import Message

Observe = Callable[["Lesson"], Message]


@dataclass(frozen=True, eq=False)
class Lesson:
    belief: Message
    scene: Scene
    observe: Observe

    @cached_property
    def observation(self) -> Message:
        """Two sentences on what to notice. Its `values` are the facts that it states."""
        return self.observe(self)

    @cached_property
    def setup(self) -> Setup:
        return built_in(self.scene)

    def run(self, **arguments: Any) -> Run:
        """Its run, with another sample or other arguments of `train` if any are given."""
        return built_in(self.scene.having(values_for(self.setup.kind, **arguments))).run()


LESSONS: dict[str, Lesson] = {}


def lesson(belief: Message, scene: Scene) -> Callable[[Observe], Observe]:
    def register(observe: Observe) -> Observe:
        LESSONS[observe.__name__] = Lesson(belief, replace(scene, example=observe.__name__), observe)
        return observe

    return register
