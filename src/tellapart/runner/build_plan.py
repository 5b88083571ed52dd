"""Builds the plan of a run, of a role's calibration or, from what is stored, of a regrading."""

from collections.abc import Iterator, Sequence
from typing import Any

from tellapart.core.cases import Case, CaseSet
from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.core.players import PlayerInfo
from tellapart.core.suite import Suite
from tellapart.core.trials import StoredSet, StoredSetup
from tellapart.files.validation import validated
from tellapart.runner.participants import (
    Participant,
    open_player,
    open_role,
    open_roles,
    require_roles,
)
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal, Results
from tellapart.store.results import calibration_name
from tellapart.workspace.folder import Workspace

MAX_TRIALS = 1_000_000


def require_runnable(name: str, suite: Suite[Any]) -> None:
    if missing := suite.missing_requirement():
        raise InputError(f"The suite {name} cannot run here. {missing}")


def plan_run(
    workspace: Workspace,
    name: str,
    players: Sequence[str | Participant],
    *,
    cases: str | None = None,
    repeats: int = 1,
    limit: int | None = None,
    options: Json | None = None,
) -> Plan:
    suite = workspace.suite(name, options)
    require_runnable(name, suite)
    case_set, models = workspace.cases(name, suite, cases), workspace.config.models
    opened = (p if isinstance(p, Participant) else open_player(p, suite, models) for p in players)
    distinct = list({player.info.name: player for player in opened}.values())
    if len(case_set.first(limit)) * repeats * len(distinct) > MAX_TRIALS:
        raise InputError(f"A run holds at most {MAX_TRIALS:,} trials. Lower --repeats or --limit.")
    roles = open_roles(suite, models, only_controls=all(player.control for player in distinct))
    return Plan(
        SuiteSetup(name, suite, roles, workspace.seed()), case_set, distinct, repeats, limit
    )


def plan_regrading(
    workspace: Workspace, name: str, results: Results, options: Json
) -> Iterator[Plan]:
    """A plan without players for each stored set of cases, oldest first to keep their order."""
    today = workspace.suite(name, options)
    for old in reversed(results.latest_setups(name)):
        suite = _as_played(today, old)
        for stored in reversed(results.case_sets(old.play_key)):
            roles = _regrading_roles(old, today, workspace)
            setup = SuiteSetup(name, suite, roles, workspace.seed(), stored_play_key=old.play_key)
            cases = _with_todays_labels(name, stored, suite, workspace, results)
            yield Plan(setup, CaseSet(stored.source, stored.public, cases), [])


def stored_cases(suite: Suite[Any], stored: StoredSet, results: Results) -> list[Case]:
    return [
        validated(suite.case_type, each.content, f"The stored case {each.id!r}")
        for each in results.cases(stored.case_keys)
    ]


def _as_played(suite: Suite[Any], old: StoredSetup) -> Suite[Any]:
    """A play that a judge took part in is graded by replaying it, under the options that it had."""
    if not suite.is_judged_in_play:
        return suite
    return type(suite)(validated(suite.options_type, old.options, "The stored options"))


def _regrading_roles(
    old: StoredSetup, suite: Suite[Any], workspace: Workspace
) -> dict[str, Participant]:
    """Each role keeps its stored model, which is only replayed, unless the user names a judge."""
    stored = {role: PlayerInfo(**info) for role, info in old.roles.items()}
    is_all_scripted = bool(stored) and all(info.is_control for info in stored.values())
    filled = {}
    for role, declared in suite.roles.items():
        named = getattr(suite.options, role)
        if named and declared.stage != "play" and not is_all_scripted:
            filled[role] = open_role(named, role, suite, workspace.config.models)
        elif info := stored.get(role):
            filled[role] = (
                open_role(info.name, role, suite, {}) if info.is_control else Participant(info)
            )
    return require_roles(suite, filled)


def _with_todays_labels(
    name: str, stored: StoredSet, suite: Suite[Any], workspace: Workspace, results: Results
) -> list[Case]:
    """The stored cases, each as it now stands in its file if the player would see no change."""
    path = workspace.root / stored.source
    today: dict[str, Case] = {}
    if stored.public or path.exists():
        loaded = workspace.cases(name, suite, stored.source if stored.public else str(path))
        today = {case.id: case for case in loaded.cases}
    pairs = ((today.get(case.id, case), case) for case in stored_cases(suite, stored, results))
    return [new if suite.played_part(new) == suite.played_part(old) else old for new, old in pairs]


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
