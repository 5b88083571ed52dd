"""Players by suites, and where a newcomer stands. Scores are never averaged across suites."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tellapart.analysis.main_sets import count_models, listings
from tellapart.analysis.next_step import KINDS, NextStep, next_step
from tellapart.analysis.pick import Pick, pick
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import listed
from tellapart.stats.comparison import Outcome

_AGAINST: dict[Outcome, str] = {
    "better": "better than {}",
    "worse": "worse than {}",
    "same": "the same as {}",
    "unclear": "cannot be told from {}",
    "incomplete": "not fully compared with {}",
}


@dataclass(frozen=True)
class Column:
    """One result set."""

    title: str
    summary: Summary

    @cached_property
    def rows(self) -> dict[str, PlayerSummary]:
        """By name. Controls count only where no two models can be compared."""
        summary = self.summary
        models = summary.contenders if count_models(summary.of_all.result_set) > 1 else []
        return {row.name: row for row in models or summary.rows}

    @cached_property
    def pick(self) -> Pick | None:
        return pick(self.summary)

    def outcomes(self, name: str) -> dict[Outcome, list[str]]:
        """The rivals of a complete player, by how it did against them. Otherwise empty."""
        row, found = self.row(name), defaultdict(list)
        if row and row.standing.complete:
            for other in self.rows.values():
                if other is not row:
                    found[self.summary.outcome(row, other)].append(other.name)
        return found

    def row(self, name: str) -> PlayerSummary | None:
        return next((row for row in self.summary.rows if row.name == name), None)

    def standing(self, name: str) -> str:
        """Such as "better than a and b; cannot be told from c"."""
        if not (row := self.row(name)):
            return "not run"
        if not row.standing.complete:
            return (
                f"incomplete, with {row.standing.measured:,} of {row.standing.planned:,} measured"
            )
        if self.summary.awaits_review(row):
            return "not compared until you `review` its replies too"
        outcomes = self.outcomes(name)
        parts = [words.format(listed(outcomes[o])) for o, words in _AGAINST.items() if outcomes[o]]
        return "; ".join(parts) or "without a rival"


class Overview:
    def __init__(self, summaries: Sequence[Summary], *, only_main: bool = False) -> None:
        pairs = zip(listings([each.result_set for each in summaries]), summaries, strict=True)
        self.columns = [
            Column(listing.title, summary)
            for listing, summary in sorted(pairs, key=lambda pair: pair[0].place)
            if (listing.is_main if only_main else not summary.result_set.is_past)
        ]

    def players(self, first: Sequence[str] = ()) -> list[str]:
        """Models by name and then controls, since any order of merit would be an average."""
        rows = {name: row for column in self.columns for name, row in column.rows.items()}
        others = sorted(rows.keys() - set(first), key=lambda name: (rows[name].is_control, name))
        return [*first, *others]

    def cost_of_one_pass(self, name: str) -> float | None:
        """Its own cost for every case of every column, once. None unless it finished them all."""
        total = 0.0
        for column in self.columns:
            row, summary = column.row(name), column.summary
            if not row or row.is_control or not summary.is_finished(row):
                return None
            if (cost := row.cost_per_trial) is None:
                return None
            total += cost * row.played * len(row.cases) / len(row.trials)
        return total

    def is_it_better(self, name: str) -> str:
        """One sentence. A loss comes first, and no win makes up for it."""
        return _sentence(name, {c.title: _place(c, name) for c in self.columns}, _PLACES)

    def is_it_worth_it(self, name: str) -> str:
        """One sentence, by each suite's pick."""
        compared = [(c, row) for c in self.columns if c.outcomes(name) and (row := c.row(name))]
        if not compared:
            return f"{name} has no finished comparison yet."
        return _sentence(name, {c.title: _worth(c, row) for c, row in compared}, _WORTH)

    def next_step(self, about: Sequence[str]) -> tuple[str, NextStep] | None:
        """The most pressing of the suites' steps, and its suite. Of equals, the cheapest."""
        return min(
            self._steps(about),
            key=lambda each: (
                KINDS.index(each[1].kind),
                each[1].cost_usd is None,
                each[1].cost_usd,
            ),
            default=None,
        )

    def _steps(self, about: Sequence[str]) -> Iterator[tuple[str, NextStep]]:
        for column in self.columns:
            if any(map(column.row, about)) and (step := next_step(column.summary, about)):
                yield column.title, step


def main_overview(summaries: Sequence[Summary]) -> Overview:
    """Of the sets that `run all` plays."""
    return Overview(summaries, only_main=True)


def opening_overview(summaries: Sequence[Summary]) -> Overview | None:
    """The same, unless it would only repeat the one table of a lone set."""
    overview = main_overview(summaries)
    return overview if len(overview.columns) > 1 else None


_BEHIND, _BEST = "clearly behind another player in {}", "clearly the best in {}"
_LEVEL, _OPEN = "level with the best in {}", "not told apart from the best in {}"
_ALONE, _MISSING = "without a rival in {}", "not fully measured in {}"
_AHEAD = "ahead of all that finished in {}"
_PLACES = (_BEHIND, _BEST, _AHEAD, _LEVEL, _OPEN, _ALONE, _MISSING)


def _place(column: Column, name: str) -> str:
    row, outcomes = column.row(name), column.outcomes(name)
    if not row or not row.standing.complete:
        return _MISSING
    if outcomes["worse"]:
        return _BEHIND
    if column.summary.awaits_review(row):
        return _MISSING
    if outcomes["unclear"]:
        return _OPEN
    if outcomes["same"]:
        return _LEVEL
    if outcomes["incomplete"]:
        return _AHEAD if outcomes["better"] else _MISSING
    return _BEST if outcomes["better"] else _ALONE


_PICKED, _NOT_PICKED = "the one to pay for in {}", "not worth it in {}"
_UNPROVEN, _UNPRICED = "not shown to be worth it in {}", "of unknown cost in {}"
_WORTH = (_PICKED, _NOT_PICKED, _UNPROVEN, _UNPRICED)


def _worth(column: Column, row: PlayerSummary) -> str:
    chosen = column.pick
    if chosen and chosen.row is row:
        return _PICKED
    if column.outcomes(row.name)["worse"]:
        return _NOT_PICKED
    if row.cost_per_trial is None or row.is_control:
        return _UNPRICED
    return (
        _NOT_PICKED if chosen and column.summary.outcome(row, chosen.row) == "same" else _UNPROVEN
    )


def _sentence(name: str, phrases: Mapping[str, str], order: Sequence[str]) -> str:
    """`phrases` has one for each suite's title. Suites with the same one are named together."""
    parts = [
        words.format(listed(suites, len(suites)))
        for words in order
        if (suites := [title for title, own in phrases.items() if own == words])
    ]
    return f"{name} is {'; '.join(parts)}."
