"""Turns the tests' results into a pass or a fail, with metrics and reasons."""

from datetime import date

from tellapart.plugin import Attachment, Json, Score, count, listed
from tellapart.suites.fixes.grading import MAX_DIFF_CHARACTERS
from tellapart.suites.fixes.patches import readable
from tellapart.suites.tool_calls import shortened


def score_changes(play: Json, evidence: Json) -> Score:
    faults, dropped = _faults(evidence), evidence["dropped"]
    # A player that was stopped is graded on what it left, and blamed only if that fails.
    failure = play["failure"] if faults else None
    reasons = faults or [_passed(*evidence["tests"])]
    if play["changes"].keys() <= set(dropped):
        reasons.insert(0, "It changed no source file.")
    if failure:
        reasons.insert(0, failure[1])
    if dropped:
        reasons.append(
            f"Its changes to {count(len(dropped), 'test file')} were dropped: {listed(dropped)}."
        )
    day = date.fromisoformat(evidence["committed"])
    labels = {"committed": f"{day.year} Q{(day.month + 2) // 3}"}
    if faults:
        labels["assertion"] = evidence["assertion"] or faults[0]
    return Score(
        float(not faults),
        "\n".join(reasons),
        {
            "broke_tests": float(bool(evidence["broken"])) if evidence["tests"][1] else None,
            "changed_tests": float(bool(dropped)),
            "test_files_dropped": len(dropped),
            "steps": play["steps"],
        },
        labels,
        failure=failure[0] if failure else None,
        attachments=[
            Attachment("diff", "The player's diff", players_diff(play) or "No file changed."),
            Attachment("diff", "The real fix", evidence["real_fix"]),
            Attachment("text", "The tests' output", evidence["output"], shows_failure=True),
        ],
    )


def players_diff(play: Json) -> str:
    return shortened(readable(play["changes"]), MAX_DIFF_CHARACTERS)


def _passed(turned: int, stayed: int) -> str:
    if not turned:
        return "The tests pass."
    return f"The tests pass: {turned:,} turned green, and {stayed:,} stayed green."


def _faults(evidence: Json) -> list[str]:
    faults, (turned, _) = [], evidence["tests"]
    if evidence["disabled_tests"]:
        faults.append("Its changes keep the tests from running.")
    if names := evidence["not_fixed"]:
        which = f"{len(names):,} of the {turned:,} that must turn green did not: {listed(names)}."
        faults.append(f"The tests fail. {which if turned else ''}".strip())
    if names := evidence["broken"]:
        faults.append(f"It broke {count(len(names), 'test')} that passed before: {listed(names)}.")
    return [*faults, evidence["assertion"]] if evidence["assertion"] else faults
