"""Print false winners, power and coverage on the deduction ladder, for docs/evidence.md.

Simulated players go through the runner's replay of the real schedule, and the real verdicts.
"""

import argparse
import math
import random
from itertools import combinations, product
from typing import NamedTuple

from tellapart.analysis.ladder import breaking_level_of
from tellapart.core.trials import Trial, TrialId
from tellapart.runner.schedule import follow_suite
from tellapart.stats.pairing import Pairing, PlayerScores
from tellapart.stats.scale import Scale
from tellapart.stats.standings import pair_error_rate
from tellapart.suites.deduction.suite import Deduction, DeductionOptions

LEVELS = (3, 6, 12, 24)
STEEPNESSES = (0.5, 1, 2, 4, 8)
CEILINGS = (1, 0.7)


class Player(NamedTuple):
    """Its chance of a win falls from `ceiling`, and is one half at `breaks_at`."""

    breaks_at: float
    steepness: float = 4
    ceiling: float = 1

    def chance(self, level: float) -> float:
        odds = (level / self.breaks_at) ** self.steepness * (2 * self.ceiling - 1)
        return self.ceiling / (1 + odds)


def climbs(players: list[Player], rng: random.Random, games: int, luck: float) -> list[list[Trial]]:
    """`luck` is how far a game's own difficulty, which all players share, strays from its level."""
    suite = Deduction(DeductionOptions(games=games))
    cases = {case.id: case for case in suite.generate_cases("")}
    felt = {id: case.level * math.exp(rng.gauss(0, luck)) for id, case in cases.items()}
    found = []
    for number, player in enumerate(players):
        ids = [TrialId(str(number), id, 1) for id in cases]
        wins = {each: float(rng.random() < player.chance(felt[each.case])) for each in ids}
        _, skipped = follow_suite(suite, cases, ids, wins)
        found.append(
            [
                Trial(
                    *(each, "", "scored", 0.0 if each in skipped else wins[each]),
                    metrics={"level": cases[each.case].level},
                    skipped=each in skipped,
                )
                for each in ids
            ]
        )
    return found


def scores(trials: list[Trial]) -> PlayerScores:
    return PlayerScores(
        trials[0].id.player,
        [(trial.id.case, trial.id.case) for trial in trials],
        [1] * len(trials),
        [trial.score for trial in trials],
        unplayed={trial.id.case for trial in trials if trial.skipped},
    )


def winner_rate(players: list[Player], runs: int, games: int = 4, luck: float = 0) -> float:
    """How often any verdict names a winner."""
    rng, named = random.Random(f"{players} {games} {luck}"), 0
    error_rate = pair_error_rate(len(players), len(players), has_control=False)
    for _ in range(runs):
        pairs = combinations(map(scores, climbs(players, rng, games, luck)), 2)
        verdicts = (Pairing(a, b, Scale()).compare(error_rate).verdict for a, b in pairs)
        named += any(verdict in ("better", "worse") for verdict in verdicts)
    return named / runs


def coverage(player: Player, runs: int) -> float:
    """How often the interval holds the true breaking level, of the runs that give one."""
    rng, held = random.Random(f"{player}"), []
    for _ in range(runs):
        [trials] = climbs([player], rng, games=4, luck=0)
        if found := breaking_level_of(trials, Deduction.score_spec.ladder):
            low, high = found.bounds
            held.append((low or 0) <= player.breaks_at <= (high or math.inf))
    return sum(held) / len(held)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    runs = parser.parse_args().runs
    players = [Player(*each) for each in product(LEVELS, STEEPNESSES, CEILINGS)]

    def row(event: str, rates: dict[Player, float], worst=max) -> None:
        player = worst(rates, key=rates.get)
        mean = sum(rates.values()) / len(rates)
        print(f"| {event} | {mean:.1%} | {rates[player]:.1%} | {tuple(player)} |", flush=True)

    print("| Event | Mean | Worst | Worst at |\n|---|---|---|---|")
    for games in (4, 8, 2):
        rates = {each: winner_rate([each, each], runs, games) for each in players}
        row(f"False winner, {games} games a rung", rates)
    rates = {each: winner_rate([each, each], runs, luck=0.3) for each in players}
    row("False winner, where the same games are hard for both", rates)
    rates = {each: winner_rate([each] * 5, runs // 2) for each in players}
    row("Any false winner among five players", rates)
    row("The interval holds", {each: coverage(each, runs // 10) for each in players}, min)
    for (a, b), games in product(((12, 6), (12, 8)), (4, 8)):
        rate = winner_rate([Player(a), Player(b)], runs, games)
        print(f"| Finds {a} against {b}, {games} games a rung | {rate:.1%} | | |")


if __name__ == "__main__":
    main()
