"""The referee for levels 3 to 5. The board, unseen pieces and score are out of the bot's reach."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tellapart.plugin import Json
from tellapart.suites.blocks import rules
from tellapart.suites.blocks.rules import FULL_ROW, HEIGHT, PIECES, WIDTH, Cell, Spin

PLACEMENTS = 1000
MAX_KEYS = 64
CEILINGS = {3: 400, 4: 119_600}
_POINTS: dict[Spin, tuple[int, ...]] = {
    "none": (0, 100, 300, 500, 800),
    "full": (400, 800, 1200, 1600),
    "mini": (100, 200, 400, 600),
}
_COMBO_POINTS, _EMPTY_BOARD_POINTS = 50, 2000
SHIFTS = {"L": (-1, 0), "R": (1, 0), "D": (0, 1)}
TURNS = {"CW": 1, "CCW": -1}
_KEYS = (*SHIFTS, *TURNS, "SD")


class IllegalMove(Exception):
    pass


@dataclass(frozen=True)
class Placement:
    colour: int
    cells: list[Cell]
    cleared: list[int]
    spin: Spin
    garbage_hole: int | None = None


def keys_of(move: object) -> list[str]:
    keys = move.get("keys") if isinstance(move, dict) else None
    if not isinstance(keys, list) or len(keys) > MAX_KEYS or any(k not in _KEYS for k in keys):
        raise IllegalMove(f"keys must list at most {MAX_KEYS} of {', '.join(_KEYS)}")
    return keys


class Game:
    size = (WIDTH, HEIGHT)

    def __init__(self, level: int, pieces: Iterator[str]) -> None:
        self.level = level
        self.board = [0] * HEIGHT
        self.score = self.placed = 0
        self.is_topped_out = False
        self._pieces = pieces
        self._queue = deque(islice(self._pieces, 6 if level == 5 else 2))
        self._held: str | None = None
        self._combo = 0
        self._back_to_back = False

    @property
    def is_over(self) -> bool:
        return self.is_topped_out or self.placed == PLACEMENTS

    @property
    def height(self) -> int:
        return HEIGHT - next((y for y, row in enumerate(self.board) if row), HEIGHT)

    def view(self) -> Json:
        piece, *coming = self._queue
        view = {
            "board": [rules.ROW_CELLS[row] for row in self.board],
            "piece": piece,
            "next": coming,
            "backToBack": self._back_to_back,
            "remaining": PLACEMENTS - self.placed,
        }
        return view | {"hold": self._held, "combo": self._combo} if self.level == 5 else view

    def play(self, move: object) -> Placement:
        if not isinstance(move, dict):
            raise IllegalMove("move() must return an object")
        piece, cells, spin = (
            self._move_by_keys(move) if self.level == 5 else self._drop_straight(move)
        )
        self.placed += 1
        if min(y for _, y in cells) < 0:
            self.is_topped_out = True
            return Placement(PIECES.index(piece), cells, [], "none")
        for x, y in cells:
            self.board[y] |= 1 << x
        cleared = [y for y, row in enumerate(self.board) if row == FULL_ROW]
        if cleared:
            self.board = [0] * len(cleared) + [row for row in self.board if row != FULL_ROW]
        self._score(len(cleared), spin)
        return Placement(PIECES.index(piece), cells, cleared, spin)

    def _take(self) -> str:
        self._queue.append(next(self._pieces))
        return self._queue.popleft()

    def _drop_straight(self, move: Json) -> tuple[str, list[Cell], Spin]:
        piece, state, x = self._take(), move.get("state"), move.get("x")
        if type(state) is not int or type(x) is not int or not 0 <= state <= 3:
            raise IllegalMove("state must be 0 to 3, and x a whole number")
        above_the_stack = HEIGHT - self.height - 4
        if not rules.fits(self.board, piece, state, x, above_the_stack):
            raise IllegalMove(f"{piece} in state {state} at x = {x} is outside the walls")
        y = rules.landing(self.board, piece, state, x, above_the_stack)
        return piece, rules.cells(piece, state, x, y), "none"

    def _move_by_keys(self, move: Json) -> tuple[str, list[Cell], Spin]:
        keys = keys_of(move)
        piece = self._take()
        if move.get("hold"):
            piece, self._held = self._held or self._take(), piece
        board, state, x, y = self.board, 0, 4 if piece == "O" else 3, -2
        kick = None
        for key in (*keys, "SD"):
            if key in TURNS:
                if turned := rules.try_rotate(board, piece, state, x, y, TURNS[key]):
                    x, y, state, kick = turned
                continue
            dx, dy = SHIFTS.get(key) or (0, rules.landing(board, piece, state, x, y) - y)
            if (dx or dy) and rules.fits(board, piece, state, x + dx, y + dy):
                x, y, kick = x + dx, y + dy, None
        spin = rules.detect_t_spin(board, state, x, y, kick) if piece == "T" else "none"
        return piece, rules.cells(piece, state, x, y), spin

    def _score(self, lines: int, spin: Spin) -> None:
        points = _POINTS[spin][lines]
        if lines:
            is_difficult = lines == 4 or spin != "none"
            if is_difficult and self._back_to_back:
                points = points * 3 // 2
            self._back_to_back = is_difficult
            if self.level == 5:
                points += _COMBO_POINTS * self._combo
                points += 0 if any(self.board) else _EMPTY_BOARD_POINTS
        self._combo = self._combo + 1 if lines else 0
        self.score += lines if self.level == 3 else points
