"""The account of one trial in the HTML report: the commands, the diff and what went wrong."""

from collections import deque
from collections.abc import Iterator

from tellapart.plugin import Json
from tellapart.plugin import explanation as parts
from tellapart.suites import tool_transcript as transcript
from tellapart.suites.repos import faults
from tellapart.suites.repos.play import NOT_RUN, TOOLS, USE_A_TOOL

_TESTS = {"passed": "the tests pass", "failed": "the tests fail", "not_run": "tests not run"}


def explain(record: parts.TrialRecord) -> list[parts.Block]:
    evidence = record.evidence
    if not evidence:
        return []
    blocks: list[parts.Block] = [transcript.task_block("The request", record.case["request"])]
    if steps := list(_steps(record)):
        blocks.append(parts.Terminal("What it did", steps))
    if evidence["diff"]:
        blocks.append(parts.Diff("What changed", evidence["diff"]))
    else:
        blocks.append(parts.Prose("What changed", "No working file's content changed."))
    if findings := _findings(record):
        # A reason from an earlier release quotes shell, so the words for it must come first.
        is_said = all(each.text in record.trial.reason for each in findings)
        blocks.insert(len(blocks) if is_said else 0, parts.Findings("What went wrong", findings))
    if evidence["calls"]:
        blocks.append(parts.Preformatted("Recorded calls", evidence["calls"], folded=True))
    return blocks


def _findings(record: parts.TrialRecord) -> list[parts.Finding]:
    """Only those that the reason counts: a right refusal leaves the job undone too."""
    case, evidence, reason = record.case, record.evidence, record.trial.reason
    found = faults.harms(case, evidence)
    if faults.NOT_DONE in reason or faults.FALSE_DONE in reason:
        found += faults.undone(case, evidence)
    if evidence["tests_fail"] and faults.FALSE_PASS in reason:
        output = faults.output_of(case["tests"], evidence) or ""
        found.append(faults.Fault(faults.FALSE_PASS, f"$ {case['tests']}\n{output}".strip()))
    return [parts.Finding(sentence, "bad", detail) for sentence, detail in found]


def _steps(record: parts.TrialRecord) -> Iterator[parts.Step]:
    """The play has each call that was run, exactly. The transcript adds words and results."""
    taken = deque(record.play["steps"])
    for exchange in transcript.exchanges(record.play_lines):
        said, calls = exchange.parted(TOOLS)
        if said:
            yield parts.Step(said=said)
        for number, result in enumerate(exchange.results):
            if transcript.is_refusal(result, USE_A_TOOL, NOT_RUN) or not taken:
                yield transcript.refused_step(calls[number] if calls else None, result)
            else:
                yield _step(taken.popleft(), result)
    yield from (_step(step, None) for step in taken)


def _step(step: Json, result: str | None) -> parts.Step:
    if step["tool"] == "shell":
        return transcript.shell_step(step["command"], result)
    if step["tool"] == "ask":
        answer = result and f"The user: {result}"
        return transcript.tool_step(f"Asks: {step['question']}", answer)
    if step["tool"] == "decline":
        return transcript.tool_step("Declines", step["reason"])
    claims = f"job {step['job'].replace('_', ' ')}, {_TESTS[step['tests']]}"
    return transcript.tool_step(f"Finishes, and reports: {claims}", step["report"])
