"""The SVG elements that charts share. Colours suit a white file; the page's CSS overrides them."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from tellapart.report.badges import Badge
from tellapart.report.charts.text_fitting import SIZE, printable

Point = tuple[float, float]
PAPER, PANEL, INK, SOFT, RULE = "#ffffff", "#f2f2ee", "#1b1e23", "#5a616b", "#dfe0dc"
RADIUS = 10
"""Of a badge."""
# From the middle of a line to its baseline, in ems. Not every viewer knows dominant-baseline.
_TO_BASELINE = 0.35


def add(parent: Element, tag: str, kind: str = "", **attributes: str | float | None) -> Element:
    """`kind` is its class. An attribute that is None is left out."""
    named = {
        name.replace("_", "-"): value if isinstance(value, str) else number(value)
        for name, value in {"class": kind or None, **attributes}.items()
        if value is not None
    }
    return SubElement(parent, tag, named)


def number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").rstrip(".")


def corners(points: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in points)


def line(
    parent: Element, kind: str, start: Point, end: Point, **attributes: str | float | None
) -> Element:
    return add(parent, "line", kind, x1=start[0], y1=start[1], x2=end[0], y2=end[1], **attributes)


def write(
    parent: Element,
    kind: str,
    place: Point,
    words: str,
    *,
    anchor: str = "start",
    size: float = SIZE,
    fill: str = INK,
    bold: bool = False,
) -> Element:
    """One line of text, with its middle at the height of `place`."""
    x, y = place[0], place[1] + _TO_BASELINE * size
    looks = {"text_anchor": anchor, "font_weight": "bold" if bold else None}
    element = add(parent, "text", kind, x=x, y=y, font_size=size, fill=fill, **looks)
    element.text = printable(words)
    return element


def draw_badge(parent: Element, badge: Badge, place: Point) -> None:
    (x, y), hollow = place, badge.is_control
    kind, fill = ("hollow", PAPER) if hollow else ("", badge.colour)
    if badge.is_square:
        half = RADIUS - 1
        shape = add(parent, "rect", kind, x=x - half, y=y - half, width=2 * half, height=2 * half)
        shape.set("rx", "3")
    else:
        shape = add(parent, "circle", kind, cx=x, cy=y, r=RADIUS - 0.5)
    shape.attrib |= {"fill": fill, "stroke": badge.colour}
    kind, fill = ("on-hollow", INK) if hollow else ("", badge.letter_colour)
    size = SIZE - 1.5 * (len(badge.letter) - 1)
    write(parent, kind, place, badge.letter, anchor="middle", size=size, fill=fill, bold=True)
