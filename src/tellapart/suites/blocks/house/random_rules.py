"""Generates a game's rules from a seed, as the plain data that a bot receives."""

from collections.abc import Sequence

from tellapart.plugin import Json
from tellapart.suites.blocks.rules import Cell, states_of
from tellapart.suites.stable_random import StableRandom

MIN_DIFFICULTY, DEFAULT_DIFFICULTY, MAX_DIFFICULTY = 1, 6, 10
PLACEMENTS = 500
_MAX_CELLS = 6
_FIRST_WITH_HEXOMINOES = 8
_KICKS = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 0 < abs(dx) + abs(dy) <= 3]


def draw_rules(seed: str, difficulty: int) -> Json:
    rng = StableRandom(seed)
    width, height, preview = rng.between(8, 12), rng.between(16, 22), rng.between(1, 5)
    pieces = _pieces(rng, difficulty)
    return {
        "width": width,
        "height": height,
        "placements": PLACEMENTS,
        "preview": preview,
        "pieces": pieces,
        "kicks": {turn: [_kicks(rng) for _ in range(4)] for turn in ("CW", "CCW")},
        "linePoints": _line_points(rng, longest=max(map(len, pieces))),
        "spinFactor": rng.between(1, 4),
        "comboPoints": 25 * rng.between(0, 4),
        "garbageEvery": round(rng.between(60, 90) / (difficulty + 1)),
    }


def _pieces(rng: StableRandom, difficulty: int) -> list[list[str]]:
    count = rng.between(5, 8)
    large = round(count * difficulty / 14)
    sizes = [5] * large + [4] * (count - large)
    if rng.between(0, 1) or not large:  # There are only seven pieces of four cells.
        sizes[-1] = 3
    if difficulty >= _FIRST_WITH_HEXOMINOES:
        sizes[0] = _MAX_CELLS
    pieces: dict[tuple[Cell, ...], list[str]] = {}
    for wanted, size in enumerate(sizes, 1):
        while len(pieces) < wanted:
            picture = _picture(_random_polyomino(rng, size))
            # Pieces that differ only by a turn are one piece.
            name = min(_at_origin(state) for state in states_of(picture))
            pieces.setdefault(name, picture)
    return rng.shuffled(list(pieces.values()))


def _random_polyomino(rng: StableRandom, size: int) -> tuple[Cell, ...]:
    cells = {(0, 0)}
    while len(cells) < size:
        edge = {near for x, y in cells for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
        cells.add(rng.shuffled(sorted(edge - cells))[0])
    return _at_origin(tuple(cells))


def _at_origin(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple(sorted((x - left, y - top) for x, y in cells))


def _picture(cells: Sequence[Cell]) -> list[str]:
    """The piece as rows of text, centred in the smallest square box."""
    across, down = max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1
    side = max(across, down)
    left, top = (side - across) // 2, (side - down) // 2
    return [
        "".join("#" if (x - left, y - top) in cells else "." for x in range(side))
        for y in range(side)
    ]


def _kicks(rng: StableRandom) -> list[list[int]]:
    return [[0, 0], *map(list, rng.shuffled(_KICKS)[: rng.between(1, 4)])]


def _line_points(rng: StableRandom, longest: int) -> list[int]:
    """One size of clear pays far more than the others, and it is not always the largest."""
    jackpot = rng.between(2, min(longest, 4))
    return [
        lines * 10 * (rng.between(25, 45) if lines == jackpot else rng.between(6, 14))
        for lines in range(_MAX_CELLS + 1)
    ]
