"""The grading code that runs on Kaggle. The exported task bundles it with its imports."""

import asyncio
import json
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tellapart.plugin import (
    PLAYER,
    Json,
    Message,
    Metric,
    Point,
    Reply,
    TrialContext,
    average,
    unit_scores,
    valid_unicode,
)
from tellapart.suites.decisions.cases import DecisionCase
from tellapart.suites.decisions.suite import DecisionOptions, Decisions

MARK = "tellapart_case"


@dataclass(frozen=True)
class _Player:
    answer: Callable[[Sequence[Message]], str]

    async def ask(self, messages: Sequence[Message], **_: object) -> Reply:
        return Reply(valid_unicode(self.answer(messages)))


def note_of(case: Json) -> str:
    """The case as a message. It is saved in the run file, so that `import` needs nothing else."""
    return json.dumps({MARK: case})


def grade(content: Json, options: Json, answer: Callable[[Sequence[Message]], str]) -> Json:
    suite = Decisions(DecisionOptions.model_validate(options))
    case = DecisionCase.model_validate(content)
    context = TrialContext({PLAYER: _Player(answer)}, random.Random(0))
    play = asyncio.run(suite.play(case, context))
    score = suite.score(case, play, asyncio.run(suite.examine(case, play, context)))
    return {
        "case": case.id,
        "status": "failed" if score.failure else "scored",
        "score": score.value,
        "metrics": dict(score.metrics),
        "reason": valid_unicode(score.reason),
    }


def totals(cases: Sequence[Json], grades: Sequence[Json]) -> dict[str, float | None]:
    """The score and each metric over the graded cases. Twins count as one."""
    twins = {case["id"]: case.get("twin") for case in cases}
    numbers = {each["case"]: each["metrics"] | {"score": each["score"]} for each in grades}
    metrics = (Metric("score", "Score"), *Decisions.score_spec.metrics)
    return {metric.key: _mean(metric, numbers, twins) for metric in metrics}


def _mean(
    metric: Metric, numbers: Mapping[str, Json], twins: Mapping[str, str | None]
) -> float | None:
    points = [
        Point(PLAYER, case, 1, value, twins[case] and f"{twins[case]} (twins)")
        for case, known in numbers.items()
        if (value := known[metric.source or metric.key]) is not None
    ]
    if metric.all_twins:
        sizes = Counter(point.unit for point in points)
        points = [point for point in points if sizes[point.unit] > 1]
    units = unit_scores(points, all_of_group=metric.all_twins)
    return average(units.values()) if units else None
