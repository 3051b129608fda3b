"""What a new model can rely on, shown with two made-up ones."""

from dataclasses import replace

import pytest
from tokenizers import Tokenizer, models, normalizers

import tokviz
from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.models.model import Part, Trace
from tokviz.encoding.models.unigram import Unigram
from tokviz.encoding.models.wordlevel import WordLevel
from tokviz.encoding.timeline import lives_of
from tokviz.training.pipeline.vocabulary import UNMARKED
from tokviz.views.tokens.alignment import blocks_of


class Bytes(WordLevel):
    """Each byte is a token."""

    def trace(self, word):
        return Trace(
            [
                Part(f"{byte:X}", at, at + 1, bytes_before=index, bytes_after=len(raw) - index - 1)
                for at, raw in enumerate(map(str.encode, word))
                for index, byte in enumerate(raw)
            ]
        )


class Pruned(Unigram):
    """Each step removes the first token."""

    def at(self, step):
        return Unigram.read({"vocab": list(self.scores.items())[step:], "unk_id": None}, UNMARKED)

    def _turning_steps(self, word):
        return [0, 1, 2]


BYTES = Bytes(UNMARKED, {f"{byte:X}": byte for byte in range(256)}, None)


def in_bytes(text, normalizer=None):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizer
    return replace(encoder_of(tokenizer), model=BYTES).pieces(text)


def test_a_piece_can_cover_some_bytes_of_a_character():
    pieces = in_bytes("a차")
    assert [(piece.token, piece.start, piece.end, piece.lead, piece.trail) for piece in pieces] == [
        ("61", 0, 1, 0, 0),
        ("EC", 1, 2, 0, 2 / 3),
        ("B0", 1, 2, 1 / 3, 1 / 3),
        ("A8", 1, 2, 2 / 3, 0),
    ]
    cells = blocks_of("a차", [pieces])[1].cells
    assert [(cell.start, cell.end) for cell in cells] == [(1, 1.333333), (1.333333, 1.666667), (1.666667, 2)]


def test_the_bytes_of_two_jamo_share_their_syllable():
    pieces = in_bytes("차", normalizers.NFD())
    assert [piece.lead for piece in pieces] == pytest.approx([n / 6 for n in range(6)])
    assert [piece.trail for piece in pieces] == pytest.approx([n / 6 for n in reversed(range(6))])


def test_a_history_keeps_bytes_in_reading_order():
    assert bytes(int(part.token, 16) for part, _, _ in lives_of("차😀", BYTES, 1)).decode() == "차😀"


def test_a_vocabulary_may_shrink():
    vocab = [(token, -1.0) for token in ("hug", "hu", "h", "u", "g")]
    lives = lives_of("hug", Pruned.read({"vocab": vocab, "unk_id": None}, UNMARKED), 3)
    assert [(part.token, born, gone) for part, born, gone in lives] == [
        ("hug", 0, 1),
        ("hu", 1, 2),
        ("h", 2, 3),
        ("u", 2, 3),
        ("g", 1, 3),
    ]


@pytest.mark.parametrize("kind", ["wordpiece", "char"])
def test_a_model_at_a_step_has_the_vocabulary_of_that_step(kind):
    run = tokviz.train({"low": 5, "lower": 2, "newest": 6}, kind)
    for step in range(len(run.steps) + 1):
        assert dict(encoder_of(run).model.at(step).ids) == run.tokenizer(step).get_vocab()
