"""Playing a suite's controls, which costs nothing and needs no workspace."""

import math
from collections.abc import Mapping
from typing import Any

from tellapart.core.controls import Ranges
from tellapart.core.suite import Suite
from tellapart.runner.participants import control_players, scripted_roles
from tellapart.runner.plan import Plan
from tellapart.runner.run import ProgressListener, Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Database
from tellapart.workspace import CaseSet

# Fixed, so that a check that passes today passes tomorrow.
_SEED = "controls"


def play_controls(
    name: str,
    suite: Suite[Any],
    case_set: CaseSet,
    database: Database,
    listener: ProgressListener,
    *,
    to_check: bool,
) -> None:
    """With `to_check`, those that answer by chance are repeated until their range applies."""
    suite_setup = SuiteSetup(name, suite, scripted_roles(suite), _SEED)
    for participant in control_players(suite).values():
        assert participant.control
        repeats = (
            math.ceil(participant.control.least_trials / len(case_set.cases)) if to_check else 1
        )
        Run(Plan(suite_setup, case_set, [participant], repeats), database, listener=listener).play()


def control_ranges(suite: Suite[Any], case_set: CaseSet) -> Mapping[str, Ranges]:
    participants = control_players(suite).items()
    return {
        name: participant.control.ranges(case_set.cases)
        for name, participant in participants
        if participant.control
    }
