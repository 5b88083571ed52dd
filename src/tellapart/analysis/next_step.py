"""What to do next about a result, and what that would cost."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from tellapart.analysis.pick import pick, settled_models
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.warnings.cases import disputed_labels
from tellapart.analysis.warnings.scores import at_ceiling, at_floor
from tellapart.core.players import EARLIER, IMPORTED
from tellapart.core.text import count, dollars, listed
from tellapart.stats.more_repeats import times_as_many_repeats

KINDS = (
    *("finish", "check_label", "more_grades", "more_repeats", "more_cases"),
    *("harder_cases", "easier_cases", "another_model", "nothing"),
)
"""The most pressing first."""
_HARDER_CASES = 20


@dataclass(frozen=True)
class NextStep:
    kind: str
    message: str
    """It begins in lower case, to follow "Next:". It may name cases."""
    cost_usd: float | None = 0.0
    """Of the players, host and judge together."""
    cases: tuple[str, ...] = ()


def next_step(summary: Summary, about: Collection[str] = ()) -> NextStep | None:
    """None for readers, or if no model played. Only the verdicts of `about` matter, if given."""
    models = [row for row in summary.rows if row.info.is_model]
    result_set = summary.result_set
    if not models or summary.is_made_up or result_set.is_past or result_set.is_shared:
        return None
    rows = settled_models(summary)
    settled = {row.name for row in rows}
    behind = [row for row in models if row.name not in settled and EARLIER not in row.name]
    if len(rows) < 2:
        own = behind
    elif about:
        own = [row for row in behind if row.name in about]
    else:  # An old player with fewer cases, which may be retired, must not hide other advice.
        own = [row for row in behind if not row.standing.complete or summary.awaits_review(row)]
    if unfinished := [row for row in own if not summary.is_finished(row)]:
        return _finish(unfinished, summary)
    if own:
        names, suite = listed([row.name for row in own]), summary.result_set.setup.suite
        message = (
            f"grade some replies of {names} too, with `tellapart review {suite}`. That is free."
        )
        return NextStep("more_grades", message)
    if not rows or (len(rows) == 1 and any(row.info.is_model for row in summary.hidden)):
        return None
    step = _for_the_verdict(rows, summary, about)
    if not (cases := disputed_labels(summary.of_all, about)):
        return step
    check = (
        f"check the label of {listed(cases)}, which all the strong players dispute. That is free."
    )
    # A label that turns out right is disputed for ever, and must not hide the other advice.
    then = "" if step.kind == "nothing" else f" Then {step.message}"
    return NextStep("check_label", check + then, 0.0, cases)


def _for_the_verdict(
    rows: Sequence[PlayerSummary], summary: Summary, about: Collection[str]
) -> NextStep:
    ladder = summary.spec.ladder
    if top := [row for row in at_ceiling(summary) if not row.is_control]:
        if ladder:
            return NextStep("harder_cases", f"make the ladder higher. {ladder.higher}", None)
        if not summary.is_single_task:
            cost = _cost_of_cases(top, _HARDER_CASES)
            whom = f" for {listed([row.name for row in top])}"
            price = _price(f"{_HARDER_CASES} more", cost, top, whom)
            message = f"write harder cases, since these are too easy.{price}"
            return NextStep("harder_cases", message, cost)
    if at_floor(summary):
        then = "try a stronger model" if ladder or summary.is_single_task else "add easier cases"
        message = f"read a few transcripts to check the grader, which is free, then {then}."
        return NextStep("easier_cases", message)
    if len(rows) == 1:
        cost = _cost_of_trials(rows, rows[0].played)
        price = "" if cost is None else _price("One at this price", cost, rows)
        return NextStep("another_model", f"run a second model, to compare it with.{price}", cost)
    for pair in _pairs_that_matter(rows, summary, about):
        if summary.outcome(*pair) == "unclear":
            return _to_settle(pair, summary)
    among = " among the players shown" if summary.whole else ""
    message = f"nothing more is needed{among}. The verdicts that matter are settled."
    return NextStep("nothing", message)


def _pairs_that_matter(
    rows: Sequence[PlayerSummary], summary: Summary, about: Collection[str]
) -> Iterator[tuple[PlayerSummary, PlayerSummary]]:
    """The best against each other one, the pick first."""
    best, *others = rows
    chosen = pick(summary)
    picked = chosen and chosen.row
    for other in sorted(others, key=lambda row: row is not picked):
        can_run = EARLIER not in best.name + other.name
        if can_run and (not about or best.name in about or other.name in about):
            yield best, other


def _to_settle(rows: tuple[PlayerSummary, PlayerSummary], summary: Summary) -> NextStep:
    pair, unit = summary.between(*rows), summary.scale.unit
    aim = f"to tell {rows[0].name} from {rows[1].name}"
    if pair.grades and pair.grades.needed:
        grades = count(pair.grades.needed, "more grade")
        return NextStep(
            "more_grades", f"{aim}, give about {grades} a player in `review`, for free."
        )
    if times := _more_repeats(rows, summary):
        repeats = times * math.ceil(max(map(_repeats, rows)))
        costs = [_cost_of_trials([row], len(row.cases) * repeats - row.played) for row in rows]
        cost = _total(costs)
        how = f"with --repeats {repeats}" if summary.can_run(*rows) else f"{repeats} times a case"
        message = f"{aim}, run both {how}, since their repeats vary."
        return NextStep("more_repeats", message + _price("That", cost, rows), cost)
    if pair.more_cases is None:
        message = f"nothing would be enough {aim}, so choose by price or speed."
        return NextStep("nothing", message)
    if summary.is_single_task:
        cost = _cost_of_trials(rows, pair.more_cases)
        message = f"{aim}, run both with --repeats {pair.cases + pair.more_cases}."
        return NextStep("more_repeats", message + _price("That", cost, rows), cost)
    result_set, more = summary.result_set, count(pair.more_cases, f"more {unit}")
    # A verdict counts twins as one.
    cases = pair.more_cases * len(result_set.cases) / result_set.unit_count
    cost = _cost_of_cases(rows, cases)
    unplayed = result_set.size - min(len(row.cases) for row in rows)
    how = f"{'play' if unplayed > 0 or summary.spec.ladder else 'add'} about {more}"
    how += f" ({unplayed:,} are not played yet)" if unplayed > 0 else ""
    price = _price("That", cost, rows, " for the two")
    return NextStep("more_cases", f"{aim}, {how}.{price}", cost)


def _more_repeats(rows: tuple[PlayerSummary, PlayerSummary], summary: Summary) -> int | None:
    """Only stored repeats can show that they would help."""
    if summary.is_single_task or summary.spec.ladder or summary.result_set.is_reviewed:
        return None
    a, b = rows
    if a.cases != b.cases or min(map(_repeats, rows)) < 2:
        return None
    units_a, units_b = a.standing.units, b.standing.units
    noise = sum(map(_noise, rows)) * len(units_a) / len(a.cases)
    scale = summary.scale_for(a.name, b.name)
    differences = [score - units_b[unit] for unit, score in units_a.items()]
    return times_as_many_repeats(differences, noise, scale, summary.error_rate)


def _noise(row: PlayerSummary) -> float:
    """The variance that repeats leave in a case's mean."""
    by_case = defaultdict(list)
    for trial in row.trials:
        by_case[trial.id.case].append(trial.score or 0.0)
    return fmean(variance(own) / len(own) if len(own) > 1 else 0 for own in by_case.values())


