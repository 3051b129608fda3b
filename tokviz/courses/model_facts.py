"""What a card of Next token can say, whichever model it shows. `{model.guess.token}` stands for one of these."""

from dataclasses import dataclass

from tokviz.models.results import Guesses, Reading
from tokviz.screens.pages.next_token import Parameters, guesses_of, model_of, prompts_of, readings_of
from tokviz.screens.sources import COUNTING, Sources
from tokviz.wording import _


@dataclass(frozen=True)
class Best:
    token: str  # as code, with a sign for each space
    probability: float


@dataclass(frozen=True)
class ModelFacts:
    own: Parameters
    sources: Sources

    @property
    def which(self) -> str:
        if self.own.chosen != COUNTING:
            return _("*The model here is {name}.*", name=self.own.chosen)
        return _(
            "*The model here only counts which tokens follow each other in a small corpus. It is no transformer.*"
        )

    @property
    def guess(self) -> Best:
        return _best(guesses_of(self.own, self.sources)[0])

    @property
    def other_guess(self) -> Best:
        return _best(guesses_of(self.own, self.sources)[1])

    @property
    def chance(self) -> dict[str, float]:
        """Of each token after the first prompt, by its text."""
        frame = model_of(self.own, self.sources).next(prompts_of(self.own, self.sources)[0], None).to_frame()
        return dict(zip(frame["text"], frame["probability"], strict=True))

    @property
    def readings(self) -> list[Reading]:
        """In the usual tokens, and in the smallest."""
        return list(readings_of(self.own, self.sources).values())


def _best(guesses: Guesses) -> Best:
    first = guesses.to_frame().iloc[0]
    return Best(f"`{first['text'].replace(' ', '␣')}`", float(first["probability"]))
