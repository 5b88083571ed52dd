"""Schedules: they cut a plan into rounds, and choose each round from the results so far."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tellapart.core import keys
from tellapart.core.cases import Case, first_id
from tellapart.core.players import HUMAN
from tellapart.core.suite import Suite
from tellapart.core.trials import NOT_RUN, StoredSetup, Trial, TrialId
from tellapart.runner.participants import Participant
from tellapart.runner.plan import Plan
from tellapart.runner.regrading import cases_of_every_set
from tellapart.store import Results
from tellapart.store.user_grades import TrialName

Schedule = Callable[[Plan, Results], Iterator[Plan]]
"""Yields one round at a time. Each is played and stored before the next is asked for."""

_LEAST_A_ROUND = 4
_SKIPPED = "Not played: the suite's schedule stopped this player earlier."


def suite_schedule(plan: Plan, results: Results) -> Iterator[Plan]:
    """Follows the suite's `next_cases`. A player with an unmeasured trial goes no further."""
    suite = plan.setup.suite
    if not suite.has_schedule:
        yield plan
        return
    tried: set[TrialId] = set()
    while True:
        due = set()
        for player in plan.players:
            scores = _scores(plan, plan.cases, player.info.key, results)
            due |= follow_suite(suite, plan.cases, plan.trial_ids(player), scores)[0] - tried
        # The first round is yielded even if empty, so that the plan is stored.
        if due or not tried:
            yield replace(plan, due=due)
        if not due:
            return
        tried |= due


def trials_to_come(plan: Plan, player: Participant, results: Results, score: float) -> set[TrialId]:
    """Those that the suite's schedule would have a player play, if it got this score in each."""
    scores = _scores(plan, plan.cases, player.info.key, results)
    return follow_suite(plan.setup.suite, plan.cases, plan.trial_ids(player), scores, score)[0]


def mark_skipped(plan: Plan, results: Results) -> None:
    """Gives the worst score to what each stored player's schedule left out, and to nothing else.

    New grades can move the point at which a player stops, so this runs after every regrading too.
    """
    suite, setup = plan.setup.suite, plan.setup.stored
    if not suite.has_schedule:
        return
    # Another player may have had more cases, and its wins on those let it go on.
    cases = cases_of_every_set(plan, results, only_overlapping=True)
    order = {key: index for index, key in enumerate(cases)}
    # A person chooses what to play.
    people = {key for key, info in results.players().items() if info.harness == HUMAN}
    planned: dict[str, dict[TrialId, Trial]] = defaultdict(dict)
    for trial in results.trials(plan.play_key):
        if trial.id.case in order and trial.id.player not in people:
            planned[trial.id.player][trial.id] = trial
    for player, trials in planned.items():
        ids = sorted(trials, key=lambda each: order[each.case])
        scores = _scores(plan, cases, player, results)
        due, skipped = follow_suite(suite, cases, ids, scores)
        if due:  # A larger plan that was broken off must not keep this one incomplete.
            _, here = follow_suite(suite, cases, (e for e in ids if e.case in plan.cases), scores)
            skipped |= {each for each in here if trials[each].skipped or not trials[each].measured}
        for each, old in trials.items():
            new = Trial(each, setup.key, "unmeasured", reason=NOT_RUN)
            if each in skipped:
                new = _skipped(each, cases[each.case], setup)
            if (new.skipped or old.skipped) and new != old:
                results.save_trial(plan.play_key, new)


def _skipped(trial: TrialId, case: Case, setup: StoredSetup) -> Trial:
    ladder, worst = setup.spec.ladder, setup.spec.worst
    metrics = {ladder.level: getattr(case, ladder.level)} if ladder else {}
    return Trial(trial, setup.key, "scored", worst, _SKIPPED, metrics=metrics, skipped=True)


def _scores(
    plan: Plan, cases: Mapping[str, Case], player: str, results: Results
) -> dict[TrialId, float]:
    """Of the trials that this player played. Where the user overruled one, the user's."""
    grades = results.user_grades
    overruled = {(o.trial, o.play): o.score for o in grades.overrules(plan.play_key)}
    named = {name for name, _ in overruled}
    scores = {}
    for each, trial in plan.stored_trials(player, results).items():
        if trial.score is not None and not trial.skipped and each.case in cases:
            name = TrialName(player, first_id(cases[each.case]), each.repeat)
            play = grades.play_of(trial) if name in named else ""
            scores[each] = overruled.get((name, play), trial.score)
    return scores


def follow_suite(
    suite: Suite[Any],
    cases: Mapping[str, Case],
    ids: Iterable[TrialId],
    scores: Mapping[TrialId, float],
    assumed: float | None = None,
) -> tuple[set[TrialId], set[TrialId]]:
    """Replays one player's schedule, repeat by repeat. Returns what is due and what is skipped.

    It stops at an unmeasured trial, unless a score is `assumed` for those.
    """
    repeats: dict[int, dict[str, TrialId]] = defaultdict(dict)
    for each in ids:
        repeats[each.repeat][cases[each.case].id] = each
    due: set[TrialId] = set()
    skipped: set[TrialId] = set()
    for left in repeats.values():
        played: list[tuple[Case, float]] = []
        while left:
            wanted = suite.next_cases([cases[each.case] for each in left.values()], played)
            if not (chosen := [left.pop(case.id) for case in wanted]):
                skipped.update(left.values())
                break
            due |= (unmeasured := set(chosen) - scores.keys())
            if unmeasured and assumed is None:
                break
            played += [(cases[each.case], scores.get(each, assumed or 0)) for each in chosen]
    return due, skipped


def shuffled_until(is_clear: Callable[[], bool]) -> Schedule:
    """For `--until-clear`: all players meet the same cases, until the verdict is settled."""

    def schedule(plan: Plan, results: Results) -> Iterator[Plan]:
        for part in _growing_parts(plan):
            yield part
            if any(part.pending(player, results) for player in part.players) or is_clear():
                return

    return schedule


def _growing_parts(plan: Plan) -> Iterator[Plan]:
    """Each holds all before it. The order comes from the private seed, so a rerun resumes."""
    if plan.is_single_task:
        yield from (replace(plan, repeats=count) for count in range(1, plan.repeats + 1))
        return
    units: dict[str, set[str]] = defaultdict(set)
    for job in plan.jobs:
        units[keys.case_order(plan.setup.seed, job.case.id, job.case.twin)].add(job.case.id)
    shuffled = [units[place] for place in sorted(units)]
    for end in round_ends(len(shuffled)):
        yield replace(plan, only=frozenset().union(*shuffled[:end]))


def round_ends(total: int) -> Iterator[int]:
    """Rounds grow with the run, so that many calls can go at once and little is overspent."""
    played = 0
    while played < total:
        played = min(total, played + max(_LEAST_A_ROUND, played // 8))
        yield played
