"""Standings and pairwise verdicts for any number of players."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from tellapart.stats.any_time_interval import any_time_interval
from tellapart.stats.comparison import (
    Comparison,
    Outcome,
    Possible,
    bound_the_missing,
    decide,
    more_cases_needed,
    tally_differences,
)
from tellapart.stats.evidence_units import Point, average, unit_scores
from tellapart.stats.interval import ERROR_RATE, mean_interval
from tellapart.stats.scale import Scale
from tellapart.stats.verdict_sentences import describe


@dataclass(frozen=True)
class Standing:
    """One player's result. `planned` and `measured` count trials, not units."""

    player: str
    planned: int
    measured: int
    complete: bool
    score: float | None
    low: float | None
    high: float | None
    rank: int | None
    units: dict[str, float]


@dataclass(frozen=True)
class Verdict:
    """a against b. `difference`, `low` and `high` are of a minus b, over `cases` units.

    An incomplete verdict has no `difference`, and its `low` and `high` are the extremes
    that the missing results could lead to. Only an unclear one has `more_cases`.
    """

    a: str
    b: str
    verdict: Outcome
    difference: float | None
    low: float
    high: float
    cases: int
    more_cases: int | None
    sentence: str

    def renamed(self, a: str, b: str, scale: Scale) -> "Verdict":
        result = Comparison(self.verdict, self.low, self.high)
        sentence = describe(a, b, result, scale, self.cases, self.more_cases)
        return replace(self, a=a, b=b, sentence=sentence)


@dataclass(frozen=True)
class Assessment:
    """Standings (ranked players best first, unranked, incomplete, then controls) and all pairs."""

    standings: list[Standing]
    verdicts: list[Verdict]


@dataclass(frozen=True)
class _PlayerPoints:
    """One player's points. The properties are cached, since every pair with it needs them."""

    name: str
    points: list[Point]
    scale: Scale
    all_of_group: bool
    is_selective: bool

    @cached_property
    def cases(self) -> set[tuple[str, str]]:
        return {(point.unit, point.case) for point in self.points}

    @cached_property
    def complete(self) -> bool:
        return all(point.score is not None for point in self.points)

    @cached_property
    def possible(self) -> dict[str, Possible]:
        lowest, highest = (self._scores_if_missing_are(bound) for bound in self.scale.bounds)
        return {unit: (lowest[unit], highest[unit]) for unit in lowest}

    def _scores_if_missing_are(self, value: float) -> dict[str, float]:
        filled = (replace(p, score=value) if p.score is None else p for p in self.points)
        return unit_scores(filled, all_of_group=self.all_of_group)

    def with_cases_of(self, other: Self) -> Self:
        """Adds the cases that a selective player skipped, as unmeasured.

        The other's results chose the cases, so pairing on those alone would be biased.
        """
        if not self.is_selective or other.is_selective:
            return self
        skipped = [p for p in other.points if (p.unit, p.case) not in self.cases]
        missing = [replace(point, player=self.name, score=None) for point in skipped]
        return replace(self, points=self.points + missing)

    def only(self, cases: set[tuple[str, str]]) -> Self:
        if len(cases) == len(self.cases):
            return self
        return replace(self, points=[p for p in self.points if (p.unit, p.case) in cases])


