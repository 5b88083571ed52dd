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
from tellapart.report.tables import sample_size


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

    @property
    def size(self) -> str:
        """Empty where the conditions already give it."""
        size = sample_size(self.summary)
        is_said = self.shareable and size.removesuffix(" cases") in self.conditions.split()
        return "" if is_said else size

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
    badges = _badges(summaries)
    sets = [summary.result_set for summary in summaries]
    views: list[View] = []
    for private, (summary, warnings), listing in zip(summaries, parts, listings(sets), strict=True):
        address = _address(private.result_set, sets, listing.title, shareable)
        while any(view.address == address for view in views):
            address += "-"
        own = {
            row.name: replace(badges[was.name], name=row.name, shortfall=summary.shortfall(row))
            for was, row in zip(private.rows, summary.rows, strict=True)
        }
        about = conditions(summary.result_set)
        views.append(View(summary, warnings, listing.title, about, address, own, shareable))
    return views


def _badges(summaries: Sequence[Summary]) -> dict[str, Badge]:
    """The same with or without --share, -m and --all."""
    everyone = [*summaries, *(summaries[0].whole_report if summaries else ())]
    current = (each for each in everyone if not each.result_set.is_past)
    return badges_of(
        (row.info for each in current for row in each.of_all.rows),
        (row.info for each in everyone for row in each.of_all.rows),
    )


def _address(result_set: ResultSet, among: Sequence[ResultSet], title: str, shared: bool) -> str:
    """A new judge or new weights leave it alone."""
    setup = result_set.setup
    if shared and not setup.seed:
        return title.replace(" ", "-")
    named = [setup.play_key, result_set.source]
    # Versions of edited cases share a source.
    if sum([each.setup.play_key, each.source] == named for each in among) > 1:
        named += sorted(result_set.cases)
    # With the private seed in it, a reader cannot test a guess at the source.
    return f"{setup.suite}~{fingerprint(named, setup.seed if shared else None)[:6]}"
