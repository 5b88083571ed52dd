"""Gathers what the first view shows: players by suites, and the warnings that matter."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from tellapart.analysis.overview import Overview
from tellapart.core.text import dollars
from tellapart.report.overview import cell_of
from tellapart.report.view import View
from tellapart.workspace.registry import suite_names

_MOST_WARNINGS, _MOST_WARNINGS_OF_ONE = 3, 5
# These are true of a whole set, and cast no doubt on any one player's score.
_BACKGROUND = ("public_samples", "retired_cases")


def overview_of(overview: Overview, views: Sequence[View]) -> dict[str, Any]:
    places = {suite: place for place, suite in enumerate(suite_names())}
    columns = sorted(
        overview.columns, key=lambda c: places.get(c.summary.result_set.setup.suite, len(places))
    )
    shown = [next(v for v in views if v.summary is column.summary) for column in columns]
    badges = {name: badge for view in shown for name, badge in view.badges.items()}
    # Across suites, any order of merit would be an average.
    names = sorted(overview.players(), key=lambda name: badges[name].number)
    if len(columns) == 1:
        names = list(columns[0].rows)
    most = _MOST_WARNINGS if len(columns) > 1 else _MOST_WARNINGS_OF_ONE
    costs = {name: overview.cost_of_one_pass(name) for name in names}
    warnings = _warnings(shown)
    return {
        "views": shown,
        "rows": [(badges[name], [cell_of(column, name) for column in columns]) for name in names],
        "costs": {name: dollars(cost) for name, cost in costs.items() if cost is not None},
        "picks": [column.pick and column.pick.row.name for column in columns],
        "warnings": warnings[:most],
        "more_warnings": warnings[most:],
    }


def _warnings(views: Sequence[View]) -> list[tuple[str, list[View]]]:
    """Each message once, with its sets. One of every kind comes before a second of any."""
    found = [
        (warning.kind in _BACKGROUND, place, warning, view)
        for view in views
        for place, warning in enumerate(each for each in view.warnings if each.warns)
    ]
    about = defaultdict(list)
    places: dict[str, tuple[bool, int]] = {}
    kinds: Counter[str] = Counter()
    for is_background, _, warning, view in sorted(found, key=lambda each: each[:2]):
        about[warning.message].append(view)
        if warning.message not in places:
            kinds[warning.kind] += 1
            places[warning.message] = is_background, kinds[warning.kind]
    return [(message, about[message]) for message in sorted(places, key=places.__getitem__)]
