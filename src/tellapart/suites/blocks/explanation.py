"""The account of one submission in the HTML report: its files, then each level and its games."""

from collections.abc import Callable, Iterator

from tellapart.plugin import Json, count
from tellapart.plugin import explanation as parts
from tellapart.suites.blocks.games import SURVIVED, TOPPED_OUT
from tellapart.suites.blocks.scoring import UNITS, details
from tellapart.suites.blocks.submission import MAIN_FILES
from tellapart.suites.tool_transcript import agent_message

_FAULTS = {
    "illegal move": "Made an illegal move",
    "exception": "Threw an exception",
    "out of time": "Ran out of time",
    "out of memory": "Ran out of memory",
    "output flood": "Wrote too much",
    "does not load": "Did not load",
    "missing": "Was not played",
}


def explain(record: parts.TrialRecord) -> Iterator[parts.Block]:
    yield from submission(record)
    for level, graded in sorted(record.evidence.items()):
        if "unmeasured" in graded:
            yield parts.Prose(f"Level {level}: unmeasured", graded["unmeasured"])
        elif "checks" in graded:
            yield from _page(graded)
        elif "strata" in graded:
            yield from _rules(graded)
        else:
            yield from _bot(level, graded)


def submission(record: parts.TrialRecord) -> Iterator[parts.Block]:
    """Nothing without a file, so that the report opens the reply itself."""
    if not (files := record.play.get("files")):
        return
    names = sorted(files, key=lambda name: (name not in MAIN_FILES, name))
    title = "Its files" if record.evidence else "Its files, which were not graded"
    yield parts.Group(title, [parts.Code(name, files[name]) for name in names])
    yield from agent_message(record.play_lines)


def _page(graded: Json) -> Iterator[parts.Block]:
    checks = graded["checks"]
    findings = [
        parts.Finding(
            each["name"].capitalize(), "good" if each["passed"] else "bad", each["reason"]
        )
        for each in checks
    ]
    if not graded["score"] and len({each["reason"] for each in checks}) == 1:
        findings = [parts.Finding(checks[0]["reason"], "bad")]
    yield parts.Findings(f"Level 1, the page: {graded['score']} of {len(checks)} checks", findings)
    if graded.get("screenshot"):
        yield parts.Image("The page", graded["screenshot"])


def _rules(graded: Json) -> Iterator[parts.Block]:
    findings = [parts.Finding(fault, "bad") for fault in graded["faults"]]
    has_nothing_right = graded["mismatches"] == graded["cases"]
    for name, each in () if findings and has_nothing_right else graded["strata"].items():
        wrong, cases = each["mismatches"], each["cases"]
        result = f"{wrong:,} of {cases:,} wrong" if wrong else f"all {cases:,} right"
        text = f"{name[0].upper()}{name[1:]}: {result}"
        findings.append(parts.Finding(text, "bad" if wrong else "good"))
    yield parts.Findings(f"Level 2, the rules: {graded['score']:g} of 100", findings)
    if examples := graded["examples"]:
        drawings = "\n\n".join(examples)
        yield parts.Preformatted("Examples of what was wrong", drawings, folded=len(examples) > 2)


def _bot(level: str, graded: Json) -> Iterator[parts.Block]:
    unit = UNITS[int(level)].lower()
    mean = f"{graded['mean']:,.1f}".removesuffix(".0")
    title = f"Level {level}, the bot: a mean of {mean} {unit}"
    return games(title, graded, details(graded), lambda game: count(game["score"], unit[:-1]))


def games(
    title: str, graded: Json, table: str, score_of: Callable[[Json], str]
) -> Iterator[parts.Block]:
    """The table of a level's games and their replays or, if no piece was placed, why."""
    results = graded["results"]
    if not any(game["placements"] for game in results):
        endings = dict.fromkeys(map(ending, results))
        yield parts.Findings(title, [parts.Finding(text, "bad") for text in endings])
        return
    replays: list[parts.Block] = []
    for number, game in enumerate(results, 1):
        name, replay = f"Game {number}: {score_of(game)}; {game['ending']}", game["replay"]
        end = ending(game)
        replays.append(parts.Replay(name, replay, end) if replay else parts.Prose(name, end))
    yield parts.Preformatted(title, table)
    yield parts.Group(f"Replays of {count(len(results), 'game')}", replays, folded=True)


def ending(game: Json) -> str:
    kind, placed = game["ending"], game["placements"]
    if kind == SURVIVED:
        return f"Survived all {count(placed, 'piece')}."
    if kind == TOPPED_OUT:
        return f"Topped out at piece {placed:,}: the stack went over the top."
    when = f" after {count(placed, 'piece')}" if placed else ""
    return f"{_FAULTS.get(kind, kind.capitalize())}{when}. {game['detail']}".strip()
