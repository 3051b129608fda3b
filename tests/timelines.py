"""A timeline read at one step, as the player reads it."""

from dataclasses import replace

from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.timeline import timeline


class Timeline:
    def __init__(self, text, run):
        self.run, self.lives = run, timeline(text, run)
        self.steps = sorted({0} | {life.born for life in self.lives})  # at which the tokens change

    def at(self, step):
        """What `run.tokenizer(step)` gives, without [CLS] and [SEP] and with the dropped characters."""
        encoder = encoder_of(self.run, step)  # a token's id may differ from step to step
        pieces = [life.piece for life in self.lives if life.born <= step < life.gone]
        ids = {"added": encoder.added, "token": encoder.model.ids}
        return [replace(each, id=ids[each.fate][each.token]) if each.fate in ids else each for each in pieces]
