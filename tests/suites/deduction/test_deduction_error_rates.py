"""The simulation of benchmarks/ladder_verdicts.py, on fewer settings and runs."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

simulation = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[3] / "benchmarks/ladder_verdicts.py"))
)
Player = simulation.Player


@pytest.mark.parametrize(
    ("players", "games"),
    [([Player(12)] * 2, 4), ([Player(3, 1, 0.7)] * 5, 4), ([Player(24, 4, 0.7)] * 2, 2)],
    ids=["usual", "five that often stop by bad luck", "two games a rung"],
)
def test_equal_players_seldom_get_a_winner(players, games):
    assert simulation.winner_rate(players, 200, games) <= 0.05


def test_a_breaking_level_of_12_is_mostly_told_from_6():
    assert simulation.winner_rate([Player(12), Player(6)], 200) >= 0.7


@pytest.mark.parametrize("player", [Player(12), Player(3, 0.5)], ids=["steep", "flat"])
def test_the_interval_holds_the_breaking_level(player):
    assert simulation.coverage(player, 80) >= 0.88
