"""Finding stored results for report, show and export, and dropping plans for forget."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from tellapart.actions.catch_up import catch_up, follow_players
from tellapart.actions.user_output import Feedback
from tellapart.analysis.loading import Loader, latest_setups, load_result_sets, reported_sets
from tellapart.analysis.result_set import ResultSet
from tellapart.core.errors import InputError
from tellapart.core.trials import Trial
from tellapart.runner.sittings import set_aside_if_small
from tellapart.store import Database, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_type

T = TypeVar("T")
_MOST_NAMES = 30


def stored_results(
    database: Database,
    suite: str | None,
    retired: bool = False,
    *,
    brief: bool = False,
    with_detail: bool = False,
    keep_outdated: bool = False,
) -> list[ResultSet]:
    """The suite need not be installed any more, but a mistyped name is refused."""
    result_sets = load_result_sets(
        Results(database),
        suite,
        retired=retired,
        brief=brief,
        with_detail=with_detail,
        keep_outdated=keep_outdated,
    )
    if suite and not result_sets:
        suite_type(suite)
    return result_sets


def current_results(
    workspace: Workspace, database: Database, suite: str | None, retired: bool, feedback: Feedback
) -> list[ResultSet]:
    """For output that has no room for warnings. It says what they have not caught up with."""
    behind = catch_up(workspace, database, suite, feedback)
    result_sets = stored_results(database, suite, retired, keep_outdated=True)
    behind.tell(result_sets, feedback)
    return result_sets


def find_trials(
    workspace: Workspace,
    database: Database,
    suite: str,
    case: str | None,
    player: str | None,
    repeat: int | None,
    retired: bool,
    feedback: Feedback,
) -> list[tuple[ResultSet, Trial]]:
    """Without a case, the trials are brief, and serve only for a list."""
    behind = catch_up(workspace, database, suite, feedback)
    with database.reading():
        result_sets = list(_of_case(Results(database), suite, case, retired)) if case else []
    if not any(
        player in (None, info.name) for each in result_sets for info in each.players.values()
    ):
        # Given a case, this ends in an error below, whose message names what there is.
        result_sets = stored_results(database, suite, retired, brief=True, keep_outdated=True)
    behind.tell(result_sets, feedback)
    found = [(each, trial) for each in result_sets for trial in each.trials]
    if not found:
        raise InputError(f"No trial of {suite} is stored. Start with `tellapart run`.")
    found = _only(found, "player", player, lambda each: each[0].player_of(each[1]))
    found = _only(found, "case", case, lambda each: each[0].case_of(each[1]).id)
    return _only(found, "repeat", repeat, lambda each: each[1].id.repeat)


def _of_case(results: Results, suite: str, case: str, retired: bool) -> Iterator[ResultSet]:
    for setup in latest_setups(results, suite):
        loader, sets = Loader(results, setup), results.case_sets(setup.play_key)
        for each in reported_sets(sets):
            if case in each.ids:
                keys = [each.case_keys[each.ids.index(case)]]
                yield loader.load_cases(each, keys)
                yield from loader.earlier_sittings(each, keys) if retired else ()
        for old in loader.retired(sets) if retired else ():
            if trials := [trial for trial in old.trials if old.case_of(trial).id == case]:
                players = {trial.id.player: old.players[trial.id.player] for trial in trials}
                yield replace(old, trials=trials, players=players)


def _only(found: list[T], what: str, wanted: object, name_of: Callable[[T], object]) -> list[T]:
    if kept := [each for each in found if wanted in (None, name_of(each))]:
        return kept
    known = list(dict.fromkeys(str(name_of(each)) for each in found))
    which = "There are"
    if len(known) > _MOST_NAMES:
        which, known = "The nearest are", get_close_matches(str(wanted), known, n=5, cutoff=0)
    raise InputError(f"No trial has the {what} {wanted!r}. {which}: {', '.join(known)}.")


def forget(workspace: Workspace, suite: str | None, player: str, feedback: Feedback) -> int:
    """Drops the player's unmeasured trials, and returns how many."""
    with workspace.database() as database:
        follow_players(workspace, database, feedback)
        held = [
            (result_set, key)
            for result_set in stored_results(database, suite, brief=True)
            for key, info in result_set.players.items()
            if info.name == player
        ]
        if not held:
            where = suite or workspace.root
            raise InputError(f"{where} has no player {player!r}. `tellapart report` names them.")
        results, total = Results(database), 0
        for result_set, key in held:
            setup = result_set.setup
            dropped = results.forget_unmeasured(setup.play_key, key)
            if dropped and set_aside_if_small(key, setup.play_key, results):
                feedback.tell(f"In {setup.suite}, the earlier sitting of {player} stands again.")
            total += dropped
        return total
