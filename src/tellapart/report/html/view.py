"""A summary as the page sees it: each player has a badge, and each trial an address."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.trials import Trial
from tellapart.report.html.axes import Axis, linear

COLOURS = 7


@dataclass(frozen=True)
class Badge:
    """Stands for a player in every chart. The letter tells them apart where colour cannot."""

    name: str
    letter: str
    colour: str
    is_control: bool
    shortfall: str
    """What its run lacks, if it is unfinished."""


@dataclass(frozen=True)
class View:
    summary: Summary
    number: int
    shareable: bool

    @property
    def anchor(self) -> str:
        return f"s{self.number}"

    @cached_property
    def badges(self) -> dict[str, Badge]:
        rows = self.summary.rows
        has_models = not all(row.is_control for row in rows)
        return {
            row.name: _badge(row, index, has_models, self.summary.shortfall(row))
            for index, row in enumerate(rows)
        }

    @cached_property
    def measured(self) -> list[PlayerSummary]:
        """The players with no unmeasured trial, though they may have played only some cases."""
        return [row for row in self.summary.rows if row.standing.complete]

    @cached_property
    def finished(self) -> list[PlayerSummary]:
        """Only these are charted: the part that happened to finish would be read as the whole."""
        return [row for row in self.summary.rows if self.summary.is_finished(row)]

    @cached_property
    def case_anchors(self) -> dict[str, str]:
        """By the case's id."""
        cases = self.summary.result_set.cases.values()
        return {case.id: f"{self.anchor}-c{number}" for number, case in enumerate(cases, 1)}

    def link(self, trial: Trial) -> str:
        """The address of a trial, which its repeats share."""
        result_set = self.summary.result_set
        letter = self.badges[result_set.player_of(trial)].letter
        return f"{self.case_anchors[result_set.case_of(trial).id]}-{letter}"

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


def _badge(row: PlayerSummary, index: int, has_models: bool, shortfall: str) -> Badge:
    """A control's is hollow, and grey beside models."""
    lap, place = divmod(index, len(ascii_uppercase))
    letter = f"{ascii_uppercase[place]}{lap + 1 if lap else ''}"
    colour = f"c{index % COLOURS}"
    if row.is_control:
        colour = "control" if has_models else f"control {colour}"
    return Badge(row.name, letter, colour, row.is_control, shortfall)
