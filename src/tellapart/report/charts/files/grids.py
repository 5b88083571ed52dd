"""The heat tables as pictures."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import cast
from xml.etree.ElementTree import Element

from tellapart.report.charts import svg
from tellapart.report.charts.files.sheet import WIDTH, Caption, Figure, room_for, write_lines
from tellapart.report.charts.heat_tables import HeatTable
from tellapart.report.charts.occupancy import Box
from tellapart.report.charts.ruler import LINE_HEIGHT
from tellapart.report.charts.text_fitting import shortened, width_of, wrapped
from tellapart.report.view import View

# From the worst to the best, as on the light page.
_SHADES = ("#f3bd8e", "#fae2c9", "#ecece7", "#d6e6f3", "#aed0ec")
_PADDING, _WIDEST_NAMES, _WIDEST_COLUMN = 12, 280, 130
_MOST_CELLS, _MOST_LABELS = 900, 10
_ROW_HEIGHT, _GUTTER = 26, 28


def by_player(table: HeatTable, view: View) -> Figure:
    """A breakdown or a ladder. Columns that do not fit go on in a band below."""
    cells = cast(Mapping[str, Sequence[tuple[str, int | None]]], table.cells)
    badges, body = [view.badges[name] for name in cells], Element("g")
    columns = table.columns[: max(_MOST_CELLS // len(cells), _MOST_LABELS)]
    left = room_for(badges, _WIDEST_NAMES) + _PADDING
    unbroken = [word for column in columns for word in column.split()]
    unbroken += [words for own in cells.values() for words, _ in own]
    least = min(max(map(width_of, unbroken), default=0) + _PADDING, _WIDEST_COLUMN)
    bands = -(-len(columns) // int((WIDTH - left) / least)) or 1
    in_a_band = -(-len(columns) // bands) or 1
    width, y = (WIDTH - left) / in_a_band, 0.0
    for first in range(0, len(columns), in_a_band):
        heads = columns[first : first + in_a_band]
        y = _draw_heads(body, (left, y + (_GUTTER if first else 0)), heads, width)
        for badge in badges:
            caption = Caption(badge, left - _PADDING)
            own = cells[badge.name][first : first + len(heads)]
            lines = max(len(_lines(words, width)) for words, _ in own)
            height = max(caption.height, lines * LINE_HEIGHT + 8) + 4
            caption.draw(body, (0, y + height / 2))
            for number, (words, shade) in enumerate(own):
                box = Box(left + number * width, y, left + (number + 1) * width, y + height)
                _draw_cell(body, box, words, None if shade is None else _SHADES[shade])
            y += height
    notes = ["These are means, without intervals: a gap between two is no verdict."]
    if table.template == "ladder":
        notes.append("Each column is shaded against its best.")
    elif any(shade is not None for own in cells.values() for _, shade in own):
        notes.append("Blue is better and orange is worse.")
    if len(columns) < len(table.columns):
        notes.append(f"Only the first {len(columns):,} of {len(table.columns):,} columns fit.")
    return Figure(table.spec.title, body, y, badges, notes)


def confusion(table: HeatTable, view: View) -> Figure:
    """A small table for each player."""
    matrices = cast(Mapping[str, Mapping[str, Mapping[str, int]]], table.cells)
    badges, body = [view.badges[name] for name in matrices], Element("g")
    columns = _commonest(table.columns, matrices.values())
    widest = min(max(map(width_of, [*columns, "0,000"])) + _PADDING, _WIDEST_COLUMN)
    across = max(min(int((WIDTH + _GUTTER) / (widest * (len(columns) + 1) + _GUTTER)), 3), 1)
    room, y = (WIDTH + _GUTTER) / across - _GUTTER, 0.0
    for first in range(0, len(badges), across):
        captions = [Caption(badge, room) for badge in badges[first : first + across]]
        top = y + (_GUTTER / 2 if first else 0)
        for_caption = max(caption.height for caption in captions)
        for number, caption in enumerate(captions):
            x = number * (room + _GUTTER)
            caption.draw(body, (x, top + for_caption / 2))
            matrix, corner = matrices[caption.badge.name], (x, top + for_caption + 2)
            y = max(y, _draw_matrix(body, corner, room / (len(columns) + 1), columns, matrix))
    notes = [f"Trials by {table.spec.x} (rows) and {table.spec.y} (columns)."]
    if len(columns) < len(table.columns):
        notes.append(f"Only the {len(columns)} commonest of {len(table.columns):,} labels fit.")
    return Figure(table.spec.title, body, y, badges, notes)


def _commonest(
    labels: Sequence[str], matrices: Iterable[Mapping[str, Mapping[str, int]]]
) -> list[str]:
    uses: Counter[str] = Counter()
    for matrix in matrices:
        for expected, line in matrix.items():
            uses.update(line)
            uses[expected] += sum(line.values())
    kept = dict(uses.most_common(_MOST_LABELS))
    return [label for label in labels if label in kept]


def _draw_matrix(
    body: Element,
    corner: svg.Point,
    width: float,
    columns: Sequence[str],
    matrix: Mapping[str, Mapping[str, int]],
) -> float:
    """Returns where it ends."""
    x, y = corner[0], _draw_heads(body, (corner[0] + width, corner[1]), columns, width)
    for expected in filter(matrix.__contains__, columns):
        lines = _lines(expected, width)
        height = max(_ROW_HEIGHT, len(lines) * LINE_HEIGHT + 6)
        write_lines(body, (x + width - 8, y + height / 2), lines, "end", svg.SOFT)
        for number, given in enumerate(columns, 1):
            count = matrix[expected].get(given, 0)
            fill = _SHADES[-1 if given == expected else 0] if count else None
            box = Box(x + number * width, y, x + (number + 1) * width, y + height)
            _draw_cell(body, box, f"{count:,}", fill)
        y += height
    return y


def _lines(words: str, width: float) -> list[str]:
    room = width - _PADDING
    return wrapped(shortened(words, 2.5 * room), room)


def _draw_heads(body: Element, corner: svg.Point, heads: Sequence[str], width: float) -> float:
    """Returns where they end."""
    all_lines = [
        [each for part in head.split(": ") for each in _lines(part, width)] for head in heads
    ]
    bottom = corner[1] + LINE_HEIGHT * max(map(len, all_lines))
    for number, lines in enumerate(all_lines):
        middle = corner[0] + (number + 0.5) * width, bottom - LINE_HEIGHT * len(lines) / 2
        write_lines(body, middle, lines, "middle", svg.SOFT)
    return bottom + 4


def _draw_cell(body: Element, box: Box, words: str, fill: str | None) -> None:
    width, height = box.right - box.left, box.bottom - box.top
    cell = svg.add(body, "rect", x=box.left + 1, y=box.top + 1, width=width - 2, height=height - 2)
    cell.attrib |= {"rx": "2", "fill": fill or "#f8f8f6"}
    middle = box.left + width / 2, box.top + height / 2
    write_lines(body, middle, _lines(words, width), "middle", svg.INK if fill else svg.SOFT)
