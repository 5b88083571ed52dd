"""A plot with its legend, which gives every player's whole name and reading."""

import math
from xml.etree.ElementTree import Element

from tellapart.report.charts import plot_svg, svg
from tellapart.report.charts.files.sheet import WIDTH, Caption, Figure, room_for
from tellapart.report.charts.plot import Plot
from tellapart.report.charts.text_fitting import shortened, width_of

_GUTTER, _BEFORE_READING, _LEAST_FOR_NAMES = 32, 12, 200


def plot_figure(plot: Plot) -> Figure:
    drawing, badges = plot_svg.draw(plot, plot_svg.WIDE), [mark.badge for mark in plot.marks]
    body = Element("g")
    body.extend(drawing.element)
    readings = [shortened(mark.reading, WIDTH / 2) for mark in plot.marks]
    for_reading = max(map(width_of, readings)) + _BEFORE_READING
    half = (WIDTH - _GUTTER) / 2
    columns = 2 if half - for_reading >= room_for(badges, _LEAST_FOR_NAMES) else 1
    width, in_a_column = half if columns == 2 else WIDTH, math.ceil(len(badges) / columns)
    ends = [drawing.height + 10] * columns
    for number, (badge, reading) in enumerate(zip(badges, readings, strict=True)):
        column, caption = number // in_a_column, Caption(badge, width - for_reading)
        x, y = column * (width + _GUTTER), ends[column] + caption.height / 2
        caption.draw(body, (x, y))
        svg.write(body, "", (x + width, y), reading, anchor="end", fill=svg.SOFT)
        ends[column] += caption.height
    return Figure(plot.title, body, max(ends), badges, plot.notes(drawing))