def _finish(rows: Sequence[PlayerSummary], summary: Summary) -> NextStep:
    every = summary.cases
    left = [
        row.standing.planned - row.standing.measured + round(len(every - row.cases) * _repeats(row))
        for row in rows
    ]
    costs = [_cost_of_trials([row], number) for row, number in zip(rows, left, strict=True)]
    cost = None if summary.spec.ladder else _total(costs)
    # On a ladder most of what is left is never reached.
    trials = "What is left" if summary.spec.ladder else f"The {count(sum(left), 'trial')} left"
    message = f"have {listed([row.name for row in rows])} play the rest."
    return NextStep("finish", message + _price(trials, cost, rows), cost)


def _repeats(row: PlayerSummary) -> float:
    return len(row.trials) / len(row.cases)


def _cost_of_cases(rows: Sequence[PlayerSummary], cases: float) -> float | None:
    """At each player's own number of repeats."""
    return _total([_cost_of_trials([row], cases * row.played / len(row.cases)) for row in rows])


def _cost_of_trials(rows: Sequence[PlayerSummary], trials: float) -> float | None:
    """For each of the players, at its mean cost so far, host and judge included."""
    costs: list[float | None] = []
    for row in rows:
        spent = _total([each.usage.cost_usd for each in row.spend.values() if each.calls] or [None])
        measured = sum(trial.measured and not trial.skipped for trial in row.trials)
        costs.append(None if spent is None or not measured else trials * spent / measured)
    return _total(costs)


def _total(costs: Sequence[float | None]) -> float | None:
    known = [cost for cost in costs if cost is not None]
    return sum(known) if len(known) == len(costs) else None


def _price(what: str, cost: float | None, rows: Sequence[PlayerSummary], whom: str = "") -> str:
    """A sentence to append. Another tool's results get none, as they never have a cost."""
    if all(row.info.harness in IMPORTED for row in rows):
        return ""
    amount = "an unknown amount" if cost is None else dollars(cost) if cost else "nothing"
    return f" {what} would cost {'about ' if amount.startswith('$') else ''}{amount}{whom}."
