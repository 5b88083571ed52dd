"""Puts a chart on a white sheet, under its title and over the notes that a reader needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from tellapart.core import text
from tellapart.report.badges import Badge
from tellapart.report.charts import svg
from tellapart.report.charts.files.fonts import LATIN, name_fonts
from tellapart.report.charts.plot_svg import WIDE
from tellapart.report.charts.ruler import LINE_HEIGHT
from tellapart.report.charts.svg import RADIUS, Point
from tellapart.report.charts.text_fitting import SIZE, printable, shortened, width_of, wrapped
from tellapart.report.tables import roles
from tellapart.report.view import View

WIDTH = WIDE.width
"""Of what lies within the margins."""
_MARGIN = 28
_BEFORE_NAME = 2 * RADIUS + 8
_MOST_NAME_LINES = 4


@dataclass(frozen=True)
class Figure:
    title: str
    body: Element
    height: float
    players: Sequence[Badge]
    notes: Sequence[str] = ()
    name: str = ""
    """For its file, if the title would not say what it is."""


@dataclass(frozen=True)
class Caption:
    """A player's badge and name, in as many lines as it takes."""

    badge: Badge
    room: float

    @property
    def lines(self) -> list[str]:
        room = self.room - _BEFORE_NAME
        name = shortened(self.badge.name, room * (_MOST_NAME_LINES - 1))
        return wrapped(name + _tags(self.badge), room)

    @property
    def height(self) -> float:
        return max(len(self.lines), 1) * LINE_HEIGHT + 8

    def draw(self, parent: Element, left_middle: Point) -> None:
        x, y = left_middle
        svg.draw_badge(svg.add(parent, "g"), self.badge, (x + RADIUS, y))
        write_lines(parent, (x + _BEFORE_NAME, y), self.lines)


def _tags(badge: Badge) -> str:
    tags = ["scripted"] if badge.needs_tag else []
    tags += filter(None, [badge.shortfall])
    return f" ({', '.join(tags)})" if tags else ""


def room_for(badges: Sequence[Badge], most: float) -> float:
    """The width of a column of these players' captions."""
    return min(_BEFORE_NAME + max(width_of(each.name + _tags(each)) for each in badges) + 1, most)


def write_lines(
    parent: Element, middle: Point, lines: Sequence[str], anchor: str = "start", fill: str = svg.INK
) -> None:
    for number, words in enumerate(lines):
        y = middle[1] + LINE_HEIGHT * (number - (len(lines) - 1) / 2)
        svg.write(parent, "", (middle[0], y), words, anchor=anchor, fill=fill)


def sheet(figure: Figure, view: View) -> str:
    """The text of an SVG file."""
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": LATIN})
    svg.add(root, "title").text = printable(f"{view.title}: {figure.title}")
    svg.add(root, "rect", width="100%", height="100%", fill=svg.PAPER)
    y = _paragraph(root, _MARGIN - 4, figure.title, 19, is_title=True)
    # A private view's conditions name paths and seeds, which no article should show.
    conditions = view.conditions if view.shareable else ", ".join(roles(view.summary))
    about = [view.title, view.size, conditions]
    y = _paragraph(root, y + 2, " · ".join(filter(None, about)), 13) + 16
    svg.add(root, "g", transform=f"translate({_MARGIN} {svg.number(y)})").extend(figure.body)
    y += figure.height + 14
    svg.line(root, "", (_MARGIN, y), (_MARGIN + WIDTH, y), stroke=svg.RULE)
    notes = " ".join([*figure.notes, *_cautions(figure, view), "Drawn by tellapart."])
    width, height = WIDTH + 2 * _MARGIN, round(_paragraph(root, y + 8, notes, SIZE - 1) + 20)
    root.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    name_fonts(root)
    return tostring(root, encoding="unicode") + "\n"


def _paragraph(root: Element, top: float, words: str, size: int, is_title: bool = False) -> float:
    """Returns where it ends."""
    for each in wrapped(words, WIDTH, size, bold=is_title):
        fill = svg.INK if is_title else svg.SOFT
        svg.write(root, "", (_MARGIN, top + 0.7 * size), each, size=size, fill=fill, bold=is_title)
        top += 1.4 * size
    return top


def _cautions(figure: Figure, view: View) -> list[str]:
    """What the page says around the chart, and a picture on its own would lose."""
    summary, notes = view.summary, []
    if any(badge.is_scripted for badge in figure.players):
        notes.append("Players marked as scripted are programs, not language models.")
    drawn = {badge.name for badge in figure.players}
    unfinished = [row.name for row in summary.rows if not summary.is_finished(row)]
    if absent := [name for name in unfinished if name not in drawn]:
        notes.append(f"Unfinished, so not drawn: {text.listed(absent)}.")
    if hidden := len(summary.hidden):
        notes.append(f"This leaves out {text.count(hidden, 'other player')}.")
    if warnings := sum(warning.warns for warning in view.warnings):
        notes.append(f"The report gives {text.count(warnings, 'warning')} about these results.")
    return notes
