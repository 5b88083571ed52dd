"""Turns the graded levels 1 to 5 into a trial's score, metrics and explanation."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from tellapart.plugin import Attachment, Json, Score
from tellapart.suites.blocks.games import SURVIVED
from tellapart.suites.blocks.submission import Files

HEADLINE = "5"
TOP_SCORE = 500_000
"""Level 5 has no known maximum, but confidence intervals need a bound. Higher means are capped."""
UNITS = {3: "Lines", 4: "Points", 5: "Points"}
_FILE_OF_LEVEL = {"1": "index.html", "2": "rules.js"}
_GAME_METRICS = {
    "_median": "median",
    "_fours": "four_line_share",
    "_t_spins": "t_spins",
    "_cpu": "cpu_seconds",
    "_of_dellacherie": "of_dellacherie",
    "_of_ceiling": "of_ceiling",
}


def score_levels(levels: Mapping[str, Json], files: Files, refusals: Sequence[str]) -> Score:
    metrics: dict[str, float | None] = {}
    series: dict[str, Sequence[float]] = {}
    labels = {}
    for level, graded in levels.items():
        name = f"level{level}"
        metrics[name] = graded["mean" if "results" in graded else "score"]
        if "results" in graded:
            series[name] = [game["score"] for game in graded["results"]]
        if _FILE_OF_LEVEL.get(level, "bot.js") not in files:
            labels[name] = "no file"
        elif "results" in graded:
            metrics |= {name + suffix: graded[key] for suffix, key in _GAME_METRICS.items()}
            metrics[f"{name}_survived"] = graded["survived"] / graded["games"]
            series[f"{name}_height"] = heights = mean_heights(graded["results"])
            metrics[f"{name}_height"] = fmean(heights)
    metrics["level2_mismatches"] = levels["2"]["mismatches"]
    reason = "\n".join([*refusals, *(summary(*each) for each in levels.items())])
    attachments = [each for level, graded in levels.items() for each in _attachments(level, graded)]
    headline = min(levels[HEADLINE]["mean"], TOP_SCORE)
    return Score(headline, reason, metrics, labels=labels, series=series, attachments=attachments)


def mean_heights(games: Sequence[Json]) -> list[float]:
    """The mean stack height over time. A game that has ended counts as full to the top."""
    longest = max(len(game["heights"]) for game in games)
    padded = [game["heights"] + game["heights"][-1:] * longest for game in games]
    return [round(fmean(step), 2) for step in zip(*padded, strict=False)][:longest]


def summary(level: str, graded: Json) -> str:
    if "unmeasured" in graded:
        return f"Level {level}: unmeasured. {graded['unmeasured']}"
    if "checks" in graded:
        reasons = dict.fromkeys(check["reason"] for check in graded["checks"] if check["reason"])
        return " ".join([f"Level 1: {graded['score']} of 4 checks.", *reasons])
    if "strata" in graded:
        result = "passed" if graded["passed"] else "not passed"
        counts = f"{graded['mismatches']:,} of {graded['cases']:,} cases wrong"
        return " ".join(
            [f"Level 2: {graded['score']:g} of 100, {result}, {counts}.", *graded["faults"]]
        )
    ratios = [
        f"{graded[key]:.0%} of {name}"
        for key, name in (("of_dellacherie", "Dellacherie"), ("of_ceiling", "the ceiling"))
        if graded.get(key)
    ]
    compared = f" ({', '.join(ratios)})" if ratios else ""
    mean = f"{graded['mean']:,.1f}".removesuffix(".0")
    median = f"{graded['median']:,.0f}"
    return f"Level {level}: mean {mean}{compared}, median {median}, {how_games_ended(graded)}"


def how_games_ended(graded: Json) -> str:
    lost = [game for game in graded["results"] if game["ending"] != SURVIVED]
    endings = "".join(f"; {n} {why}" for why, n in Counter(g["ending"] for g in lost).items())
    hidden = "The median hides the games that ended early. " if lost and graded["median"] else ""
    return (
        f"survived {graded['survived']} of {graded['games']}"
        f"{endings}. {hidden}{next((game['detail'] for game in lost if game['detail']), '')}"
    ).strip()


def details(graded: Json) -> str:
    """The table or examples behind a level's summary."""
    if "checks" in graded:
        return "\n".join(f"{c['name']}: {c['reason'] or 'passed'}" for c in graded["checks"])
    if "strata" in graded:
        strata = "\n".join(
            f"{name:<16}{each['cases'] - each['mismatches']:>6,} of {each['cases']:,}"
            for name, each in graded["strata"].items()
        )
        return "\n\n".join([strata, *graded["examples"]])
    if not any(game["placements"] for game in graded.get("results", ())):
        return ""
    lines = ["Game     Score  Pieces  Lines  Fours  T-spins  CPU s  Ending"]
    for number, game in enumerate(graded["results"], 1):
        fours = game["four_line_clears"] / game["clears"] if game["clears"] else 0
        lines.append(
            f"{number:>4}{game['score']:>10,}{game['placements']:>8,}{game['lines']:>7}{fours:>7.0%}"
            f"{game['t_spins']:>9}{game['cpu_seconds']:>7.1f}  {game['ending']} {game['detail']}"
        )
    return "\n".join(line.rstrip() for line in lines)


def _attachments(level: str, graded: Json) -> Iterator[Attachment]:
    if text := details(graded):
        yield Attachment("text", f"Level {level}", text)
    if graded.get("screenshot"):
        yield Attachment("image", "The page", graded["screenshot"])
    yield from replays(level, graded)


def replays(level: str, graded: Json) -> Iterator[Attachment]:
    for number, game in enumerate(graded.get("results", ()), 1):
        if game["replay"]:
            yield Attachment("replay", f"Replay level {level}, game {number}", game["replay"])
