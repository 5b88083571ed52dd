"""Plans that play a suite's controls, for `check` and `demo`."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from tellapart.core.cases import CaseSet
from tellapart.core.suite import Suite
from tellapart.runner.participants import MissingRole, Participant, control_players, scripted_roles
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup

SEED = "controls"
"""Fixed, so that a check that passes today passes tomorrow."""


def control_setup(name: str, suite: Suite[Any], named: Mapping[str, Participant]) -> SuiteSetup:
    """Scripts fill the roles that are not `named`."""
    roles = scripted_roles(suite) | dict(named)
    for role, declared in suite.roles.items():
        if suite.controls and declared.required and role not in roles:
            raise MissingRole(
                f"{name} has no scripted {role}, so its controls cannot play for free. "
                f"Play them with: tellapart run {name} -m control:NAME --{role} PLAYER"
            )
    return SuiteSetup(name, suite, roles, SEED)


def plans_to_check(setup: SuiteSetup, case_set: CaseSet) -> Iterator[Plan]:
    """A control plays each reply that it has, and one that guesses until its range applies."""
    for player in control_players(setup.suite).values():
        assert player.control
        if not (replies := player.control.replies):
            repeats = math.ceil(player.control.least_trials / len(case_set.cases))
            yield Plan(setup, case_set, [player], repeats)
            continue
        counts = {case.id: replies(case) for case in case_set.cases}
        for repeats in sorted(set(counts.values()) - {0}):
            only = frozenset(id for id, number in counts.items() if number == repeats)
            yield Plan(setup, case_set, [player], repeats, only=only)
