"""Planning a calibration: the small suite that measures a model in a role, such as a host."""

from tellapart.core.cases import CaseSet
from tellapart.core.errors import InputError
from tellapart.runner.participants import open_player
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal
from tellapart.store.results import calibration_name
from tellapart.workspace import Workspace


def plan_calibration(
    workspace: Workspace, name: str, role: str, player: str, cases: str | None, limit: int | None
) -> Plan:
    """`limit` counts the suite's own cases, and only those that have probes."""
    suite = workspace.suite(name)
    if not (kind := role in suite.roles and suite.roles[role].calibration):
        raise InputError(f"{name} has no {role} to measure. Leave out --{role}.")
    calibration = kind(kind.options_type())
    parents = workspace.cases(name, suite, cases)
    groups = [probes for case in parents.cases if (probes := list(calibration.probes(case)))]
    if not groups:
        raise InputError(
            f"No case in {parents.source} has probes to measure a {role} with. Add some, or use "
            "--cases samples."
        )
    case_set = CaseSet(
        parents.source, parents.public, [probe for group in groups for probe in group]
    )
    players = [open_player(player, calibration, workspace.config.models)]
    setup = SuiteSetup(calibration_name(name, role), calibration, {}, workspace.seed())
    return Plan(setup, case_set, players, limit=sum(map(len, groups[:limit])))


def pass_on_exposures(plan: Plan, suite: str, journal: Journal) -> None:
    """Records that a provider that was sent a probe has seen the case that it was made from."""
    parents = {probe.id: probe.content()["parent"]["id"] for probe in plan.case_set.cases}
    sent = journal.exposures(plan.setup.name)
    for case_id, provider in {(parents[each], to) for each, to in sent if each in parents}:
        journal.save_exposure(suite, case_id, provider)
