"""A summary with what the page and the charts add: a title, an address and the players' badges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tellapart.analysis.main_sets import conditions, listings
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import Summary
from tellapart.analysis.warnings import find_warnings
from tellapart.core.keys import fingerprint
from tellapart.report.badges import Badge, badges_of
from tellapart.report.charts.axes import Axis, linear


@dataclass(frozen=True)
class View:
    summary: Summary
    warnings: Sequence[ResultWarning]
    title: str
    """The suite's name, with a number if it has several sets."""
    conditions: str
    """What sets it apart within its suite."""
    address: str
    """Names it in the page's links, and stays the same when the report is written again."""
    badges: Mapping[str, Badge]
    """By name, in the order of the summary's rows."""
    shareable: bool

    def score_axis(self, values: Sequence[float]) -> Axis:
        scale = self.summary.scale
        if not scale.percent:
            return linear(self.summary.spec.score, values or scale.bounds)
        lowest, highest = scale.bounds
        ticks = [(lowest + scale.span * step / 4, f"{25 * step}%") for step in range(5)]
        return Axis(self.summary.spec.score, lowest, highest, ticks)

    def shade(self, score: float) -> int:
        """From 0, the worst score, to 4, the best. Only those two get the ends."""
        spec = self.summary.spec
        share = abs(score - spec.worst) / self.summary.scale.span
        return round(4 * share) if share in (0, 1) else 1 + min(int(3 * share), 2)


def views_of(summaries: Sequence[Summary], *, shareable: bool) -> list[View]:
    """In the order given. A shareable view holds only what may be published."""
    if shareable:
        parts = for_sharing(summaries)
    else:
        parts = [(summary, find_warnings(summary)) for summary in summaries]
    badges = badges_of(row.info for summary, _ in parts for row in (summary.whole or summary).rows)
    sets = [summary.result_set for summary in summaries]
    named = [listing.title for listing in listings(sets)]
    views: list[View] = []
    for number, (summary, warnings) in enumerate(parts):
        address = named[number].replace(" ", "-") if shareable else _address(sets[number])
        while any(view.address == address for view in views):
            address += "-"
        own = {
            row.name: replace(badges[row.name], shortfall=summary.shortfall(row))
            for row in summary.rows
        }
        about = conditions(summary.result_set)
        views.append(View(summary, warnings, named[number], about, address, own, shareable))
    return views


def _address(result_set: ResultSet) -> str:
    """A new judge or new weights leave it alone. Past sets share a source, and differ by cases."""
    cases = sorted(result_set.cases) if result_set.is_past else []
    mark = fingerprint(result_set.setup.play_key, result_set.source, cases)[:6]
    return f"{result_set.setup.suite}~{mark}"
