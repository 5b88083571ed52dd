"""The account of one level 6 submission in the HTML report."""

from collections.abc import Iterator

from tellapart.plugin import Json, count
from tellapart.plugin import explanation as parts
from tellapart.suites.blocks.explanation import games, submission
from tellapart.suites.blocks.house.scoring import details


def explain(record: parts.TrialRecord) -> Iterator[parts.Block]:
    yield from submission(record)
    if graded := record.evidence:
        title = f"Level 6, house rules: a mean share of {graded['mean']:.1%}"
        yield from games(title, graded, details(graded), _score)


def _score(game: Json) -> str:
    points = count(game["score"], "point")
    return f"{points} to the reference's {game['reference']:,}, a share of {game['share']:.0%}"
