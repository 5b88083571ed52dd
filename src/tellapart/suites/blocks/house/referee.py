"""The referee for level 6. The board, unseen pieces and score are out of the bot's reach."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from tellapart.plugin import Json
from tellapart.suites.blocks.referee import SHIFTS, TURNS, Placement, keys_of
from tellapart.suites.blocks.rules import Cell, states_of
from tellapart.suites.stable_random import StableRandom


class HouseGame:
    def __init__(self, rules: Json, seed: str) -> None:
        self.rules = rules
        self.size = width, height = rules["width"], rules["height"]
        self.board = [[0] * width for _ in range(height)]
        self.score = self.placed = 0
        self.is_topped_out = False
        self._shapes = [states_of(picture) for picture in rules["pieces"]]
        self._pieces = self._bags(StableRandom(f"pieces {seed}"))
        self._holes = StableRandom(f"garbage {seed}")
        self._queue = deque(islice(self._pieces, rules["preview"] + 1))
        self._combo = 0

    def _bags(self, rng: StableRandom) -> Iterator[int]:
        while True:
            yield from rng.shuffled(range(len(self._shapes)))

    @property
    def is_over(self) -> bool:
        return self.is_topped_out or self.placed == self.rules["placements"]

    @property
    def height(self) -> int:
        return next((len(self.board) - y for y, row in enumerate(self.board) if any(row)), 0)

    def view(self) -> Json:
        piece, *coming = self._queue
        every = self.rules["garbageEvery"]
        return {
            "board": self.board,
            "piece": piece,
            "next": coming,
            "combo": self._combo,
            "garbageIn": every - self.placed % every,
            "remaining": self.rules["placements"] - self.placed,
        }

    def play(self, move: object) -> Placement:
        keys = keys_of(move)
        self._queue.append(next(self._pieces))
        piece = self._queue.popleft()
        cells, is_spin = self._move_by_keys(piece, keys)
        self.placed += 1
        if min(y for _, y in cells) < 0:
            self.is_topped_out = True
            return Placement(piece, cells, [], "none")
        for x, y in cells:
            self.board[y][x] = 1
        cleared = [y for y, row in enumerate(self.board) if all(row)]
        self.board = [[0] * self.size[0] for _ in cleared] + [r for r in self.board if not all(r)]
        if cleared:
            factor = self.rules["spinFactor"] if is_spin else 1
            self.score += factor * self.rules["linePoints"][len(cleared)]
            self.score += self.rules["comboPoints"] * self._combo
        self._combo = self._combo + 1 if cleared else 0
        hole = self._raise_garbage()
        return Placement(piece, cells, cleared, "full" if is_spin and cleared else "none", hole)

    def _move_by_keys(self, piece: int, keys: list[str]) -> tuple[list[Cell], bool]:
        (width, height), board, states = self.size, self.board, self._shapes[piece]

        def fits(state: int, x: int, y: int) -> bool:
            for dx, dy in states[state]:
                column, row = x + dx, y + dy
                if not 0 <= column < width or row >= height or (row >= 0 and board[row][column]):
                    return False
            return True

        side = len(self.rules["pieces"][piece])
        state, x, y, has_turned = 0, (width - side) // 2, -side, False
        for key in (*keys, "SD"):
            if key in TURNS:
                turned = (state + TURNS[key]) % 4
                for dx, dy in self.rules["kicks"][key][state]:
                    if fits(turned, x + dx, y + dy):
                        state, x, y, has_turned = turned, x + dx, y + dy, True
                        break
                continue
            dx, dy = SHIFTS.get(key, (0, 1))
            while fits(state, x + dx, y + dy):
                x, y, has_turned = x + dx, y + dy, False
                if key != "SD":
                    break
        is_stuck = not any(fits(state, x + dx, y + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1)))
        return [(x + dx, y + dy) for dx, dy in states[state]], has_turned and is_stuck

    def _raise_garbage(self) -> int | None:
        """Adds a garbage row if one is due, and returns the column of its hole."""
        if self.is_over or self.placed % self.rules["garbageEvery"]:
            return None
        if any(self.board[0]):
            self.is_topped_out = True
            return None
        hole = self._holes.between(0, self.size[0] - 1)
        self.board = [*self.board[1:], [int(x != hole) for x in range(self.size[0])]]
        return hole
