"""Draws boards as text, to illustrate a kick or a mismatch."""

from collections.abc import Sequence
from itertools import zip_longest

from tellapart.suites.blocks import rules
from tellapart.suites.blocks.rules import HEIGHT, WIDTH, Board, Cell

LEGEND = "# is filled, @ is the piece, and X is where the two overlap."
_PANEL_WIDTH = 2 * WIDTH + 6


def draw(board: Board, around: int, panels: Sequence[tuple[str, Sequence[Cell]]]) -> str:
    """The rows near `around`, drawn side by side, once for each caption and piece in `panels`."""
    rows = range(around - 2, min(around + 6, HEIGHT + 1))
    columns = [[caption, *(_row(board, y, piece) for y in rows)] for caption, piece in panels]
    numbers = ["", *(f"{y:>2}" if y < HEIGHT else "" for y in rows)]
    return "\n".join(
        f"{number:<3}{''.join(part.ljust(_PANEL_WIDTH) for part in parts)}".rstrip()
        for number, *parts in zip_longest(numbers, *columns, fillvalue="")
    )


def _row(board: Board, y: int, piece: Sequence[Cell]) -> str:
    def mark(x: int) -> str:
        is_filled = rules.is_filled(board, x, y)
        if (x, y) in piece:
            return "X" if is_filled else "@"
        if y == HEIGHT or not 0 <= x < WIDTH:
            return "-" if y == HEIGHT else "|"
        return "#" if is_filled else "."

    return " ".join(map(mark, range(-1, WIDTH + 1)))
