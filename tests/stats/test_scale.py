import math

import pytest

from tellapart.stats.scale import Scale


def test_percentages_are_shares_of_the_range():
    assert Scale().show(20 / 24) == "83.3%"
    assert Scale().show_gap(0.125) == "12.5 points"
    assert Scale().show_gap(-1e-12) == "0.0 points"
    assert Scale((1, 5)).show(4) == "75.0%"


def test_plain_numbers_keep_small_values_visible():
    scale = Scale((0, 100), percent=False)
    assert [scale.show(value) for value in (14.23, 0, 0.0042)] == ["14.2", "0.0", "0.0042"]
    assert scale.show_gap(3.14) == "3.1"


@pytest.mark.parametrize("bounds", [(1, 0), (1, 1), (0, math.inf), (math.nan, 1), (0,)])
def test_bad_bounds_are_refused(bounds):
    with pytest.raises(ValueError, match="bounds must be"):
        Scale(bounds)


def test_a_negative_margin_is_refused():
    with pytest.raises(ValueError, match="margin must be"):
        Scale(margin=-0.1)
