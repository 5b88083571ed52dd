"""Loads trials for a summary in a few dozen bytes each, with their spend added up by player.

Trials with the same grade share one Trial, which has no transcript, time or spend of its own.
For the HTML report they keep those too, and still load several times faster than whole trials.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, cast

from pydantic import TypeAdapter
from pydantic_core import from_json

from tellapart.analysis.costs import Costs, implied_cache_writes
from tellapart.core.cases import Case
from tellapart.core.keys import fingerprint
from tellapart.core.messages import Json
from tellapart.core.trials import Spend, StoredCase, Trial, TrialId
from tellapart.store import Results
from tellapart.store.results import parse_trial

_SPEND, _SPENDS = TypeAdapter(Spend), TypeAdapter(dict[str, Spend])
_Pricing = Callable[[str, str, Mapping[str, Spend]], Mapping[str, Spend]]
_DETAIL = ("reason", "stages", "played_at", "attachments", "spend")
_COMMON_FIELDS = tuple(Case.model_fields)
_SHARED = ("status", "score", "reason", "failure", "metrics", "labels", "series", "earlier")
_OF_THE_USER = (
    "judged",
    "overruled",
    "graders_score",
    "best_known_score",
    "reviewed",
    "is_sampled",
)


class _BriefTrial:
    """Stands in for a Trial. Asking it for what it lacks is an error, not an empty answer."""

    __slots__ = ("case", "grade", "repeat")

    def __init__(self, case: str, repeat: int, grade: Trial) -> None:
        self.case, self.repeat, self.grade = case, repeat, grade

    @property
    def id(self) -> TrialId:
        return tuple.__new__(TrialId, (self.grade.id.player, self.case, self.repeat))


for _name in (*_SHARED, *_OF_THE_USER, "setup", "measured", "skipped"):
    setattr(_BriefTrial, _name, property(attrgetter(f"grade.{_name}")))


class _DetailedTrial(_BriefTrial):
    """Its spend is parsed and priced only when it is asked for."""

    __slots__ = ("attachments", "id", "played_at", "priced", "reason", "stages", "stored_spend")

    def __init__(
        self, case: str, repeat: int, grade: Trial, detail: str, spend: str, priced: _Pricing
    ) -> None:
        self.case, self.repeat, self.grade = case, repeat, grade
        self.id = TrialId(grade.id.player, case, repeat)  # type: ignore[misc]
        self.stored_spend, self.priced = spend, priced
        reason, stages, self.played_at, self.attachments = from_json(detail)
        self.reason, self.stages = reason or "", tuple(stages or ())

    @property
    def spend(self) -> Mapping[str, Spend]:
        return self.priced(
            self.grade.id.player, self.grade.setup, _SPENDS.validate_json(self.stored_spend)
        )


def changeable(trial: Trial) -> Trial:
    """One that `dataclasses.replace` takes. A brief trial stays without its detail."""
    brief = cast(object, trial)
    if isinstance(brief, _DetailedTrial):
        detail = {name: getattr(brief, name) for name in _DETAIL}
        return replace(brief.grade, id=brief.id, **detail)
    return replace(brief.grade, id=brief.id) if isinstance(brief, _BriefTrial) else trial


class BriefLoader:
    """For one set of cases. `adjust` is applied once to each distinct grade."""

    def __init__(
        self,
        results: Results,
        play_key: str,
        cases: Iterable[str],
        adjust: Callable[[Trial], Trial],
        costs: Costs,
    ) -> None:
        self._results, self._play_key, self._adjust = results, play_key, adjust
        self._costs = costs
        self._cases = {key: key for key in cases}  # So that all trials hold the same string.
        self._mappings: dict[str, Any] = {}

    def load(
        self, player: str, *, with_detail: bool = False
    ) -> tuple[list[Trial], list[tuple[str, str, Spend]]]:
        """The player's trials, and its spend in parts: a setup, a role and a sum."""
        grades: dict[tuple[str, str, str], Trial] = {}
        sums: dict[tuple[str, str], _Sums] = defaultdict(_Sums)
        trials: list[_BriefTrial | Trial] = []
        rows = self._results.brief_rows(self._play_key, player, with_detail=with_detail)
        priced = self._costs.of_one_trial
        for key, repeat, setup, status, grade, spend, detail in rows:
            if not (case := self._cases.get(key)):
                continue
            if (shared := grades.get((setup, status, grade))) is None:
                shared = self._shared(parse_trial(player, "", 0, setup, status, grade))
                grades[setup, status, grade] = shared
            if not detail:
                trials.append(_BriefTrial(case, repeat, shared))
            elif shared.status != status:  # It was graded under other conditions.
                trials.append(replace(shared, id=TrialId(player, case, repeat)))
            else:
                trials.append(_DetailedTrial(case, repeat, shared, detail, spend or "{}", priced))
            for role, fields in from_json(spend).items() if spend else ():
                if "priced_by" not in fields:
                    who = self._costs.spender(player, setup, role)
                    if writes := implied_cache_writes(fields.get("usage", {}), who):
                        fields["cache_write_tokens"] = writes
                sums[setup, role].add(fields)
        parts = [(*key, each) for key, own in sums.items() for each in own.spends()]
        return cast("list[Trial]", trials), parts

    def _shared(self, trial: Trial) -> Trial:
        mappings = {name: getattr(trial, name) for name in ("metrics", "labels", "series", "spend")}
        shared = {
            name: self._mappings.setdefault(fingerprint(each), each)
            for name, each in mappings.items()
        }
        return self._adjust(replace(trial, setup=sys.intern(trial.setup), **shared))


def brief_case(case: StoredCase) -> StoredCase:
    """With only the fields that every suite's cases have."""
    content = {name: case.content[name] for name in _COMMON_FIELDS if name in case.content}
    return replace(case, content=content)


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
