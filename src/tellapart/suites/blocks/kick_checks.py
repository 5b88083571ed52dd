"""Consistency checks on the wall-kick table, and a drawing of any kick for `check --kick`."""

import random
import re
from itertools import product

from tellapart.plugin import InputError
from tellapart.suites.blocks import rules
from tellapart.suites.blocks.drawing import LEGEND, draw
from tellapart.suites.blocks.positions import UNREACHABLE, build_turn

_TURNS = list(product(range(4), (1, -1)))


def self_checks() -> dict[str, bool]:
    kicks = rules.KICKS
    unreachable = {
        (piece, state, direction, kick)
        for piece, (state, direction), kick in product("IJLSTZ", _TURNS, range(5))
        if not build_turn(random.Random(0), piece, state, direction, kick)
    }
    return {
        "a turn back undoes each kick": all(
            kicks[piece, (state + direction) % 4, -direction]
            == tuple((-dx, -dy) for dx, dy in kicks[piece, state, direction])
            for piece, (state, direction) in product(rules.PIECES, _TURNS)
        ),
        "J L S T Z kicks mirror in order": all(
            _mirrored(piece, state, direction) == list(kicks[piece, state, direction])
            for piece, (state, direction) in product("JLSTZ", _TURNS)
        ),
        "I kicks mirror as sets": all(
            set(_mirrored("I", state, direction)) == set(kicks["I", state, direction])
            for state, direction in _TURNS
        ),
        "236 of 240 kicks are reachable": unreachable == UNREACHABLE,
    }


def _mirrored(piece: str, state: int, direction: int) -> list[rules.Cell]:
    return [(-dx, dy) for dx, dy in rules.KICKS[piece, -state % 4, -direction]]


def draw_kick(name: str) -> str:
    """`name` is a piece, the states before and after, and a kick: "T 0>1 4"."""
    found = re.fullmatch(r"\W*([IJLSTZ])\W*([0-3])\W*([0-3])\W*([0-4])\W*", name.upper())
    if not found or (int(found[3]) - int(found[2])) % 2 == 0:
        raise InputError(
            f"{name!r} names no kick. Give a piece, two neighbouring states and a kick from 0 "
            'to 4, such as "T 0>1 4".'
        )
    piece, (state, turned, kick) = found[1], map(int, found.groups()[1:])
    direction = 1 if (state + 1) % 4 == turned else -1
    case = build_turn(random.Random(0), piece, state, direction, kick)
    if case is None:
        return "No board leads to this kick: wherever it fits, an earlier test fits too."
    before = ("before", rules.cells(piece, state, case.x, case.y))
    pictures = []
    for test, (dx, dy) in enumerate(rules.KICKS[piece, state, direction][: kick + 1]):
        caption = f"test {test} ({dx},{-dy}) {'fits' if test == kick else 'is blocked'}"
        after = (caption, rules.cells(piece, turned, case.x + dx, case.y + dy))
        pictures.append(draw(case.board, case.y, [before, after]))
    return "\n\n".join([*pictures, f"{LEGEND} Offsets have y up."])
