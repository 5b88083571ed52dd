"""A plan cut into rounds, for a run that may stop after any of them."""

from collections.abc import Iterator
from dataclasses import replace

from tellapart.core import keys
from tellapart.runner.plan import Plan

_LEAST_A_ROUND = 4


def round_ends(total: int) -> Iterator[int]:
    """Rounds grow with the run, so that many calls can go at once and little is overspent."""
    played = 0
    while played < total:
        played = min(total, played + max(_LEAST_A_ROUND, played // 8))
        yield played


def rounds(plan: Plan) -> Iterator[Plan]:
    """Each holds all before it. The order comes from the private seed, so a rerun resumes."""
    if plan.setup.suite.score_spec.repeat_unit:
        yield from (replace(plan, repeats=count) for count in range(1, plan.repeats + 1))
        return
    units: dict[str, set[str]] = {}
    for case, _ in plan.jobs:
        place = keys.case_order(plan.setup.seed, case.id, case.twin)
        units.setdefault(place, set()).add(case.id)
    shuffled = [units[place] for place in sorted(units)]
    for end in round_ends(len(shuffled)):
        yield replace(plan, only=frozenset().union(*shuffled[:end]))
