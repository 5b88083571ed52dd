"""Finding the stored plays whose grades are out of date."""

from collections.abc import Container, Mapping
from contextlib import suppress

from pydantic import ValidationError

from tellapart.core.cases import Case, with_first_id
from tellapart.core.trials import EDITED, OTHER_SEED, Trial, TrialId
from tellapart.runner.participants import Participant, stored_player
from tellapart.runner.plan import Job, Plan
from tellapart.runner.trial import TrialRun
from tellapart.store import Journal, Results


def cases_of_every_set(
    plan: Plan, results: Results, *, only_overlapping: bool = False
) -> dict[str, Case]:
    """By key. All sets are regraded together, since a report shows only the latest grades."""
    cases = dict(plan.cases)
    sets = [each.case_keys for each in results.case_sets(plan.play_key)]
    known = [key for keys in sets if not only_overlapping or cases.keys() & keys for key in keys]
    for stored in results.cases(key for key in dict.fromkeys(known) if key not in plan.cases):
        with suppress(ValidationError):
            case = plan.setup.suite.case_type.model_validate(stored.content)
            cases[stored.key] = with_first_id(case, stored.first_id)
    return cases


def stale_jobs(
    plan: Plan,
    cases: Mapping[str, Case],
    results: Results,
    journal: Journal,
    just_tried: Container[TrialId] = (),
    *,
    only_edited: bool = False,
) -> list[tuple[Participant, list[Job]]]:
    """For each stored player, the plays of `cases` that lack a grade under the plan's setup.

    `only_edited` leaves out what a run had yet to play or examine, which may take long.
    """
    setup = plan.setup
    # Trials first: another run may add a player between the two reads.
    trials = results.trials_to_regrade(setup.stored)
    players = {key: stored_player(info, setup.suite) for key, info in results.players().items()}
    stale: dict[str, list[Job]] = {}
    have_redone = {trial.id.player for trial in trials if trial.earlier}
    # Under a schedule, a control would play cases that it never reaches.
    controls_play_anew = setup.can_replay and not setup.suite.has_schedule
    for trial in trials:
        player, key, repeat = trial.id
        is_current = trial.measured and trial.setup == setup.stored.key
        if key not in cases or (is_current and player not in have_redone):
            continue
        if trial.id in just_tried and not is_current:
            continue
        job = Job(cases[key], repeat)
        attempt = TrialRun(setup, journal, players[player], job)
        # It may have been redone while its case had another label.
        if is_current and len(trial.earlier) == attempt.times_redone:
            continue
        if only_edited and trial.reason != EDITED and attempt.stages_left():
            continue
        if attempt.is_played() or (players[player].control and controls_play_anew):
            stale.setdefault(player, []).append(job)
    return [(players[player], jobs) for player, jobs in stale.items()]


async def unpair_other_seeds(plan: Plan, results: Results, journal: Journal) -> None:
    """Format 1 kept using plays that drew from a seed since lost. This takes back their grades."""
    setup = plan.setup
    if setup.suite.is_judged_in_play or not (
        setup.can_replay and results.may_mix_seeds(plan.play_key)
    ):
        return
    cases = cases_of_every_set(plan, results)
    for key, info in results.players().items():
        player = stored_player(info, setup.suite)
        for trial in results.trials(plan.play_key, key):
            if not (trial.measured and (case := cases.get(trial.id.case))):
                continue
            if await TrialRun(
                setup, journal, player, Job(case, trial.id.repeat)
            ).drew_from_another_seed():
                results.save_trial(
                    plan.play_key,
                    Trial(trial.id, setup.stored.key, "unmeasured", reason=OTHER_SEED),
                )
    results.save_seeds_checked(plan.play_key)