def assess(
    points: Sequence[Point],
    scale: Scale,
    *,
    all_of_group: bool = False,
    unranked: Collection[str] = (),
    stopping: Collection[str] = (),
    selective: Collection[str] = (),
) -> Assessment:
    """Score every player and compare every pair.

    `unranked` names the controls, `stopping` those who could stop once a verdict was clear, and
    `selective` those who played only the cases on which others had differed.
    """

    def scale_for(*names: str) -> Scale:
        return replace(scale, any_time=any(name in stopping for name in names))

    players = {
        name: _PlayerPoints(name, own, scale, all_of_group, name in selective)
        for name, own in _by_player(points, scale).items()
    }
    standings = [_standing(player, scale_for(name)) for name, player in players.items()]
    models = [player for name, player in players.items() if name not in unranked]
    every_case = {case for model in models for case in model.cases}
    ranked = {model.name for model in models if model.complete and model.cases == every_case}

    def position(standing: Standing) -> tuple[bool, bool, bool, float, str]:
        name, sign = standing.player, -1 if scale.higher_is_better else 1
        badness = math.inf if standing.score is None else sign * standing.score
        return name in unranked, name not in ranked, not standing.complete, badness, name

    standings.sort(key=position)

    # Bonferroni. Pairs with a control are a separate family, so that controls cost no power.
    model_pairs = math.comb(len(models), 2)
    control_pairs = math.comb(len(players), 2) - model_pairs
    verdicts = []
    for a, b in combinations([standing.player for standing in standings], 2):
        family = control_pairs if a in unranked or b in unranked else model_pairs
        verdicts.append(_verdict(players[a], players[b], scale_for(a, b), ERROR_RATE / family))

    ranks = _ranks(ranked, [v for v in verdicts if v.a not in unranked and v.b not in unranked])
    return Assessment([replace(each, rank=ranks.get(each.player)) for each in standings], verdicts)


def _by_player(points: Sequence[Point], scale: Scale) -> dict[str, list[Point]]:
    by_player = defaultdict(list)
    seen = set()
    for point in points:
        place = f"the score of {point.player} on case {point.case}, repeat {point.repeat},"
        trial = (point.player, point.case, point.repeat)
        if trial in seen:
            raise ValueError(f"{place} is given twice; give each repeat its own number")
        seen.add(trial)
        if point.score is not None:
            scale.checked(point.score, place)
        by_player[point.player].append(point)
    return by_player


def _standing(player: _PlayerPoints, scale: Scale) -> Standing:
    units = unit_scores(player.points, all_of_group=player.all_of_group)
    score = low = high = None
    if units:
        score = average(units.values())
        interval = any_time_interval if scale.any_time else mean_interval
        low, high = interval(Counter(units.values()), scale.bounds)
    return Standing(
        player=player.name,
        planned=len(player.points),
        measured=sum(point.score is not None for point in player.points),
        complete=player.complete,
        score=score,
        low=low,
        high=high,
        rank=None,
        units=units,
    )


def _verdict(a: _PlayerPoints, b: _PlayerPoints, scale: Scale, error_rate: float) -> Verdict:
    a, b = a.with_cases_of(b), b.with_cases_of(a)
    # By case rather than by unit, so that one twin is never set against two.
    shared = a.cases & b.cases
    a, b = a.only(shared), b.only(shared)
    pairs = [(a.possible[unit], b.possible[unit]) for unit in a.possible]

    difference = more_cases = None
    if not pairs:
        result = Comparison("incomplete", -scale.span, scale.span)
    elif not (a.complete and b.complete):
        result = bound_the_missing(pairs)
    else:
        differences = tally_differences(pairs)
        difference = average(score_a - score_b for (score_a, _), (score_b, _) in pairs)
        result = decide(differences, scale, error_rate)
        if result.verdict == "unclear":
            more_cases = more_cases_needed(differences, scale, error_rate)
    sentence = describe(a.name, b.name, result, scale, len(pairs), more_cases)
    outcome, low, high = result.verdict, result.low, result.high
    return Verdict(a.name, b.name, outcome, difference, low, high, len(pairs), more_cases, sentence)


def _ranks(ranked: set[str], verdicts: list[Verdict]) -> dict[str, int]:
    """1 plus the number of players shown to be better, even on only some of the cases."""
    ranks = dict.fromkeys(ranked, 1)
    for pair in verdicts:
        loser = {"better": pair.b, "worse": pair.a}.get(pair.verdict)
        if loser in ranks:
            ranks[loser] += 1
    return ranks
