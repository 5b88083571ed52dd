"""Playing a suite's controls, which costs nothing and needs no workspace."""

import math
from typing import Any

from tellapart.core.cases import CaseSet
from tellapart.core.suite import Suite
from tellapart.runner.participants import MissingRole, control_players, scripted_roles
from tellapart.runner.plan import Plan
from tellapart.runner.run import ProgressListener, Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Database

# Fixed, so that a check that passes today passes tomorrow.
CONTROLS_SEED = "controls"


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
    for role, declared in suite.roles.items():
        if suite.controls and declared.required and not declared.control:
            raise MissingRole(
                f"{name} has no scripted {role}, so its controls cannot play for free. "
                f"Play them with: tellapart run {name} -m control:NAME --{role} PLAYER"
            )
    setup = SuiteSetup(name, suite, scripted_roles(suite), CONTROLS_SEED)
    for player in control_players(suite).values():
        assert player.control
        repeats = math.ceil(player.control.least_trials / len(case_set.cases)) if to_check else 1
        Run(Plan(setup, case_set, [player], repeats), database, listener=listener).play()
