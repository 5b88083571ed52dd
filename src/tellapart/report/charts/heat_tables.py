"""The charts that are tables with shaded cells: breakdown, confusion and ladder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.analysis import measures
from tellapart.core import text
from tellapart.core.score_spec import Chart
from tellapart.report.tables import breakdown_cell
from tellapart.report.view import View


@dataclass(frozen=True)
class HeatTable:
    template: str
    spec: Chart
    columns: Sequence[str]
    cells: Mapping[str, object]
    """By player, in the form that the template expects."""


def breakdown(chart: Chart, view: View) -> HeatTable | None:
    """A player's cells are the text and the shade of its result for each value of a label."""
    rows = view.summary.finished_rows
    scores = {row.name: view.summary.breakdown(row, chart) for row in rows}
    labels = measures.in_natural_order(label for own in scores.values() for label in own)
    cells = {
        name: [_breakdown_cell(own.get(label), chart, view) for label in labels]
        for name, own in scores.items()
    }
    return HeatTable("breakdown", chart, labels, cells) if labels else None


def _breakdown_cell(value: float | None, chart: Chart, view: View) -> tuple[str, int | None]:
    if value is None:
        return "–", None
    words, key = breakdown_cell(value, chart, view.summary), measures.metric_of(chart)
    if key is None:
        return words, view.shade(value)
    # Only a percentage has a range to be shaded by.
    low, high = view.summary.spec.bounds
    has_range = view.summary.metric(key).percent and 0 <= value <= 1
    return words, view.shade(low + (high - low) * value) if has_range else None


def confusion(chart: Chart, view: View) -> HeatTable | None:
    """A player's cells are counts of trials, by expected label and then by given label."""
    counts = {
        row.name: matrix
        for row in view.summary.finished_rows
        if (matrix := measures.confusion(row.trials, chart.x, chart.y))
    }
    columns = {name for matrix in counts.values() for line in matrix.values() for name in line}
    ordered = measures.in_natural_order(columns)
    return HeatTable("confusion", chart, ordered, counts) if counts else None


def ladder(chart: Chart, view: View) -> HeatTable | None:
    """A player's cells are the text of each metric, and its shade against the best player's."""
    spec, rows = view.summary.spec, view.summary.finished_rows
    metrics = [metric for metric in spec.metrics if metric.key in chart.legend]
    low, high = spec.bounds
    cells: dict[str, list[tuple[str, int | None]]] = {row.name: [] for row in rows}
    for metric in metrics:
        values = {row.name: row.metrics[metric.key] for row in rows}
        shares = measures.shares_of_best(values)
        shades = {name: view.shade(low + (high - low) * share) for name, share in shares.items()}
        for row in rows:
            # A label of the metric's name says why there is nothing to show.
            reasons = [trial.labels.get(metric.key) for trial in row.trials]
            reason = reasons[0] if all(reasons) else None
            words = reason or text.measure(values[row.name], metric)
            cells[row.name].append((words, shades.get(row.name)))
    return HeatTable("ladder", chart, [each.label for each in metrics], cells) if cells else None
