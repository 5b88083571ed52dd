"""Playing a suite's controls, which costs nothing and needs no workspace."""

import math
from collections.abc import Mapping
from typing import Any

from tellapart.core.controls import Ranges
from tellapart.core.suite import Suite
from tellapart.runner.bench import Bench
from tellapart.runner.plan import Plan
from tellapart.runner.run import Run, Watcher
from tellapart.runner.seats import control_seats, scripted_seats
from tellapart.store import Database
from tellapart.workspace import CaseSet

# Fixed, so that a check that passes today passes tomorrow.
_SEED = "controls"


def play_controls(
    name: str,
    suite: Suite[Any],
    case_set: CaseSet,
    database: Database,
    watcher: Watcher,
    *,
    to_check: bool,
) -> None:
    """With `to_check`, those that answer by chance are repeated until their range applies."""
    bench = Bench(name, suite, scripted_seats(suite), _SEED)
    for seat in control_seats(suite).values():
        assert seat.control
        repeats = math.ceil(seat.control.least_trials / len(case_set.cases)) if to_check else 1
        Run(Plan(bench, case_set, [seat], repeats), database, watcher=watcher).play()


def control_ranges(suite: Suite[Any], case_set: CaseSet) -> Mapping[str, Ranges]:
    seats = control_seats(suite).items()
    return {name: seat.control.ranges(case_set.cases) for name, seat in seats if seat.control}
