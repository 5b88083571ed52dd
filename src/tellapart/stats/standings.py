"""Standings and pairwise verdicts for any number of players."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tellapart.stats.comparison import Comparison, Outcome, interval_of, more_cases_needed
from tellapart.stats.corrected import expected_tally, widened
from tellapart.stats.evidence_units import Point, average
from tellapart.stats.interval import ERROR_RATE
from tellapart.stats.pairing import Pairing, PlayerScores
from tellapart.stats.scale import Scale
from tellapart.stats.verdict_sentences import MoreGrades, describe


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
    grades: MoreGrades | None = None
    """For an unclear one, if the user's grades are correcting a judge."""

    def renamed(self, a: str, b: str, scale: Scale) -> "Verdict":
        result = Comparison(self.verdict, self.low, self.high)
        sentence = describe(a, b, result, scale, self.cases, self.more_cases, self.grades)
        return replace(self, a=a, b=b, sentence=sentence)


@dataclass(frozen=True)
class Assessment:
    """Standings (ranked players best first, unranked, incomplete, then controls) and all pairs."""

    standings: list[Standing]
    verdicts: list[Verdict]


def assess(
    points: Sequence[Point],
    scale: Scale,
    *,
    all_of_group: bool = False,
    unranked: Collection[str] = (),
    stopping: Collection[str] = (),
    selective: Collection[str] = (),
) -> Assessment:
    """`assess_players`, for loose points. `selective` names the selective players."""
    by_player = defaultdict(list)
    for point in points:
        by_player[point.player].append(point)
    players = [
        PlayerScores(
            name,
            [(point.unit, point.case) for point in own],
            [point.repeat for point in own],
            [point.score for point in own],
            all_of_group,
            name in selective,
        )
        for name, own in by_player.items()
    ]
    return assess_players(players, scale, unranked=unranked, stopping=stopping)


def assess_players(
    scores: Sequence[PlayerScores],
    scale: Scale,
    *,
    unranked: Collection[str] = (),
    stopping: Collection[str] = (),
) -> Assessment:
    """Score every player and compare every pair.

    `unranked` names the controls, and `stopping` those who could stop once a verdict was clear.
    """

    def scale_for(*names: str) -> Scale:
        return replace(scale, any_time=any(name in stopping for name in names))

    for player in scores:
        _check(player, scale)
    players = {player.name: player for player in scores}
    standings = [_standing(player, scale_for(name)) for name, player in players.items()]
    models = [player for name, player in players.items() if name not in unranked]
    all_cases = len({place for model in models for place in model.places})
    ranked = {each.name for each in models if each.complete and len(set(each.places)) == all_cases}

    def position(standing: Standing) -> tuple[bool, bool, bool, float, str]:
        name, sign = standing.player, -1 if scale.higher_is_better else 1
        badness = math.inf if standing.score is None else sign * standing.score
        return name in unranked, name not in ranked, not standing.complete, badness, name

    standings.sort(key=position)

    verdicts = []
    for a, b in combinations([standing.player for standing in standings], 2):
        rate = pair_error_rate(len(players), len(models), a in unranked or b in unranked)
        verdicts.append(_verdict(players[a], players[b], scale_for(a, b), rate))

    ranks = _ranks(ranked, [v for v in verdicts if v.a not in unranked and v.b not in unranked])
    return Assessment([replace(each, rank=ranks.get(each.player)) for each in standings], verdicts)


def pair_error_rate(players: int, models: int, has_control: bool) -> float:
    """Bonferroni. Pairs with a control are a separate family, so that controls cost no power."""
    model_pairs = math.comb(models, 2)
    return ERROR_RATE / (math.comb(players, 2) - model_pairs if has_control else model_pairs)


def _check(player: PlayerScores, scale: Scale) -> None:
    def named(case: str, repeat: int) -> str:
        return f"the score of {player.name} on case {case}, repeat {repeat},"

    seen = set()
    valid = set()
    for (_, case), repeat, score in zip(player.places, player.repeats, player.scores, strict=True):
        if (case, repeat) in seen:
            raise ValueError(
                f"{named(case, repeat)} is given twice; give each repeat its own number"
            )
        seen.add((case, repeat))
        if score is not None and score not in valid:
            valid.add(scale.checked(score, named(case, repeat)))


def _standing(player: PlayerScores, scale: Scale) -> Standing:
    units = player.units
    score = low = high = None
    if units:
        score = average(units.values())
        if player.is_reviewed and any(player.strata):
            tally = expected_tally(player.estimates)
            plain = interval_of(tally, scale.bounds, scale)
            low, high = widened(plain, tally, [player.estimates], ERROR_RATE)
        else:
            low, high = interval_of(Counter(units.values()), scale.bounds, scale)
    return Standing(
        player=player.name,
        planned=len(player.scores),
        measured=len(player.scores) - player.scores.count(None),
        complete=player.complete,
        score=score,
        low=low,
        high=high,
        rank=None,
        units=units,
    )


def _verdict(a: PlayerScores, b: PlayerScores, scale: Scale, error_rate: float) -> Verdict:
    pairing = Pairing(a, b, scale)
    result, cases = pairing.compare(error_rate), len(pairing.units)
    difference = average(pairing.differences) if pairing.differences else None
    more_cases = grades = None
    if result.verdict == "unclear":
        more_cases = more_cases_needed(pairing.tally, scale, error_rate, pairing.weight)
        if pairing.ungraded:
            grades = MoreGrades(pairing.more_grades_needed(error_rate), pairing.ungraded)
    sentence = describe(a.name, b.name, result, scale, cases, more_cases, grades)
    outcome, low, high = result.verdict, result.low, result.high
    return Verdict(
        a.name, b.name, outcome, difference, low, high, cases, more_cases, sentence, grades
    )


def _ranks(ranked: set[str], verdicts: list[Verdict]) -> dict[str, int]:
    """1 plus the number of players shown to be better, even on only some of the cases."""
    ranks = dict.fromkeys(ranked, 1)
    for pair in verdicts:
        loser = {"better": pair.b, "worse": pair.a}.get(pair.verdict)
        if loser in ranks:
            ranks[loser] += 1
    return ranks
