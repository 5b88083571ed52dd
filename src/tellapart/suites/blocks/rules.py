"""The reference rules: pieces, the Super Rotation System and T-spins.

A board is its rows from the top, each a number whose bit x is set where column x is filled.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

WIDTH, HEIGHT = 10, 20
FULL_ROW = (1 << WIDTH) - 1
ROW_CELLS = [[row >> x & 1 for x in range(WIDTH)] for row in range(FULL_ROW + 1)]
"""Each possible row, as the list of 0s and 1s that a submission receives."""
PIECES = "IOTSZJL"
PROMOTING_KICK = 4

Board = Sequence[int]
Cell = tuple[int, int]
Spin = Literal["none", "mini", "full"]

_SPAWN = {
    "I": ".... #### .... ....",
    "O": "## ##",
    "T": ".#. ### ...",
    "S": ".## ##. ...",
    "Z": "##. .## ...",
    "J": "#.. ### ...",
    "L": "..# ### ...",
}
# Clockwise from states 0 to 3, with y up as the guideline prints them.
_COMMON_KICKS = (
    ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((1, 0), (1, -1), (0, 2), (1, 2)),
    ((1, 0), (1, 1), (0, -2), (1, -2)),
    ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_KICKS = (
    ((-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((1, 0), (-2, 0), (1, -2), (-2, 1)),
)
# Clockwise from the top left, so a T in state n points between corners n and n + 1.
_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))


class Turned(NamedTuple):
    x: int
    y: int
    state: int
    kick: int


def states_of(rows: Sequence[str]) -> tuple[tuple[Cell, ...], ...]:
    """The cells of a piece, drawn in its square box, after each of 0 to 3 clockwise turns."""
    states = [tuple((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")]
    for _ in range(3):
        states.append(tuple((len(rows) - 1 - y, x) for x, y in states[-1]))
    return tuple(states)


def _kicks(piece: str, state: int, direction: int) -> tuple[Cell, ...]:
    if piece == "O":
        return ((0, 0),)
    table = _I_KICKS if piece == "I" else _COMMON_KICKS
    # An anticlockwise turn undoes the clockwise one that leads here.
    offsets = table[state if direction == 1 else (state - 1) % 4]
    return ((0, 0), *((direction * dx, -direction * dy) for dx, dy in offsets))


SHAPES = {piece: states_of(picture.split()) for piece, picture in _SPAWN.items()}
"""By piece, then state: the (x, y) of its cells within its box."""
KICKS = {
    (piece, state, direction): _kicks(piece, state, direction)
    for piece in PIECES
    for state in range(4)
    for direction in (1, -1)
}
"""By piece, state and direction: the offsets that a turn tries, with y down as on the board."""


def cells(piece: str, state: int, x: int, y: int) -> list[Cell]:
    return [(x + dx, y + dy) for dx, dy in SHAPES[piece][state]]


def is_filled(board: Board, x: int, y: int) -> bool:
    """Walls and floor count as filled. Between the walls, all above row 0 is empty."""
    return not 0 <= x < WIDTH or y >= HEIGHT or (y >= 0 and bool(board[y] >> x & 1))


def fits(board: Board, piece: str, state: int, x: int, y: int) -> bool:
    for dx, dy in SHAPES[piece][state]:  # noqa: SIM110 (any() is slower, and this is the hot loop)
        if is_filled(board, x + dx, y + dy):
            return False
    return True


def landing(board: Board, piece: str, state: int, x: int, y: int) -> int:
    """The y at which a piece that fits here comes to rest."""
    while fits(board, piece, state, x, y + 1):
        y += 1
    return y


def try_rotate(
    board: Board, piece: str, state: int, x: int, y: int, direction: int
) -> Turned | None:
    turned = (state + direction) % 4
    for kick, (dx, dy) in enumerate(KICKS[piece, state, direction]):
        if fits(board, piece, turned, x + dx, y + dy):
            return Turned(x + dx, y + dy, turned, kick)
    return None


def detect_t_spin(board: Board, state: int, x: int, y: int, kick: int | None) -> Spin:
    """For a T that is not yet on the board. `kick` is None unless its last move was a turn."""
    filled = [is_filled(board, x + dx, y + dy) for dx, dy in _CORNERS]
    if kick is None or sum(filled) < 3:
        return "none"
    is_facing_both = filled[state] and filled[(state + 1) % 4]
    return "full" if is_facing_both or kick == PROMOTING_KICK else "mini"


def seven_bag(seed: str) -> Iterator[str]:
    """Uses only `random()`, the one method whose sequence is stable across Python versions."""
    rng = random.Random(seed)
    while True:
        yield from sorted(PIECES, key=lambda _: rng.random())
