"""What a plan would cost, worked out without a call.

The suite's guess for the cases that are left is corrected by how far off it was in the model's own
stored trials, or else in other models' trials of the same cases. The range widens as those trials
get fewer or differ more. For a model that was never seen, its top allows for reasoning.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tellapart.core.players import PLAYER, PlayerInfo, Price
from tellapart.runner import forecast_range as ranges
from tellapart.runner.forecast_history import Guesses, History, guesses, instruction_tokens
from tellapart.runner.forecast_range import Amount, Range, Sample, Work
from tellapart.runner.participants import Participant
from tellapart.runner.plan import Job, Plan
from tellapart.runner.redo import Redo
from tellapart.runner.schedule import trials_to_come
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results

Basis = Literal["own", "others", "guess"]
_WEAKEST_FIRST: tuple[Basis, ...] = ("guess", "others", "own")


class Cost(NamedTuple):
    """In USD."""

    low: float
    likely: float
    high: float


@dataclass(frozen=True)
class Forecast:
    name: str
    role: str
    trials: int
    usage: Range
    price: Price | None
    basis: Basis | None
    """None if it makes no call. A role that serves several players has the weakest of theirs."""
    basis_count: int | None
    """How many of its own stored trials, or how many other models, it learned from."""
    extremes: "tuple[Forecast, Forecast] | None" = None
    """Under a suite's schedule: the same if the player loses every trial, and if it wins all."""

    @property
    def calls(self) -> float:
        return self.usage.likely.calls

    @property
    def cost(self) -> Cost | None:
        if not self.calls:
            return Cost(0.0, 0.0, 0.0)
        if self.price is None:
            return None
        return Cost(*sorted(end.cost_usd(self.price) for end in self.usage))


class _Part(NamedTuple):
    """What one role is likely to use in the trials of one player."""

    usage: Range
    basis: Basis
    samples: Sequence[Sample] = ()


def forecast(plan: Plan, database: Database, redo: Redo | None = None) -> list[Forecast]:
    """One line for each player, and one for each role."""
    results = Results(database)
    history = History(plan, results)
    redone = [list(redo.pending(player)) if redo else [] for player in plan.players]

    def lines(pending: Iterable[Sequence[Job]]) -> list[Forecast]:
        jobs = [[*again, *new] for again, new in zip(redone, pending, strict=True)]
        return _lines(plan, jobs, history, database)

    if not plan.setup.suite.has_schedule:
        return lines(plan.pending(player, results) for player in plan.players)
    climbs = zip(*(_climbs(plan, player, results) for player in plan.players), strict=True)
    return [
        replace(
            likely,
            usage=Range(least.usage.low, likely.usage.likely, most.usage.high),
            extremes=(least, most),
        )
        for least, likely, most in zip(*map(lines, climbs), strict=True)
    ]


def _climbs(plan: Plan, player: Participant, results: Results) -> tuple[list[Job], ...]:
    """What is left to play if the player stops soonest, halfway, and last."""
    least, most = sorted(
        (trials_to_come(plan, player, results, end) for end in plan.setup.stored.spec.bounds),
        key=len,
    )
    jobs = dict(zip(plan.trial_ids(player), plan.jobs, strict=True))
    order = {key: index for index, key in enumerate(plan.cases)}
    further = sorted(most - least, key=lambda each: (order[each.case], each.repeat))
    halfway = [*least, *further[: (len(further) + 1) // 2]]
    return tuple([jobs[each] for each in ids] for ids in (least, halfway, most))


def _lines(
    plan: Plan, jobs_of_each: Sequence[Sequence[Job]], history: History, database: Database
) -> list[Forecast]:
    setup, results, journal = plan.setup, Results(database), Journal(database)
    everyone = {(player.info.name, PLAYER): player for player in plan.players}
    everyone |= {(each.info.name, role): each for role, each in setup.roles.items()}
    trials = dict.fromkeys(everyone, 0)
    parts: dict[tuple[str, str], list[_Part]] = defaultdict(list)
    for player, jobs in zip(plan.players, jobs_of_each, strict=True):
        for role, work, untouched in _work_left(plan, player, jobs, results, journal):
            speaker = setup.roles.get(role, player)
            trials[speaker.info.name, role] += work.trials
            if speaker.model and work.guessed.calls:
                part = _learn(history, player.info, role, speaker.info, work)
                usage = ranges.within_max_tokens(part.usage, work, speaker.info)
                usage = usage._replace(low=usage.low.times(untouched))
                parts[speaker.info.name, role].append(part._replace(usage=usage))
    return [
        Forecast(
            name,
            role,
            trials[name, role],
            Range.total([part.usage for part in parts[name, role]]),
            participant.model.price if participant.model else None,
            *_basis(parts[name, role]),
        )
        for (name, role), participant in everyone.items()
    ]


def _work_left(
    plan: Plan, player: Participant, jobs: Sequence[Job], results: Results, journal: Journal
) -> Iterator[tuple[str, Work, float]]:
    """Each role, its work, and the share of that which is not yet begun.

    Stored replies are not paid for again, so a half-played trial may have almost nothing left.
    """
    if not jobs:
        return
    setup = plan.setup
    stages = {PLAYER: "play"} | {role: setup.suite.roles[role].stage for role in setup.roles}
    begun = {
        (trial.id.case, trial.id.repeat, role)
        for trial in results.trials(plan.play_key, player.info.key)
        if not trial.measured
        for role in trial.spend
    }
    by_case: dict[str, Guesses] = {}
    by_role: dict[str, list[tuple[str, Amount, bool]]] = defaultdict(list)
    for job in jobs:
        left, key = TrialRun(setup, journal, player, job).stages_left(), plan.keys[job.case.id]
        if key not in by_case:
            by_case[key] = guesses(setup.suite, job.case)
        for role, guess in by_case[key].items():
            if stages.get(role) in left:
                by_role[role].append((key, guess, (key, job.repeat, role) not in begun))
    for role, rows in by_role.items():
        cases, amounts, are_untouched = zip(*rows, strict=True)
        added = instruction_tokens(setup.roles.get(role, player).info)
        work = Work(set(cases), len(rows), Amount.total(amounts).plus_input(added))
        yield role, work, sum(are_untouched) / len(rows)


def _learn(history: History, player: PlayerInfo, role: str, model: PlayerInfo, work: Work) -> _Part:
    if sample := history.own(player, role, model):
        return _Part(ranges.from_own(sample, work), "own", [sample])
    if samples := history.with_other_players(player, role, model):
        return _Part(ranges.from_other_players(samples, work), "own", samples)
    if samples := history.of_other_models(player, role):
        usage = ranges.from_other_models(samples, work, model)
        return _Part(ranges.with_least_input(usage, instruction_tokens(model)), "others", samples)
    return _Part(ranges.from_guess(work, model), "guess")


def _basis(parts: Sequence[_Part]) -> tuple[Basis | None, int | None]:
    basis = min((part.basis for part in parts), key=_WEAKEST_FIRST.index, default=None)
    samples = [sample for part in parts if part.basis == basis for sample in part.samples]
    if basis == "own":
        return basis, sum({sample.player: len(sample.trials) for sample in samples}.values())
    return basis, len({sample.speaker for sample in samples}) or None


def total_calls(lines: Sequence[Forecast]) -> int:
    return round(sum(line.calls for line in lines))


def total_cost(lines: Sequence[Forecast]) -> Cost | None:
    """Unknown if any part is, or it would pass for a smaller bill."""
    costs = [line.cost for line in lines if line.cost is not None]
    return Cost(*map(sum, zip(*costs, strict=True))) if len(costs) == len(lines) else None
