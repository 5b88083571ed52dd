"""Loads trials for a summary in a few dozen bytes each, with their spend added up by player.

Trials with the same grade share one Trial, which has no transcript, time or spend of its own.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import cast

from pydantic import TypeAdapter

from tellapart.core.messages import Json
from tellapart.core.trials import Spend, Trial, TrialId
from tellapart.store import Results
from tellapart.store.results import parse_trial

_SPEND = TypeAdapter(Spend)
_SHARED = ("status", "score", "reason", "failure", "metrics", "labels", "series", "earlier")


class _BriefTrial:
    """Stands in for a Trial. Asking it for what it lacks is an error, not an empty answer."""

    __slots__ = ("case", "grade", "repeat")

    def __init__(self, case: str, repeat: int, grade: Trial) -> None:
        self.case, self.repeat, self.grade = case, repeat, grade

    @property
    def id(self) -> TrialId:
        return tuple.__new__(TrialId, (self.grade.id.player, self.case, self.repeat))


for _name in (*_SHARED, "setup", "measured", "skipped"):
    setattr(_BriefTrial, _name, property(attrgetter(f"grade.{_name}")))


def load_briefly(
    results: Results,
    play_key: str,
    player: str,
    cases: Mapping[str, str],
    adjust: Callable[[Trial], Trial],
) -> tuple[list[Trial], list[tuple[str, str, Spend]]]:
    """One player's trials of these cases, and its spend in parts: a setup, a role and a sum.

    `cases` maps each key to itself, so that all trials hold the same string.
    """
    grades: dict[tuple[str, str, str], Trial] = {}
    sums: dict[tuple[str, str], _Sums] = defaultdict(_Sums)
    trials = []
    for case, repeat, setup, status, grade, spend in results.rows_without_detail(play_key, player):
        if case not in cases:
            continue
        if (shared := grades.get((setup, status, grade))) is None:
            shared = adjust(parse_trial(player, "", 0, setup, status, grade))
            grades[setup, status, grade] = shared
        trials.append(_BriefTrial(cases[case], repeat, shared))
        for role, fields in json.loads(spend).items() if spend else ():
            sums[setup, role].add(fields)
    parts = [(*key, each) for key, own in sums.items() for each in own.spends()]
    return cast("list[Trial]", trials), parts


class _Sums:
    """Adds up stored spends as plain numbers, apart wherever they differ in more than amounts."""

    def __init__(self) -> None:
        self._groups: dict[object, Json] = {}

    def add(self, fields: Json) -> None:
        usage, stated = fields.get("usage", {}), fields.get("stated", {})
        kind = (
            *fields,
            *usage,
            *stated,
            *fields.get("model_versions", ()),
            *fields.get("priced_by", ()),
        )
        total = self._groups.setdefault(kind, fields)
        if total is not fields:
            _add(total, fields)

    def spends(self) -> list[Spend]:
        return list(map(_SPEND.validate_python, self._groups.values()))


def _add(total: Json, more: Json) -> None:
    for name, value in more.items():
        if type(value) is dict:
            _add(total[name], value)
        elif type(value) is not list:
            total[name] += value
