"""What the player needs to step through a race, beyond its two runs."""

from typing import Any

from tokviz.analysis.race import Race, Standing


def race_data(race: Race) -> dict[str, Any]:
    ids, rivals = (race.a.vocab, race.b.vocab), (race.b.merges, race.a.merges)
    standings = [
        [
            _standing_data(standing, [ids[side].get(token) for token in rivals[side][at]])
            for side, standing in enumerate(pair)
        ]
        for at, pair in enumerate(race.standings)
    ]
    return {"firstDisagreement": race.first_disagreement, "standings": standings}


def _standing_data(standing: Standing, ids: list[int | None]) -> dict[str, Any]:
    return {
        "ids": ids,
        "count": standing.count,
        "leftCount": standing.left_count,
        "rightCount": standing.right_count,
        "score": None if standing.score is None else float(standing.score),
        "rank": standing.rank,
        "tied": standing.tied,
        "candidates": standing.candidates,
    }
