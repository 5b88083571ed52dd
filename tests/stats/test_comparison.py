import math
from array import array
from decimal import Decimal

import pytest

from tellapart.stats.comparison import Comparison, compare


def test_a_tie_at_the_ceiling_is_unclear_until_there_are_many_cases():
    assert compare([1] * 24, [1] * 24).verdict == "unclear"
    assert compare([1] * 100, [1] * 100).verdict == "same"


def test_96_against_93_on_20_cases_is_unclear():
    assert compare([0.96] * 20, [0.93] * 20).verdict == "unclear"
    assert compare([1] * 19 + [0.2], [1] * 18 + [0.3] * 2).verdict == "unclear"


@pytest.mark.parametrize("cases", range(1, 7))
def test_a_winner_takes_six_cases(cases):
    assert compare([1] * cases, [0] * cases).verdict == ("better" if cases == 6 else "unclear")


def test_swapping_the_players_mirrors_the_result():
    a, b = [0.86, 0.9, 0.8] * 5, [0.38, 0.3, 0.5] * 5
    result = compare(a, b)
    assert result.verdict == "better"
    assert compare(b, a) == Comparison("worse", -result.high, -result.low)


def test_the_interval_is_in_the_scores_own_units():
    plain = compare([0.9] * 15, [0.4] * 15)
    scaled = compare([80] * 15, [-20] * 15, bounds=(-100, 100))
    assert (scaled.low, scaled.high) == pytest.approx((200 * plain.low, 200 * plain.high))


def test_unmeasured_cases_give_the_worst_and_best_outcome():
    assert compare([1, 1, None, 1], [0, 0, 1, None]) == Comparison("incomplete", 0.25, 0.75)


def test_any_sequence_of_numbers_will_do():
    expected = compare([1.0, 0.0], [0.0, 1.0])
    assert compare((True, False), range(2)) == expected
    assert compare(array("f", [1, 0]), [Decimal(0), Decimal(1)]) == expected


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ([1, 1], [1], "a has 2 scores and b has 1"),
        ([], [], "empty"),
        ([1, math.nan], [1, 1], r"a\[1\] is nan, not a finite number"),
        ([1], [math.inf], r"b\[0\] is inf"),
        ([86], [1], "outside the bounds 0 to 1"),
        ([0], [-0.1], "outside the bounds"),
        (["1"], [1], "not a number"),
        ([[1]], [1], "not a number"),
        ({0: 0.5}, [1], "a must be a sequence"),
        ([1], {1}, "b must be a sequence"),
    ],
)
def test_bad_scores_are_named(a, b, message):
    with pytest.raises(ValueError, match=message):
        compare(a, b)
