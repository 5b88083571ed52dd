"""Applies a case's checks to a reply, and turns their outcomes into a score."""

from dataclasses import asdict
from typing import Any

from tellapart.plugin import (
    Json,
    JudgedReply,
    Score,
    TrialContext,
    Unmeasured,
    final_text,
    fingerprint,
)
from tellapart.suites.prompts.cases import PromptCase
from tellapart.suites.prompts.checks.kinds import QUICK, RUBRIC, SLOW
from tellapart.suites.prompts.checks.outcome import Answered
from tellapart.suites.prompts.judge import as_text, ask_judge

# Raise it when the same replies would be graded differently: stored plays are then graded anew.
GRADER_VERSION = 2
JUDGE = "judge"
NOT_TAKEN = "answer_not_taken"
TAG_SEPARATOR = "\n"
EMPTY = "empty"
MENTIONED = "The right answer may be in the reply, but was not taken as its answer."


async def outcomes_of(case: PromptCase, reply: str, context: TrialContext) -> list[Json]:
    """The judge is asked even if another check fails, so that correcting that one is free."""
    conversation = case.conversation()
    answered = Answered(conversation[-1].text, final_text(reply))
    outcomes = []
    for kind, spec in case.parts():
        if kind in QUICK:
            outcomes.append({"kind": kind, **asdict(QUICK[kind](spec, answered))})
        elif kind in SLOW:
            outcomes.append({"kind": kind, **await _cached(kind, spec, answered, context)})
    for rubric in case.rubrics():
        if JUDGE not in context.roles:
            raise Unmeasured("This case has a rubric. Name a judge with --judge PLAYER.")
        said = await ask_judge(context.roles[JUDGE], as_text(conversation), answered.text, rubric)
        outcomes.append({"kind": RUBRIC, **asdict(said)})
    return outcomes


async def _cached(kind: str, spec: Any, answered: Answered, context: TrialContext) -> Json:
    async def work() -> Json:
        return asdict(await SLOW[kind](spec, answered))

    name = fingerprint(GRADER_VERSION, kind, spec.model_dump(mode="json"), asdict(answered))
    return await context.cache(name, work)


def score_of(case: PromptCase, play: Json, outcomes: list[Json]) -> Score:
    tags = dict.fromkeys(" ".join(tag.split()) for tag in case.tags)
    labels = {"tags": TAG_SEPARATOR.join(tags)} if tags else {}
    if play["failure"]:
        return Score(0, play["failure"][1], labels=labels, failure=play["failure"][0])
    reply = final_text(play["text"])
    missed = [each for each in outcomes if not each["passed"]]
    judged = None
    if reply and case.rubrics() and all(each["kind"] == RUBRIC for each in missed):
        judged = JudgedReply(as_text(case.conversation()), reply, "\n".join(case.rubrics()))
    return Score(
        float(not missed),
        "\n".join(map(_sentence, sorted(outcomes, key=lambda each: each["passed"]))),
        metrics={NOT_TAKEN: float(any(each["is_mentioned"] for each in missed))},
        labels=labels,
        failure=EMPTY if missed and not reply else None,
        judged=judged,
    )


def _sentence(outcome: Json) -> str:
    verb = "holds" if outcome["passed"] else "fails"
    words = (
        f"{outcome['kind']} {verb}: expected {outcome['expected']}, and found {outcome['found']}"
    )
    return words.removesuffix(".") + "." + (f" {MENTIONED}" if outcome["is_mentioned"] else "")
