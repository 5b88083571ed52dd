"""Turns a graded level 6 into a trial's score, metrics and explanation."""

from collections.abc import Sequence

from tellapart.plugin import Attachment, Json, Score
from tellapart.suites.blocks.scoring import how_games_ended, mean_heights, replays


def score_house(graded: Json, refusals: Sequence[str]) -> Score:
    games = graded["results"]
    metrics = {
        "difficulty": graded["difficulty"],
        "of_reference": graded["of_reference"],
        "level6_survived": graded["survived"] / graded["games"],
        "cpu": graded["cpu_seconds"],
    }
    series = {
        "level6": [round(100 * game["share"], 4) for game in games],
        "height": mean_heights(games),
    }
    attachments = [Attachment("text", "Level 6", details(graded)), *replays("6", graded)]
    reason = "\n".join([*refusals, summary(graded)])
    labels = {"level6": "no file"} if games[0]["ending"] == "missing" else {}
    return Score(graded["mean"], reason, metrics, labels, series=series, attachments=attachments)


def summary(graded: Json) -> str:
    search = graded.get("reference_search")
    reference = f"reference player (search x{search})" if search else "reference player"
    return (
        f"Level 6, difficulty {graded['difficulty']}: mean share {graded['mean']:.1%}, where the "
        f"{reference} gets 50%; median {graded['median']:.1%}, {how_games_ended(graded)}"
    )


def details(graded: Json) -> str:
    lines = ["Game  Share     Score  Reference  Pieces  Lines  Spins  CPU s  Ending"]
    for number, game in enumerate(graded["results"], 1):
        lines.append(
            f"{number:>4}{game['share']:>7.0%}{game['score']:>10,}{game['reference']:>11,}"
            f"{game['placements']:>8}{game['lines']:>7}{game['spins']:>7}"
            f"{game['cpu_seconds']:>7.1f}  {game['ending']} {game['detail']}"
        )
    return "\n".join(line.rstrip() for line in lines)
