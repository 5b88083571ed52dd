"""The charts with a lane for each player or trial: the leaderboard, points and strips."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from tellapart.analysis.summary import PlayerSummary
from tellapart.core import text
from tellapart.report.badges import PALETTE, Badge
from tellapart.report.charts import svg
from tellapart.report.charts.axes import Axis
from tellapart.report.charts.files.sheet import WIDTH, Caption, Figure, room_for, write_lines
from tellapart.report.charts.plot import interval_of, score_axis
from tellapart.report.charts.ruler import tick_labels
from tellapart.report.charts.series import Points, Strips
from tellapart.report.charts.swarm import Swarm
from tellapart.report.charts.text_fitting import shortened, width_of
from tellapart.report.view import View

_GAP, _WIDEST_NAMES, _FOR_RANK = 22, 280, 40
_MOST_STRIPS, _STRIP_HEIGHT, _FOR_CASE, _WIDEST_STEP = 60, 14, 220, 30


class _Board:
    """Players down the left, an axis in the middle, and room for readings on the right."""

    def __init__(self, axis: Axis, badges: Sequence[Badge], indent: float, readings: float) -> None:
        self.body, self.axis, self.indent = Element("g"), axis, indent
        self.room = room_for(badges, _WIDEST_NAMES)
        self.left, self.right = indent + self.room + _GAP, WIDTH - readings - _GAP
        self.labels = tick_labels([(self.x(at), words) for at, words in axis.ticks], WIDTH, rows=1)
        for label in self.labels:
            svg.write(self.body, "", (label.middle, 8), label.words, anchor="middle", fill=svg.SOFT)
        self.height = 22.0

    def x(self, value: float) -> float:
        return self.along(self.axis.at(value))

    def along(self, percent: float) -> float:
        return self.left + (self.right - self.left) * percent / 100

    def add_lane(self, badge: Badge, least_height: float) -> float:
        """Returns the height of its middle."""
        caption, top = Caption(badge, self.room), self.height
        self.height += max(caption.height, least_height)
        svg.line(self.body, "", (0, top), (WIDTH, top), stroke=svg.PANEL)
        for label in self.labels:
            svg.line(self.body, "", (label.tick, top), (label.tick, self.height), stroke=svg.RULE)
        middle = (top + self.height) / 2
        caption.draw(self.body, (self.indent, middle))
        return middle


def leaderboard(view: View) -> Figure:
    summary, badges = view.summary, list(view.badges.values())
    rows = summary.complete_rows
    values = [value for row in rows for value in (row.score, *(interval_of(row, view) or ()))]
    axis = score_axis(view, values)
    readings = {row.name: _reading(row, view) for row in summary.rows}
    for_spread = max(width_of(spread) for _, spread in readings.values()) + 12
    for_score = max(width_of(score, 13, bold=True) for score, _ in readings.values())
    board = _Board(axis, badges, _FOR_RANK, for_score + for_spread)
    svg.write(board.body, "", (0, 8), "Rank", fill=svg.SOFT)
    for row in summary.rows:
        y, (score, spread) = board.add_lane(view.badges[row.name], 34), readings[row.name]
        rank = str(summary.rank(row) or "–")
        svg.write(board.body, "", (14, y), rank, anchor="middle", fill=svg.SOFT)
        svg.write(board.body, "", (WIDTH - for_spread, y), score, anchor="end", size=13, bold=True)
        svg.write(board.body, "", (WIDTH, y), spread, anchor="end", fill=svg.SOFT)
        if row.standing.complete:
            _draw_standing(board, y, row, view)
    notes = _leaderboard_notes(view)
    return Figure(axis.title, board.body, board.height, badges, notes, name="leaderboard")


def _reading(row: PlayerSummary, view: View) -> tuple[str, str]:
    """The score and its interval. A partial score would be read as the final one."""
    scale = view.summary.scale
    if not row.standing.complete:
        return "", f"{row.standing.measured:,} of {view.summary.planned(row):,} measured"
    interval = interval_of(row, view)
    return scale.show(row.score), scale.show_interval(interval) if interval else f"one {scale.unit}"


def _draw_standing(board: _Board, y: float, row: PlayerSummary, view: View) -> None:
    badge = view.badges[row.name]
    group = svg.add(board.body, "g", "standing", opacity=0.55 if badge.shortfall else None)
    group.attrib |= {"stroke": badge.colour, "stroke-linecap": "round"}
    if interval := interval_of(row, view):
        low, high = ((board.x(end), y) for end in interval)
        dashes = "1 7" if badge.shortfall else None
        svg.line(group, "", low, high, stroke_width=3, stroke_dasharray=dashes)
    fill = svg.PAPER if badge.is_control else badge.colour
    svg.add(group, "circle", cx=board.x(row.score), cy=y, r=5.5, fill=fill, stroke_width=2)


def _leaderboard_notes(view: View) -> list[str]:
    summary = view.summary
    if summary.has_only_programs:
        notes = [f"One {summary.scale.unit} gives no interval and no rank."]
    else:
        notes = [
            "The dot is the mean and the line its 95% interval.",
            "A rank is 1 plus the number of players shown to be better.",
        ]
    if len(summary.finished_rows) < len(summary.rows):
        notes.append("A player that has not finished every case is marked as such.")
    if any(row.is_control for row in summary.rows):
        notes.append("Hollow badges are controls, which test the grader.")
        notes.append("They are ranked only where no model played.")
    return notes


def points(chart: Points) -> Figure:
    badges = [badge for badge, _, _ in chart.lanes]
    widest = max(width_of(words) for _, _, reading in chart.lanes for words in reading)
    board = _Board(chart.axis, badges, 0, widest)
    for badge, swarm, reading in chart.lanes:
        y = board.add_lane(badge, 50)
        _draw_swarm(board, y, swarm, badge.colour)
        write_lines(board.body, (WIDTH, y), reading, "end", svg.SOFT)
    title = shortened(chart.axis.title, board.right - board.left)
    write_lines(board.body, (board.along(50), board.height + 14), [title], "middle", svg.SOFT)
    is_binned = any(swarm.bars for _, swarm, _ in chart.lanes)
    note = "Bars show how the values are spread." if is_binned else "Each dot is one value."
    return Figure(chart.title, board.body, board.height + 22, badges, [note])


def _draw_swarm(board: _Board, y: float, swarm: Swarm, colour: str) -> None:
    # A swarm's box is 100 high, and a lane 50.
    dots = (f"M{board.along(x):.1f} {y + (down - 50) / 2:.1f}h.01" for x, down in swarm.spots)
    bars = (f"M{board.along(x):.1f} {y - tall / 4:.1f}v{tall / 2:.1f}" for x, tall in swarm.bars)
    path = svg.add(board.body, "path", d="".join([*dots, *bars]), stroke=colour, opacity=0.75)
    path.attrib |= {"stroke-width": "6", "stroke-linecap": "butt" if swarm.bars else "round"}
    for place, count in swarm.piles:
        x, anchor = (-7, "end") if place > 90 else (7, "start")
        at = board.along(place) + x, y
        svg.write(board.body, "", at, f"×{count:,}", anchor=anchor, size=11, fill=svg.SOFT)


def strips(chart: Strips, view: View) -> Figure:
    body, most = Element("g"), max(_MOST_STRIPS // len(chart.strips), 1)
    y = _draw_key(body, chart) + 6
    step = min((WIDTH - _FOR_CASE) / chart.steps, _WIDEST_STEP)
    ends = [(_FOR_CASE + (number - 0.5) * step, f"{number:,}") for number in (1, chart.steps)]
    for end in tick_labels(ends, WIDTH, rows=1):
        svg.write(body, "", (end.middle, y), end.words, anchor="middle", fill=svg.SOFT)
    for name, own in chart.strips.items():
        caption = Caption(view.badges[name], WIDTH)
        caption.draw(body, (0, y + 8 + caption.height / 2))
        y += caption.height + 10
        for trial, paths in own[:most]:
            case = view.summary.result_set.case_of(trial).id
            repeat = f", repeat {trial.id.repeat}" if trial.id.repeat > 1 else ""
            label = shortened(case, _FOR_CASE - 12 - width_of(repeat)) + repeat
            svg.write(body, "", (0, y + _STRIP_HEIGHT / 2), label, fill=svg.SOFT)
            _draw_bars(body, (_FOR_CASE, y), step, paths)
            y += _STRIP_HEIGHT + 4
    notes = ["Each row is a trial, step by step from the left."]
    total, drawn = (sum(len(own[:end]) for own in chart.strips.values()) for end in (None, most))
    if drawn < total:
        first = text.count(most, "trial")
        notes.append(f"Only each player's first {first} fit: {drawn:,} of {total:,} in all.")
    return Figure(chart.title, body, y, [view.badges[name] for name in chart.strips], notes)


def _draw_key(body: Element, chart: Strips) -> float:
    """Returns where it ends."""
    x, y = 0.0, 0.0
    for whole, paths in chart.legend:
        name = shortened(whole, WIDTH / 2)
        if x + 20 + width_of(name) > WIDTH:
            x, y = 0, y + 22
        _draw_bars(body, (x, y), 14, paths)
        svg.write(body, "", (x + 20, y + _STRIP_HEIGHT / 2), name)
        x += width_of(name) + 40
    return y + 22


def _draw_bars(body: Element, corner: svg.Point, step: float, paths: Mapping[str, str]) -> None:
    (x, y), stretch = corner, f"scale({step:g} {_STRIP_HEIGHT / 10:g})"
    group = svg.add(body, "g", transform=f"translate({x + step / 2:g} {y:g}) {stretch}")
    for colour, path in paths.items():
        stroke, _ = PALETTE[int(colour.removeprefix("c"))]
        svg.add(group, "path", d=path, stroke=stroke, stroke_width=0.8)
