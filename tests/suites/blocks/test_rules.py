from collections import Counter
from itertools import islice

import pytest

from tellapart.suites.blocks import bag_checks, kick_checks, rules

EMPTY = [0] * 20


def board_of(*rows):
    """The bottom rows, as pictures."""
    numbers = [sum(1 << x for x, mark in enumerate(row) if mark == "#") for row in rows]
    return [0] * (20 - len(rows)) + numbers


def test_the_kick_table_agrees_with_itself():
    assert list(kick_checks.self_checks().values()) == [True] * 4


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        (("T", 0, 3, 5, 1), (3, 5, 1, 0)),
        (("O", 3, 8, 18, 1), (8, 18, 0, 0)),
        (("T", 1, -1, 5, -1), (0, 5, 0, 1)),  # off the left wall
        (("T", 1, -1, -3, -1), (0, -3, 0, 1)),  # the wall goes on above the board
        (("T", 0, 3, 18, 1), (2, 17, 1, 2)),  # off the floor
        (("I", 1, -2, 5, 1), (0, 5, 2, 2)),
        (("I", 0, 3, 18, 1), (4, 16, 1, 4)),
        (("I", 0, 3, 18, -1), (2, 16, 3, 3)),
    ],
)
def test_turns_on_an_empty_board(turn, expected):
    assert rules.try_rotate(EMPTY, *turn) == expected


def test_an_i_deep_in_a_well_cannot_turn():
    board = board_of(*["#########."] * 8)
    assert [rules.try_rotate(board, "I", 1, 7, 16, way) for way in (1, -1)] == [None, None]


def test_the_side_that_a_t_points_to_tells_a_mini_from_a_full():
    top_right_open = board_of("...#......", "..........", "...#.#....")
    spins = [rules.detect_t_spin(top_right_open, state, 3, 17, 0) for state in range(4)]
    assert spins == ["mini", "mini", "full", "full"]


def test_only_the_last_kick_promotes_and_only_with_three_corners():
    three, two = board_of("...#......", "." * 10, "...#.#...."), board_of("...#.#....")
    spins = [rules.detect_t_spin(three, 1, 3, 17, kick) for kick in (None, 0, 1, 2, 3, 4)]
    assert spins == ["none", "mini", "mini", "mini", "mini", "full"]
    assert rules.detect_t_spin(two, 1, 3, 17, 4) == "none"


def test_walls_and_floor_are_corners():
    assert rules.detect_t_spin(board_of(".#........"), 1, -1, 17, 0) == "mini"
    assert rules.detect_t_spin(board_of("...#......", "." * 10), 0, 3, 18, 0) == "mini"


def test_the_referees_own_bag_is_a_fair_seven_bag():
    pieces = rules.seven_bag("seed")
    dealt = ["".join(islice(pieces, 7)) for _ in range(20_000)]
    assert all(Counter(bag) == Counter("IOTSZJL") for bag in set(dealt))
    assert bag_checks.is_fair(dealt)
    assert "".join(islice(rules.seven_bag("seed"), 14)) == dealt[0] + dealt[1]
    assert "".join(islice(rules.seven_bag("other"), 14)) != dealt[0] + dealt[1]


def test_a_kick_is_drawn_test_by_test(user):
    shown = user("check", "blocks", "--kick", "T 0>1 4")
    assert shown.status == 0
    *blocked, fitting, _legend = shown.out.split("\n\n")
    for picture, offset in zip(blocked, ["(0,0)", "(-1,0)", "(-1,1)", "(0,-2)"], strict=True):
        assert f"{offset} is blocked" in picture and "X" in picture
    assert "test 4 (-1,-2) fits" in fitting
    assert (fitting.count("@"), fitting.count("X")) == (8, 0)


def test_an_unreachable_kick_is_said_to_be_so(user):
    assert "No board leads to this kick" in user("check", "blocks", "--kick", "t 0>1 3").out


@pytest.mark.parametrize("name", ["", "O 0>1 0", "T 0>2 1", "T 0>1 5"])
def test_what_names_no_kick_is_refused_with_an_example(user, name):
    refused = user("check", "blocks", "--kick", name)
    assert refused.status == 2 and "T 0>1 4" in refused.err
