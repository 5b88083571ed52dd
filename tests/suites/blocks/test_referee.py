"""Every value here is worked by hand from task.md."""

from itertools import chain, islice, repeat

import pytest

from tellapart.suites.blocks import rules
from tellapart.suites.blocks.referee import CEILINGS, Game, IllegalMove

WELL, SPARE = "#########.", "#........."
INTO_THE_WELL = {"state": 1, "x": 7}


def lay(game, *rows):
    numbers = [sum(1 << x for x, mark in enumerate(row) if mark == "#") for row in rows]
    game.board = [0] * (20 - len(rows)) + numbers


def game_of(level, pieces, *rows):
    game = Game(level, chain(pieces, repeat("O")))
    lay(game, *rows)
    return game


def keys(text, hold=False):
    return {"hold": hold, "keys": text.split()}


def gain(game, rows, move):
    before = game.score
    lay(game, *rows)
    game.play(keys(move) if isinstance(move, str) else move)
    return game.score - before


def well(lines):
    return [SPARE] * (5 - lines) + [WELL] * lines


# Each is a piece, the bottom rows, and keys.
SINGLE, DOUBLE, TRIPLE, FOUR = (("I", well(lines), "CW R R R R") for lines in (1, 2, 3, 4))
NO_CLEAR = ("O", [], "")
SPIN_ZERO = ("T", ["...#......", ".##...####", ".###.#####"], "CW SD CW")
SPIN_SINGLE = ("T", ["...#......", ".##...####", "####.#####"], "CW SD CW")
SPIN_DOUBLE = ("T", ["...#......", "###...####", "####.#####"], "CW SD CW")
TRIPLE_SLOT = ["#####.....", "####......", "####.#####", "####..####", "####.#####"]
SPIN_TRIPLE = ("T", TRIPLE_SLOT, "R R SD L CW")
PROMOTED = ("T", [*TRIPLE_SLOT[:4], "####..####"], "R R SD L CW")
MINI_ZERO = ("T", [".########."], "L L L SD CW")
MINI_SINGLE = ("T", [".#########"], "L L L SD CW")
MINI_DOUBLE = (
    "T",
    ["#####.....", "###.......", "####......", "####..####", "####.#####"],
    "CW CW R R SD L L CCW",
)


def gains(*plays):
    game = game_of(5, [piece for piece, _, _ in plays])
    return [gain(game, rows, move) for _, rows, move in plays]


@pytest.mark.parametrize(("level", "points"), [(3, [1, 2, 3, 4]), (4, [100, 300, 500, 800])])
def test_what_a_clear_counts(level, points):
    assert [gain(game_of(level, "I"), well(n), INTO_THE_WELL) for n in (1, 2, 3, 4)] == points


def test_level_4_pays_more_for_four_lines_after_four_lines_and_for_nothing_else():
    game = game_of(4, "I" * 7)
    lines = (4, 4, 0, 4, 1, 4, 4)
    found = [(gain(game, [WELL] * n, INTO_THE_WELL), game.view()["backToBack"]) for n in lines]
    assert [points for points, _ in found] == [800, 1200, 0, 1200, 100, 800, 1200]
    assert [is_primed for _, is_primed in found] == [True] * 4 + [False, True, True]


@pytest.mark.parametrize("level", CEILINGS)
def test_a_perfect_game_of_1000_placements_reaches_the_ceiling(level):
    game = Game(level, repeat("I"))
    while not game.is_over:
        game.play({"state": 1, "x": game.placed % 10 - 2})
    assert (game.placed, game.score, game.view()["remaining"]) == (1000, CEILINGS[level], 0)
    assert len(game.view()["next"]) == 1


def test_the_view_holds_what_the_task_lists_and_no_unseen_piece():
    common = {"board": [[0] * 10] * 19 + [[1] + [0] * 9], "piece": "T", "remaining": 1000}
    common["backToBack"] = False
    assert game_of(4, "TSZJLIO", SPARE).view() == common | {"next": ["S"]}
    more = {"next": list("SZJLI"), "hold": None, "combo": 0}
    assert game_of(5, "TSZJLIO", SPARE).view() == common | more


def test_pieces_come_in_the_order_of_the_bag():
    game = Game(3, rules.seven_bag("seed"))
    dealt = [rules.PIECES[game.play({"state": 0, "x": 0}).colour] for _ in range(8)]
    assert dealt == list(islice(rules.seven_bag("seed"), 8))


def test_a_piece_falls_from_above_and_rests_on_an_overhang():
    placed = game_of(3, "O", SPARE, "." * 10, "." * 10).play({"state": 0, "x": 0})
    assert sorted(placed.cells) == [(0, 15), (0, 16), (1, 15), (1, 16)]


def test_rows_above_a_split_clear_move_down_whole():
    game = game_of(3, "I", WELL, ".#........", WELL, SPARE)
    assert game.play(INTO_THE_WELL).cleared == [16, 18]
    assert game.board == [0] * 18 + [0b1000000010, 0b1000000001]


@pytest.mark.parametrize(("level", "move"), [(4, {"state": 0, "x": 4}), (5, keys(""))])
def test_a_piece_that_locks_above_row_0_ends_the_game_and_clears_nothing(level, move):
    game = game_of(level, "O", "####..####", *[WELL] * 19)
    assert game.play(move).cleared == []
    assert (game.is_over, game.score) == (True, 0)
    lower = game_of(level, "O", "." * 10, "####..####", *[WELL] * 18)
    assert lower.play(move).cleared == [1]
    assert (lower.is_over, lower.score) == (False, 100)


