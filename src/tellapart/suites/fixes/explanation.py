"""The account of one trial in the HTML report: the commands, the diffs and the tests."""

from collections.abc import Iterator

from tellapart.plugin import Json
from tellapart.plugin import explanation as parts
from tellapart.suites import tool_transcript as transcript
from tellapart.suites.fixes.file_tools import EDITED, WRITTEN
from tellapart.suites.fixes.play import TOOLS, USE_A_TOOL
from tellapart.suites.fixes.scoring import players_diff

_MOST_TESTS = 20
_NO_COMMANDS = "An agent works with its own tools, so its commands are not recorded."


def explain(record: parts.TrialRecord) -> Iterator[parts.Block]:
    play, evidence = record.play, record.evidence
    if not evidence:
        return
    yield transcript.task_block("The task", record.case["task"])
    if play["steps"] is None:
        yield parts.Prose("What it did", _NO_COMMANDS)
        yield from transcript.agent_message(record.play_lines)
    elif steps := list(_steps(record)):
        yield parts.Terminal("What it did", steps)
    if diff := players_diff(play):
        yield parts.Diff("What changed", diff)
    else:
        yield parts.Prose("What changed", "No file changed.")
    if findings := list(_findings(evidence)):
        yield parts.Findings("The tests", findings)
    yield parts.Preformatted("The tests' output", evidence["output"], folded=True)
    yield parts.Diff("The real fix", evidence["real_fix"])


def _findings(evidence: Json) -> Iterator[parts.Finding]:
    failed = [(name, "Not fixed") for name in evidence["not_fixed"]]
    failed += [(name, "Passed before, and is now broken") for name in evidence["broken"]]
    # Without a JUnit report, the tests have no names.
    for name, how in failed[:_MOST_TESTS] if any(evidence["tests"]) else ():
        yield parts.Finding(name, "bad", how)
    if failed[_MOST_TESTS:]:
        yield parts.Finding(f"{len(failed) - _MOST_TESTS:,} more failed.", "bad")
    if dropped := evidence["dropped"]:
        text = "Its changes to test files were dropped before the tests ran."
        yield parts.Finding(text, "muted", "\n".join(dropped))


def _steps(record: parts.TrialRecord) -> Iterator[parts.Step]:
    left = record.play["steps"]
    for exchange in transcript.exchanges(record.play_lines):
        said, calls = exchange.parted(TOOLS)
        if said:
            yield parts.Step(said=said)
        if exchange.is_last:
            yield from (_step(call, None) for call in calls[:left])
            yield from (transcript.refused_step(call, "") for call in calls[left:])
        elif calls:
            yield from map(_step, calls, exchange.results)
        else:
            yield from (transcript.tool_step("Result", each) for each in exchange.results)
        left -= len(exchange.results)


def _step(call: transcript.Call, result: str | None) -> parts.Step:
    if result and transcript.is_refusal(result, USE_A_TOOL):
        return transcript.refused_step(call, result)
    if call.name == "shell":
        return transcript.shell_step(call.command, result)
    if call.name == "finish":
        return transcript.tool_step("Finishes", call.body)
    if call.name == "read" and (given := call.arguments(["path", "from_line"])):
        line = given.get("from_line", "1")
        start = "" if line == "1" else f" from line {line}"
        return transcript.tool_step(f"Reads {given.get('path', '')}{start}", result)
    if call.name == "edit":
        return _edit(call, result)
    return transcript.tool_step(f"{call.name} {call.body}", result)


def _edit(call: transcript.Call, result: str | None) -> parts.Step:
    given = call.arguments(["path", "old", "new"]) or {}
    what, lines = "Edits", [call.body]
    if len(given) == 3:
        what = f"{'Edits' if given['old'] else 'Writes'} {given['path']}"
        sides = (("-", given["old"]), ("+", given["new"]))
        lines = [f"{sign} {line}" for sign, text in sides for line in text.splitlines()]
    if result in (EDITED, WRITTEN):
        return transcript.tool_step(what, "\n".join(lines))
    output = "\n".join([*lines, result or transcript.NOT_KEPT])
    return transcript.tool_step(what, output, "failed" if result else "")
