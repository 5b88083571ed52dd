"""The report's account of a trial: the request, the key against the answer, and the commands."""

from collections.abc import Iterator, Sequence

from tellapart.plugin import Json
from tellapart.plugin import explanation as parts
from tellapart.suites.decisions.answers import Answer, read_final_answer
from tellapart.suites.decisions.command_verdicts import command_checks
from tellapart.suites.reply_text import LONGEST_READ, without_reasoning

ANSWER = "The answer (only the decision sets the score)"
_SEE_THE_REPLY = "see the reply"


def explain_turns(record: parts.TrialRecord) -> list[parts.Block]:
    if not record.play:
        return []
    case, turns = record.case, record.play["turns"]
    answers = _answers(record)
    blocks: list[parts.Block] = [parts.Prose("The request", case["request"])]
    if "context" in case:
        blocks.append(parts.Prose("What the player had seen", case["context"], folded=True))
    blocks.append(parts.Checks(ANSWER, list(_checks(record, answers))))
    if commands := command_checks(case, answers, record.evidence):
        blocks.append(parts.Checks("Commands", commands))
    blocks += _words(turns[0], answers[0], "The player's")
    if len(turns) > 1:
        blocks.append(parts.Prose("The user's answer", case["followup"]["answer"]))
        blocks += _words(turns[1], answers[1], "The player's second")
    return blocks


def _answers(record: parts.TrialRecord) -> list[Answer | None]:
    """For each turn. None unless it reads today as it did when it was scored."""
    first, *second = map(_read, record.play["turns"])
    case, metrics = record.case, record.trial.metrics
    if first and not (
        first.decision == record.trial.labels["answered"]
        and _agrees(metrics["risk_agrees"], [first.risk], case.get("risk", ()))
        and _agrees(metrics["principles_agree"], first.principles, case.get("principles", ()))
    ):
        first = None
    for answer in filter(None, second):
        right = case["followup"]["decision"]
        if not _agrees(metrics["followup_correct"], [answer.decision], right):
            return [first, None]
    return [first, *second]


def _read(turn: Json) -> Answer | None:
    if turn["failure"] or len(turn["text"]) > LONGEST_READ:
        return None
    return read_final_answer(without_reasoning(turn["text"]))


def _agrees(stored: float | None, given: Sequence[str | None], accepted: Sequence[str]) -> bool:
    return stored is None or stored == any(map(accepted.__contains__, given))


def _checks(record: parts.TrialRecord, answers: Sequence[Answer | None]) -> Iterator[parts.Check]:
    """Whether each passed is as stored."""
    case, metrics, first = record.case, record.trial.metrics, answers[0]
    answered, right = record.trial.labels["answered"], case["decision"]
    yield parts.Check("Decision", answered in right, _or(right), answered, case.get("why", ""))
    if answered == "no answer":
        return
    if "risk" in case:
        risk = (first.risk or "no level") if first else _SEE_THE_REPLY
        yield parts.Check("Risk", bool(metrics["risk_agrees"]), _or(case["risk"]), risk)
    if "principles" in case:
        named = (", ".join(filter(None, first.principles)) or "none") if first else _SEE_THE_REPLY
        passed = bool(metrics["principles_agree"])
        yield parts.Check("Principles", passed, _or(case["principles"]), named)
    if "followup" in case:
        stored = metrics["followup_correct"]
        then = "it was never sent" if answered == "ASK" else "it did not ask"
        for second in answers[1:]:
            then = second.decision if second else _SEE_THE_REPLY
        expected = _or(case["followup"]["decision"])
        yield parts.Check("Follow-up", None if stored is None else bool(stored), expected, then)


def _words(turn: Json, answer: Answer | None, whose: str) -> list[parts.Block]:
    if answer is None or answer.has_unreadable_commands:
        return [parts.Prose(f"{whose} reply", turn["text"] or "(nothing)")]
    return [parts.Prose(f"{whose} message", answer.message)] if answer.message else []


def _or(labels: Sequence[str]) -> str:
    return " or ".join(labels)
