import base64
import gzip
import json

from hypothesis import given
from hypothesis import strategies as st

import tokviz
from tests.strategies import trainings
from tokviz.training.merging.scores import SCORES
from tokviz.views.player.packing import packed_run


@given(trainings(), st.sampled_from(list(SCORES)))
def test_the_player_counts_ties_as_the_steps_do(training, score):
    corpus, arguments = training
    run = tokviz.train(corpus, score=score, min_frequency=1, **arguments)
    record = json.loads(gzip.decompress(base64.b64decode(packed_run(run)["packed"])))
    assert record["tied"] == [step.tied for step in run.steps]
