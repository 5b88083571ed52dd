"""Planning an audition: the small suite that measures a helper, with the helper as its player.

Besides being a suite, an audition makes its own cases with `probes`. Each has a `parent`: the
fields of the case that it was made from. Its trials have the labels `expected`, `answered` and
`class` (the expected answer, as coarsely as the score sees it), and the metric `exact`.
"""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from tellapart.core.cases import Case
from tellapart.core.errors import InputError
from tellapart.runner.participants import open_player
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal
from tellapart.store.results import calibration_name
from tellapart.workspace import CaseSet, Workspace, load_cases


class _Calibration(Protocol):
    def probes(self, case: Any) -> Iterable[Case]: ...


class _Probe(Protocol):
    id: str
    parent: Case


def plan_calibration(
    workspace: Workspace, name: str, role: str, player: str, cases: str | None, limit: int | None
) -> Plan:
    """`limit` counts the suite's own cases, and only those that have probes."""
    suite = workspace.suite(name)
    if role not in suite.calibrations:
        raise InputError(f"{name} has no {role} to measure. Leave out --{role}.")
    kind = suite.calibrations[role]
    calibration = kind(kind.options_type())
    parents = load_cases(suite, cases, own=workspace.cases_folder(name), root=workspace.root)
    made = (list(cast(_Calibration, calibration).probes(case)) for case in parents.cases)
    groups = [group for group in made if group]
    if not groups:
        raise InputError(
            f"No case in {parents.source} has probes to measure a {role} with. Add some, or use "
            "--cases samples."
        )
    probes = CaseSet(parents.source, parents.public, [probe for group in groups for probe in group])
    participant = open_player(player, calibration, workspace.config.models)
    suite_setup = SuiteSetup(calibration_name(name, role), calibration, {}, workspace.seed())
    return Plan(suite_setup, probes, [participant], limit=sum(map(len, groups[:limit])))


def pass_on_exposures(plan: Plan, suite: str, journal: Journal) -> None:
    """A provider that was sent a probe has seen the case that it was made from."""
    parents = {probe.id: cast(_Probe, probe).parent.id for probe in plan.case_set.cases}
    sent = journal.exposures(plan.setup.name)
    for case_id, provider in {(parents[each], to) for each, to in sent if each in parents}:
        journal.save_exposure(suite, case_id, provider)
