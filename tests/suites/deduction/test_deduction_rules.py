"""Rules and games, checked against plain loops over the dice."""

import itertools
import re

import pytest

from tellapart.suites.deduction import games, rules
from tellapart.suites.deduction.controls import nearest_miss
from tellapart.suites.deduction.ladder import LEVELS
from tellapart.suites.deduction.random_rules import draw_rule, least_decided
from tellapart.suites.stable_random import StableRandom

EVERY_ROLL = list(itertools.product(range(1, 7), repeat=6))


def holds(condition, dice):
    value = dict(zip("abcdef", dice, strict=True))
    x, sign, y = re.fullmatch(r"(.) ?(>=|<=|>|=|odd|even)(.?)", condition).groups()
    x, y = value[x], value.get(y) or int(y or 0)
    return {">=": x >= y, "<=": x <= y, ">": x > y, "=": x == y, "odd": x % 2, "even": x % 2 == 0}[
        sign
    ]


def test_every_condition_is_met_by_the_right_rolls():
    assert len(set(rules.conditions().values())) == 117
    for dice in EVERY_ROLL[::211]:
        roll = rules.roll_of(dice)
        assert rules.dice_of(roll) == list(dice)
        for condition, rolls in rules.conditions().items():
            assert rolls >> roll & 1 == holds(condition, dice), (condition, dice)
    assert sorted(map(rules.roll_of, EVERY_ROLL)) == list(range(46_656))


@pytest.mark.parametrize(
    ("group", "is_plain"),
    [
        (("a>=3", "b odd"), True),
        (("a>=5", "a odd"), True),
        (("a>=3", "a<=4", "b>c"), True),
        (("a>=3", "a>=4"), False),
        (("a>=5", "a even"), False),
        (("a>b", "a>=2"), False),
        (("a>b", "b>a"), False),
        (("a odd", "a odd"), False),
        (("a>b", "b>c", "a>c"), False),
        (("a<=2", "a odd", "b>c"), False),
    ],
)
def test_a_group_may_not_say_with_more_conditions_what_fewer_could(group, is_plain):
    assert rules.is_plain(group) == is_plain


@pytest.mark.parametrize("level", LEVELS[:-2])
def test_a_drawn_rule_has_its_level_and_every_part_of_it_matters(level):
    rng, least = StableRandom(f"rule {level}"), least_decided(level)
    assert least == 0.01 or level > 27
    for rule in (draw_rule(level, rng) for _ in range(5)):
        admitted = rules.admitted_by(rule)
        assert sum(map(len, rule)) == level and 0.25 <= rules.share(admitted) <= 0.65
        for index, group in enumerate(rule):
            assert len(group) in (2, 3) and rules.is_plain(group)
            others = [*rule[:index], *rule[index + 1 :]]
            shorter = ([*others, part] for part in itertools.combinations(group, len(group) - 1))
            for changed in (others, *shorter):
                assert rules.share(rules.admitted_by(changed) ^ admitted) >= least


@pytest.mark.parametrize("level", [2, 8, 27])
def test_a_game_has_its_guests(level):
    game = games.draw_game(level, "guests")
    admitted = rules.admitted_by(game.rule)
    assert (len(game.earlier), len(game.queue), game.allowance) == (10, 40 * level, 8 * level)
    assert sum(admitted >> roll & 1 for roll in game.earlier) == 5
    assert len({*game.earlier, *game.queue}) == 10 + 40 * level
    assert game == games.draw_game(level, "guests") != games.draw_game(level, "others")


def test_the_solver_wins_most_draws_but_not_a_game_whose_guests_cannot_show_the_rule():
    assert sum(games.solver_wins(games.draw_game(11, f"{n}"), "new") for n in range(4)) >= 2
    game = games.draw_game(4, "hidden")
    hidden = rules.meeting(game.rule[0])
    rolls = [roll for roll in range(0, rules.ROLLS, 97) if not hidden >> roll & 1]
    blind = games.Game(4, game.rule, tuple(rolls[:200:20]), tuple(rolls[1::2][:160]))
    assert not games.solver_wins(blind, "new")


@pytest.mark.parametrize("level", [2, 3, 11, 27])
def test_the_nearest_miss_differs_in_one_condition_and_on_some_roll(level):
    rule = draw_rule(level, StableRandom("miss"))
    miss = nearest_miss(rule)
    pairs = zip(itertools.chain(*rule), itertools.chain(*miss), strict=True)
    assert sum(a != b for a, b in pairs) == 1
    assert rules.admitted_by(miss) != rules.admitted_by(rule)
