from itertools import pairwise

from hypothesis import given

import tokviz
from tests.strategies import corpora, texts
from tokviz.views.tokens.alignment import blocks_of


@given(corpora, texts)
def test_every_piece_gets_a_cell_of_its_own_inside_one_block(corpus, text):
    rows = [row.pieces for row in tokviz.compare(text, tokviz.Corpus(corpus), merges=8).rows]
    blocks = blocks_of(text, rows)
    assert "".join(text[block.start : block.end] for block in blocks) == text
    assert all(block.start <= cell.start < cell.end <= block.end for block in blocks for cell in block.cells)
    for row, pieces in enumerate(rows):
        cells = [cell for block in blocks for cell in block.cells if cell.row == row]
        assert [cell.piece for cell in cells] == pieces
        assert all(left.end <= right.start for left, right in pairwise(cells))


def test_the_bytes_of_a_syllable_stand_under_it(from_hub):
    row = tokviz.compare("물 a", {"GPT-2": from_hub("openai-community/gpt2")})["GPT-2"]
    assert row.ids == [167, 45539, 257]
    syllable = blocks_of("물 a", [row.pieces])[0]
    assert [(cell.start, cell.end) for cell in syllable.cells] == [(0, 0.333333), (0.333333, 1)]
