import io

from openpyxl import load_workbook

import tokviz
from tokviz.views.downloads import steps_workbook


def test_tokens_stay_text_in_the_workbook():
    run = tokviz.train(["=1+1", "007", "a\x01b", "@SUM(1)"], "plain", min_frequency=1)
    workbook = steps_workbook(run)
    assert tokviz.read_corpus(io.BytesIO(workbook), column="token").texts == [
        step.token for step in run.steps
    ]
    cells = [cell for row in load_workbook(io.BytesIO(workbook)).active["B:D"] for cell in row]
    assert {cell.data_type for cell in cells} == {"s"}
