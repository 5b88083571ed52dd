"""The report's account of a trial: the prompt, what each check expected and found, the reply."""

import json
from collections.abc import Iterator, Sequence

from tellapart.plugin import Json, Reply, final_text
from tellapart.plugin import explanation as parts
from tellapart.suites.prompts.checks.kinds import RUBRIC, SLOW
from tellapart.suites.prompts.checks.outcome import excerpt
from tellapart.suites.prompts.grading import JUDGE, MENTIONED
from tellapart.suites.prompts.judge import verdict_in
from tellapart.suites.reply_text import LONGEST_READ, without_reasoning

_CLIPPED = '..."'
_TELLING_FIELDS = {"run": "command", "sql": "same_as"}


def explain_reply(record: parts.TrialRecord) -> list[parts.Block]:
    if not record.play:
        return []
    return [_prompt(record.case), *_checks(record), _reply(record)]


def _prompt(case: Json) -> parts.Prose:
    messages = case.get("messages", ())
    sent = (len(messages) or 1) + bool(case.get("system"))
    title = "The prompt" if sent == 1 else f"The prompt, the last of {sent:,} messages"
    return parts.Prose(title, messages[-1]["content"] if messages else case["prompt"])


def _reply(record: parts.TrialRecord) -> parts.Block:
    """As the checks saw it."""
    text = record.play["text"]
    words = text if record.play["failure"] else without_reasoning(text)
    if not text.strip():
        return parts.Prose("The reply", "(nothing)")
    if not words:
        return parts.Prose("The reply, which holds only reasoning", text)
    is_whole = len(words) >= len(text.strip())
    title = "The reply" if is_whole else "The reply, without its reasoning"
    is_code = any(outcome["kind"] in SLOW for outcome in record.evidence["outcomes"])
    return parts.Preformatted(title, words) if is_code else parts.Prose(title, words)


def _checks(record: parts.TrialRecord) -> list[parts.Block]:
    if record.play["failure"]:
        found = f"not checked: {record.play['failure'][0]}"
        unrun = [parts.Check(kind, None, wanted, found) for kind, wanted in _wanted(record.case)]
        return [parts.Checks("Checks", unrun)]
    checks: list[parts.Check] = []
    outputs = []
    for outcome in record.evidence["outcomes"]:
        kind, expected = outcome["kind"], outcome["expected"]
        # They were stored to follow the words "and found".
        found, note = outcome["found"].removeprefix("that "), ""
        if kind == RUBRIC:
            expected = _whole_rubric(expected, record.case)
            found, _, reason = found.partition(": ")
            note = reason and f"The judge's reason: {_whole_reason(reason, record)}"
        elif kind == "run":
            found, _, output = found.partition(":\n")
            if output:
                title = f"The output of check {len(checks) + 1}"
                outputs.append(parts.Preformatted(title, output, folded=outcome["passed"]))
        elif outcome["is_mentioned"]:
            note = MENTIONED
        checks.append(parts.Check(kind, outcome["passed"], expected, found, note))
    return [parts.Checks("Checks", checks), *outputs]


def _wanted(case: Json) -> Iterator[tuple[str, str]]:
    """Each check as the case states it."""
    answer = [{"answer": case["answer"]}] if "answer" in case else []
    for check in (*answer, *case.get("checks", ())):
        for kind, spec in check.items():
            value = spec[_TELLING_FIELDS[kind]] if kind in _TELLING_FIELDS else spec
            yield kind, ", ".join(map(_written, value if isinstance(value, list) else [value]))


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _whole_rubric(expected: str, case: Json) -> str:
    if not expected.endswith(_CLIPPED):
        return expected
    lead, _, clipped = expected.partition('"')
    rubrics = [each for check in case.get("checks", ()) for each in check.get(RUBRIC, ())]
    return lead + _unclipped(f'"{clipped}', rubrics)


def _whole_reason(reason: str, record: parts.TrialRecord) -> str:
    if not reason.endswith(_CLIPPED) or len(record.play["text"]) > LONGEST_READ:
        return reason
    reply = final_text(record.play["text"])
    verdicts = [
        verdict_in(Reply(line.text), reply)
        for line in record.examine_lines
        if line[:2] == (JUDGE, "assistant") and len(line.text) <= LONGEST_READ
    ]
    return _unclipped(reason, [verdict[1] for verdict in verdicts if verdict])


def _unclipped(clipped: str, texts: Sequence[str]) -> str:
    """The text of which it is the excerpt, if only one can be."""
    whole = {text for text in texts if excerpt(text) == clipped}
    return f'"{whole.pop()}"' if len(whole) == 1 else clipped