@pytest.mark.parametrize(
    ("level", "move"),
    [
        *((4, move) for move in (None, [0, 3], {}, {"state": 4, "x": 3}, {"state": -1, "x": 3})),
        *((4, {"state": 0, "x": x}) for x in (-1, 8, 1.5, "3", True, None, 10**30)),
        *((5, move) for move in ({"hold": False}, {"keys": "L"}, {"keys": [["L"]]})),
        (5, keys("L HD")),
        (5, keys("D " * 65)),
    ],
)
def test_an_illegal_move_is_refused(level, move):
    with pytest.raises(IllegalMove):
        game_of(level, "T").play(move)


@pytest.mark.parametrize(
    ("piece", "pressed", "rows", "cells"),
    [
        ("O", "", [], [(4, 18), (4, 19), (5, 18), (5, 19)]),
        ("I", "", [], [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("J", "CCW", [], [(3, 19), (4, 17), (4, 18), (4, 19)]),
        ("O", "L " * 63 + "R", [], [(1, 18), (1, 19), (2, 18), (2, 19)]),
        # It starts just above row 0: it passes a full column, but not after one step down.
        ("O", "L L L", ["...#......"] * 20, [(1, 18), (1, 19), (2, 18), (2, 19)]),
        ("O", "D L L L", ["...#......"] * 20, [(4, 18), (4, 19), (5, 18), (5, 19)]),
        ("O", "SD L", ["...#......", "." * 10, "." * 10], [(3, 18), (3, 19), (4, 18), (4, 19)]),
    ],
)
def test_keys_move_a_piece_from_its_spawn(piece, pressed, rows, cells):
    assert sorted(game_of(5, piece, *rows).play(keys(pressed)).cells) == cells


def test_hold_takes_the_next_piece_at_first_and_swaps_after_that():
    game, seen = game_of(5, "TSZJLIOTSZ"), []
    for hold in (True, True, False):
        played, view = rules.PIECES[game.play(keys("", hold)).colour], game.view()
        seen.append((played, view["hold"], view["piece"], "".join(view["next"]), view["remaining"]))
    assert seen == [
        ("S", "T", "Z", "JLIOT", 999),
        ("T", "Z", "J", "LIOTS", 998),
        ("J", "Z", "L", "IOTSZ", 997),
    ]


def test_a_piece_out_of_hold_starts_at_its_own_spawn():
    assert min(game_of(5, "TO").play(keys("", hold=True)).cells) == (4, 18)


@pytest.mark.parametrize(
    ("play", "alone", "after_four_lines"),
    [
        (NO_CLEAR, 0, 0),
        (SINGLE, 100, 100 + 50),
        (DOUBLE, 300, 300 + 50),
        (TRIPLE, 500, 500 + 50),
        (FOUR, 800, 1200 + 50),
        (SPIN_ZERO, 400, 400),
        (SPIN_SINGLE, 800, 1200 + 50),
        (SPIN_DOUBLE, 1200, 1800 + 50),
        (SPIN_TRIPLE, 1600, 2400 + 50),
        (PROMOTED, 1200, 1800 + 50),
        (MINI_ZERO, 100, 100),
        (MINI_SINGLE, 200, 300 + 50),
        (MINI_DOUBLE, 400, 600 + 50),
    ],
)
def test_level_5_points(play, alone, after_four_lines):
    assert gains(play) == [alone]
    assert gains(FOUR, play) == [800, after_four_lines]


def test_only_a_clear_starts_or_ends_back_to_back():
    assert gains(MINI_SINGLE, NO_CLEAR, FOUR) == [200, 0, 1200]
    assert gains(FOUR, SPIN_ZERO, SPIN_DOUBLE) == [800, 400, 1800]
    assert gains(SPIN_ZERO, FOUR) == [400, 800]
    assert gains(FOUR, SINGLE, NO_CLEAR, FOUR) == [800, 150, 0, 800]


def test_a_combo_grows_by_50_until_a_piece_clears_nothing():
    assert gains(SINGLE, DOUBLE, SINGLE, SPIN_ZERO, SINGLE) == [100, 350, 200, 400, 100]
    game = game_of(5, "I")
    gain(game, *DOUBLE[1:])
    assert game.view()["combo"] == 1


def test_an_empty_board_adds_2000_unmultiplied():
    emptying = ("I", [WELL] * 4, FOUR[2])
    assert gains(emptying, emptying) == [2800, 1200 + 50 + 2000]


def test_keys_that_move_nothing_keep_a_t_spin():
    piece, rows, pressed = SPIN_DOUBLE
    assert gains((piece, rows, f"{pressed} L R D SD")) == [1200]


def test_a_fall_after_the_turn_is_no_t_spin():
    # The same three corners as MINI_SINGLE, reached from the air.
    assert gains(("T", [".#########"], "CW L L L L")) == [100]
    assert gains(("T", [".#########"], "CW L L L L SD")) == [100]


def test_only_a_t_spins():
    assert game_of(5, "S", *SPIN_DOUBLE[1]).play(keys("CW SD CW")).spin == "none"
