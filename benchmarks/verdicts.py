"""Print the table in docs/evidence.md: false winners, power and coverage.

Pass/fail rates are exact sums over the possible outcomes. The rest are seeded simulations.
"""

import argparse
import math
import random
from functools import cache, partial

from tellapart.runner.schedule import round_ends
from tellapart.stats.comparison import compare, decide
from tellapart.stats.evidence_units import Point
from tellapart.stats.interval import mean_interval
from tellapart.stats.scale import Scale
from tellapart.stats.standings import assess

WINNERS = ("better", "worse")
SIZES = (15, 24, 60, 100, 200)
PASS_RATES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98)
CORRELATIONS = (0, 0.3, 0.6, 0.9)
CRASH_RATES = (0.05, 0.1)
CRASH_SIZES = range(15, 61)


def binomial(trials, rate):
    """Each number of successes that has any real chance, with that chance."""
    for count in range(trials + 1):
        chance = math.comb(trials, count) * rate**count * (1 - rate) ** (trials - count)
        if chance > 1e-9:
            yield count, chance


@cache
def pass_fail_verdict(wins, losses, cases, any_time=False):
    return decide({1: wins, -1: losses, 0: cases - wins - losses}, Scale(any_time=any_time)).verdict


def pass_fail_rate(cases, only_a_passes, only_b_passes, verdicts):
    disagree = only_a_passes + only_b_passes
    return sum(
        split_chance * win_chance
        for split, split_chance in binomial(cases, disagree)
        for wins, win_chance in binomial(split, only_a_passes / disagree)
        if pass_fail_verdict(wins, split - wins, cases) in verdicts
    )


def equal_pass_fail(cases, rate, correlation):
    only_one_passes = rate * (1 - rate) * (1 - correlation)
    return pass_fail_rate(cases, only_one_passes, only_one_passes, WINNERS)


def power(cases, rate_a, rate_b):
    return pass_fail_rate(cases, rate_a * (1 - rate_b), rate_b * (1 - rate_a), ["better"])


def until_clear(rng, cases, rate_a, rate_b):
    """The verdict, and the share of the cases that were played for it."""
    differences = [(rng.random() < rate_a) - (rng.random() < rate_b) for _ in range(cases)]
    for end in round_ends(cases):
        seen = differences[:end]
        verdict = pass_fail_verdict(seen.count(1), seen.count(-1), end, any_time=True)
        if verdict != "unclear":
            break
    return verdict, end / cases


def stopped_on_a_winner(rng, cases, rate_a, rate_b):
    return until_clear(rng, cases, rate_a, rate_b)[0] in WINNERS


def share_played(rng):
    return until_clear(rng, 100, 0.95, 0.5)[1]


def steady_crasher(cases, crash_rate, usual):
    """One player scores `usual` or crashes to 0; the other always scores their mean."""
    rival = [usual * (1 - crash_rate)] * cases
    return sum(
        chance
        for crashes, chance in binomial(cases, crash_rate)
        if compare([0] * crashes + [usual] * (cases - crashes), rival).verdict in WINNERS
    )


def noisy_crasher(rng, cases, crash_rate, usual, spread):
    def score(centre):
        return rng.uniform(centre - spread, centre + spread)

    crasher = [0 if rng.random() < crash_rate else score(usual) for _ in range(cases)]
    rival = [score(usual * (1 - crash_rate)) for _ in range(cases)]
    return compare(crasher, rival).verdict in WINNERS


def equal_graded(rng, cases):
    a, b = ([rng.randrange(11) / 10 for _ in range(cases)] for _ in range(2))
    return compare(a, b).verdict in WINNERS


def steady_gap_found(rng):
    a, b = ([min(max(rng.gauss(mean, 0.1), 0), 1) for _ in range(15)] for mean in (0.86, 0.38))
    return compare(a, b).verdict == "better"


def any_winner_of_twelve(rng, cases, rate):
    points = [
        Point(f"player-{player}", f"case-{case}", 0, rng.random() < rate)
        for player in range(12)
        for case in range(cases)
    ]
    # Such a wide margin only skips the forecasts; it has no say in who wins.
    verdicts = assess(points, Scale(margin=1)).verdicts
    return any(pair.verdict in WINNERS for pair in verdicts)


def coverage(cases, rate):
    covered = 0
    for passes, chance in binomial(cases, rate):
        low, high = mean_interval({1: passes, 0: cases - passes}, (0, 1))
        if low <= rate <= high:
            covered += chance
    return covered


def simulate(experiment, runs, seed):
    rng = random.Random(seed)
    return sum(experiment(rng) for _ in range(runs)) / runs


def rows(runs, seed):
    simulated = f"{runs:,} runs"
    for cases in SIZES:
        worst = max(equal_pass_fail(cases, p, c) for p in PASS_RATES for c in CORRELATIONS)
        yield f"False winner: pass/fail, {cases} cases", worst, "exact"
    for crash_rate in CRASH_RATES:
        label = f"False winner: one player crashes {crash_rate:.0%} of the time"
        worst = max(
            steady_crasher(cases, crash_rate, usual)
            for cases in CRASH_SIZES
            for usual in (0.5, 0.8, 0.9, 1)
        )
        yield f"{label}, steady scores", worst, "exact"
        experiments = [
            partial(noisy_crasher, cases=cases, crash_rate=crash_rate, usual=usual, spread=spread)
            for cases in (15, 30, 60)
            for usual, spread in ((0.95, 0.05), (0.7, 0.3))
        ]
        worst = max(simulate(each, runs, seed) for each in experiments)
        yield f"{label}, noisy scores", worst, simulated
    graded = simulate(partial(equal_graded, cases=200), runs, seed)
    yield "False winner: marks from 0 to 10, 200 cases", graded, simulated
    for cases in (24, 200):
        twelve = simulate(partial(any_winner_of_twelve, cases=cases, rate=0.5), runs // 2, seed)
        yield f"Any false winner among 12 players, {cases} cases", twelve, f"{runs // 2:,} runs"
    yield "Finds 90% against 70%, 100 independent cases", power(100, 0.9, 0.7), "exact"
    yield "Finds 90% against 70%, 24 independent cases", power(24, 0.9, 0.7), "exact"
    yield "Finds 0.86 against 0.38, 15 cases", simulate(steady_gap_found, runs, seed), simulated
    equals = [
        partial(stopped_on_a_winner, cases=cases, rate_a=rate, rate_b=rate)
        for cases in (100, 500)
        for rate in (0.5, 0.8, 0.95)
    ]
    worst = max(simulate(each, runs, seed) for each in equals)
    yield "`--until-clear`: false winner, 100 or 500 cases", worst, simulated
    for a, b in ((0.95, 0.5), (0.9, 0.7)):
        found = simulate(partial(stopped_on_a_winner, cases=100, rate_a=a, rate_b=b), runs, seed)
        yield f"`--until-clear`: finds {a:.0%} against {b:.0%}, 100 cases", found, simulated
    share = simulate(share_played, runs, seed)
    yield "`--until-clear`: share of the calls made, 95% against 50%, 100 cases", share, simulated
    worst = min(coverage(cases, percent / 100) for cases in SIZES for percent in range(101))
    yield "A player's interval holds the true pass rate", worst, "exact"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Event | Rate | From |\n|---|---|---|")
    for label, rate, source in rows(options.runs, options.seed):
        print(f"| {label} | {rate:.1%} | {source} |", flush=True)


if __name__ == "__main__":
    main()
