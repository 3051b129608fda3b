from fractions import Fraction

import pytest

import tokviz
from tokviz.analysis.race import Standing

HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def run(score, **arguments):
    return tokviz.train(
        HUG, **{"kind": "wordpiece", "score": score, "ties": "first", "merges": 3} | arguments
    )


def test_frequency_against_likelihood():
    race = tokviz.race(run("frequency"), run("likelihood"))
    assert race.first_disagreement == 1
    # Counts at the start: ug 20, pu 17, un 16, hu 15, gs 5, bu 4. All but gs score 1/36.
    assert race.standings[0] == (Standing(5, 6, 5, 1, 5), Standing(20, 6, 2, 5, Fraction(1, 36)))
    assert (race.standings[1][0].count, race.standings[1][0].rank) == (0, None)  # h + ##u is gone after ##ug
    assert (race.shared, race.only_a, race.only_b) == ([], ["##ug", "##un", "hug"], ["##gs", "hu", "hugs"])
    frame = race.to_frame()
    assert list(frame["tokens_a"]) == [93, 77, 62]
    assert list(frame["token_b"]) == race.only_b
    assert frame["rival_rank_a"][0] == 5


def test_runs_that_agree_until_one_stops():
    race = tokviz.race(run("frequency"), run("frequency", merges=1))
    assert (race.first_disagreement, race.shared, len(race.to_frame())) == (None, ["##ug"], 3)
    assert tokviz.race(run("gain", merges=0), run("frequency")).standings == []


def test_runs_must_start_alike():
    with pytest.raises(tokviz.TokvizError, match="same words and symbols"):
        tokviz.race(run("frequency"), run("likelihood", kind="char"))


def test_a_standing_has_the_counts_of_its_working():
    standing = tokviz.race(run("frequency"), run("likelihood")).standings[0][1]
    assert (standing.count, standing.left_count, standing.right_count) == (20, 36, 20)
