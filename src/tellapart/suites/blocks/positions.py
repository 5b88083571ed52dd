"""Level 2's hidden positions. Each is built for a chosen answer, since many are rare by chance."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from tellapart.suites.blocks import rules
from tellapart.suites.blocks.rules import FULL_ROW, HEIGHT, KICKS, PROMOTING_KICK, WIDTH, Cell

UNREACHABLE = {("T", 0, 1, 3), ("T", 0, -1, 3), ("T", 2, -1, 2), ("T", 2, 1, 2)}
"""The (piece, state, direction, kick) that never occur: an earlier kick always fits too."""
_CASES_PER_KICK, _CASES_PER_FAILED_TURN, _CASES_PER_SPIN = 10, 8, 150
_DENSITIES = (0, 0, 0.2, 0.5, 0.8)
_MAX_TRIES = 300


@dataclass(frozen=True)
class TurnCase:
    board: tuple[int, ...]
    piece: str
    state: int
    x: int
    y: int
    direction: int

    @property
    def answer(self) -> rules.Turned | None:
        return rules.try_rotate(self.board, self.piece, self.state, self.x, self.y, self.direction)

    @property
    def stratum(self) -> str:
        if self.answer is None:
            return "failed turns"
        if self.answer.kick == 0:
            return "turns in place"
        return "I kicks" if self.piece == "I" else "J L S T Z kicks"


@dataclass(frozen=True)
class SpinCase:
    board: tuple[int, ...]
    state: int
    x: int
    y: int
    came_from: int
    kick: int | None

    @property
    def answer(self) -> rules.Spin:
        return rules.detect_t_spin(self.board, self.state, self.x, self.y, self.kick)

    @property
    def stratum(self) -> str:
        unpromoted = rules.detect_t_spin(self.board, self.state, self.x, self.y, 0)
        if (unpromoted, self.answer) == ("mini", "full"):
            return "promotions"
        return {"none": "no T-spin", "mini": "minis", "full": "fulls"}[self.answer]


def build_turn(
    rng: random.Random, piece: str, state: int, direction: int, kick: int | None
) -> TurnCase | None:
    """A rotation that uses this kick, or that fails if `kick` is None. None if none was found."""
    offsets, turned = KICKS[piece, state, direction], (state + direction) % 4
    for _ in range(_MAX_TRIES):
        x, y = rng.randint(-2, WIDTH - 2), rng.choice((rng.randint(-3, 18), rng.randint(14, 18)))
        tests = [rules.cells(piece, turned, x + dx, y + dy) for dx, dy in offsets]
        free = {*rules.cells(piece, state, x, y), *([] if kick is None else tests[kick])}
        if not all(0 <= column < WIDTH and row < HEIGHT for column, row in free):
            continue
        board = _random_board(rng, y, free)
        for test in tests[:kick]:
            fillable = [(c, r) for c, r in test if (c, r) not in free and r >= 0]
            if fillable and not any(rules.is_filled(board, *cell) for cell in test):
                column, row = rng.choice(fillable)
                board[row] |= 1 << column
        case = TurnCase(tuple(board), piece, state, x, y, direction)
        answer = case.answer
        if (answer.kick if answer else None) == kick and FULL_ROW not in board:
            return case
    return None


def _random_board(rng: random.Random, y: int, free: set[Cell]) -> list[int]:
    board, density = [0] * HEIGHT, rng.choice(_DENSITIES)
    for row, column in product(range(max(y - 2, 0), min(y + 6, HEIGHT)), range(WIDTH)):
        if density and rng.random() < density and (column, row) not in free:
            board[row] |= 1 << column
    return board


def turn_cases(rng: random.Random) -> Iterator[TurnCase]:
    for (piece, state, direction), offsets in KICKS.items():
        kicks = [k for k in range(len(offsets)) if (piece, state, direction, k) not in UNREACHABLE]
        failures = [None] * (0 if piece == "O" else _CASES_PER_FAILED_TURN)
        for kick in (*kicks * _CASES_PER_KICK, *failures):
            case = build_turn(rng, piece, state, direction, kick)
            assert case, "every reachable turn is found"
            yield case


def spin_cases(rng: random.Random) -> Iterator[SpinCase]:
    """T pieces at rest after a legal rotation, with equal numbers of each kind of answer."""
    wanted = dict.fromkeys(("no T-spin", "minis", "fulls", "promotions"), _CASES_PER_SPIN)
    while any(wanted.values()):
        state, direction = rng.randrange(4), rng.choice((1, -1))
        only_promotions = sum(wanted.values()) == wanted["promotions"]
        kick = PROMOTING_KICK if only_promotions else rng.randrange(5)
        # Public games disagree on a promotion into state 2.
        is_disputed = kick == PROMOTING_KICK and (state + direction) % 4 == 2
        if is_disputed or ("T", state, direction, kick) in UNREACHABLE:
            continue
        turn = build_turn(rng, "T", state, direction, kick)
        to = turn and turn.answer
        assert turn and to
        if rules.fits(turn.board, "T", to.state, to.x, to.y + 1):
            continue
        case = SpinCase(turn.board, to.state, to.x, to.y, state, kick)
        # Half of the "no T-spin" cases have a T-spin's corners, but did not end with a rotation.
        if wanted["no T-spin"] % 2:
            if case.answer == "none":
                continue
            case = replace(case, kick=None)
        if wanted[case.stratum]:
            wanted[case.stratum] -= 1
            yield case
