"""From what the user typed, or from what is stored, to a plan."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tellapart.core.cases import Case
from tellapart.core.errors import InputError
from tellapart.core.players import PlayerInfo
from tellapart.core.suite import Suite
from tellapart.core.trials import StoredSet, StoredSetup
from tellapart.files import validated
from tellapart.runner.participants import CONTROL, Participant, open_player, open_role, open_roles
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Results
from tellapart.workspace import CaseSet, Workspace, load_cases, suite_type

MAX_TRIALS = 1_000_000


def plan_run(
    workspace: Workspace,
    name: str,
    players: Sequence[str | Participant],
    *,
    cases: str | None = None,
    repeats: int = 1,
    limit: int | None = None,
    flags: Mapping[str, object] | None = None,
) -> Plan:
    suite = _flagged_suite(workspace, name, flags or {})
    if lack := suite.missing_requirement():
        raise InputError(f"The suite {name} cannot run here. {lack}")
    case_set = load_cases(suite, cases, own=workspace.cases_folder(name), root=workspace.root)
    models = workspace.config.models
    taken = (
        each if isinstance(each, Participant) else open_player(each, suite, models)
        for each in players
    )
    participants = {participant.info.name: participant for participant in taken}
    if len(case_set.first(limit)) * repeats * len(participants) > MAX_TRIALS:
        raise InputError(f"A run holds at most {MAX_TRIALS:,} trials. Lower --repeats or --limit.")
    suite_setup = SuiteSetup(
        name, suite, open_roles(suite, participants.values(), models), workspace.seed()
    )
    return Plan(suite_setup, case_set, list(participants.values()), repeats, limit)


def plan_regrading(
    workspace: Workspace, name: str, results: Results, flags: Mapping[str, object]
) -> Iterator[Plan]:
    """A plan without players for each stored set of cases, oldest first to keep their order."""
    today = _flagged_suite(workspace, name, flags)
    for setup in reversed(results.latest_setups(name)):
        suite = _as_played(today, setup)
        for stored in reversed(results.case_sets(setup.play_key)):
            roles = _regrading_helpers(setup, today, workspace)
            suite_setup = SuiteSetup(
                name, suite, roles, workspace.seed(), stored_play_key=setup.play_key
            )
            cases = _with_todays_labels(stored, suite, workspace, results)
            yield Plan(suite_setup, CaseSet(stored.source, stored.public, cases), [])


def _flagged_suite(workspace: Workspace, name: str, flags: Mapping[str, object]) -> Suite[Any]:
    """Each flag that was given sets the suite's option of the same name."""
    given = {option: value for option, value in flags.items() if value is not None}
    for option in sorted(given.keys() - suite_type(name).options_type.model_fields.keys()):
        raise InputError(f"The suite {name} takes no --{option.replace('_', '-')}. Leave it out.")
    return workspace.suite(name, given)


def _as_played(suite: Suite[Any], setup: StoredSetup) -> Suite[Any]:
    """A steered play is graded by replaying it, which takes the options that it had."""
    if not suite.is_steered:
        return suite
    return type(suite)(validated(suite.options_type, setup.options, "The stored options"))


def _regrading_helpers(
    setup: StoredSetup, suite: Suite[Any], workspace: Workspace
) -> dict[str, Participant]:
    """Those who were there, at no cost. Only a grader whom the user names is called."""
    stored = {role: PlayerInfo(**info) for role, info in setup.roles.items()}
    is_all_scripted = all(info.harness == CONTROL for info in stored.values())
    participants = {}
    for role, info in stored.items():
        named = getattr(suite.options, role, None)
        if named and suite.roles[role] != "play" and not is_all_scripted:
            participants[role] = open_role(named, role, suite, workspace.config.models)
        elif info.harness == CONTROL:
            participants[role] = open_role(info.name, role, suite, {})
        else:
            participants[role] = Participant(info)
    return participants


def _with_todays_labels(
    stored: StoredSet, suite: Suite[Any], workspace: Workspace, results: Results
) -> list[Case]:
    """The stored cases, each as it now stands in its file if the player would see no change."""
    path = workspace.root / stored.source
    today: dict[str, Case] = {}
    if stored.public or path.exists():
        wanted = stored.source if stored.public else str(path)
        loaded = load_cases(suite, wanted, own=path, root=workspace.root)
        today = {case.id: case for case in loaded.cases}
    cases = []
    for each in results.cases(stored.case_keys):
        case = validated(suite.case_type, each.content, f"The stored case {each.id!r}")
        edited = today.get(case.id, case)
        cases.append(edited if suite.played_part(edited) == suite.played_part(case) else case)
    return cases
