"""The experiments of benchmarks/verdicts.py, on fewer settings and runs."""

import math
import runpy
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

suite_setup = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/verdicts.py"))
)


@pytest.mark.parametrize(
    ("cases", "rate", "correlation"),
    [(24, 0.5, 0), (24, 0.8, 0.5), (24, 0.98, 0), (200, 0.5, 0), (200, 0.9, 0.5), (200, 0.98, 0)],
)
def test_equal_pass_rates_rarely_give_a_winner(cases, rate, correlation):
    assert suite_setup.equal_pass_fail(cases, rate, correlation) <= 0.05


@pytest.mark.parametrize("crash_rate", [0.05, 0.1])
@pytest.mark.parametrize("usual", [0.8, 1])
def test_unseen_crashes_rarely_give_a_winner(crash_rate, usual):
    assert max(suite_setup.steady_crasher(n, crash_rate, usual) for n in range(15, 61, 3)) <= 0.05


def test_crashes_among_noisy_scores_rarely_give_a_winner():
    experiment = partial(
        suite_setup.noisy_crasher, cases=45, crash_rate=0.1, usual=0.95, spread=0.05
    )
    assert suite_setup.simulate(experiment, 300, seed=0) <= 0.05


def test_twelve_equal_players_rarely_give_any_winner():
    experiment = partial(suite_setup.any_winner_of_twelve, cases=40, rate=0.5)
    assert suite_setup.simulate(experiment, 40, seed=0) <= 0.05


def test_stopping_early_saves_calls_and_rarely_gives_a_false_winner():
    equal = partial(suite_setup.stopped_on_a_winner, cases=100, rate_a=0.5, rate_b=0.5)
    assert suite_setup.simulate(equal, 300, seed=0) <= 0.05
    assert suite_setup.simulate(suite_setup.share_played, 100, seed=0) < 0.5


def test_real_gaps_are_found():
    assert suite_setup.power(100, 0.9, 0.7) > 0.92
    assert suite_setup.simulate(suite_setup.steady_gap_found, 200, seed=0) == 1


@pytest.mark.parametrize("cases", [15, 24, 200])
def test_a_players_interval_holds_up_to_the_ceiling(cases):
    assert min(suite_setup.coverage(cases, p) for p in (0, 0.02, 0.5, 0.8, 0.95, 0.99, 1)) >= 0.95


def test_pass_fail_winners_match_the_exact_sign_test():
    for split in range(1, 41):
        for losses in range(split + 1):
            tail = sum(math.comb(split, k) for k in range(losses + 1)) / 2**split
            verdict = suite_setup.pass_fail_verdict(split - losses, losses, 40)
            assert (verdict == "better") == (tail < 0.025), (split, losses)
