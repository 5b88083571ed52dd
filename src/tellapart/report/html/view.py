"""A summary with what the page adds: a badge for each player and a link for each trial."""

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
        return {row.name: self._badge(row, index) for index, row in enumerate(self.summary.rows)}

    @cached_property
    def case_anchors(self) -> dict[str, str]:
        """By the case's id."""
        cases = self.summary.result_set.cases.values()
        return {case.id: f"{self.anchor}-c{number}" for number, case in enumerate(cases, 1)}

    def link(self, trial: Trial) -> str:
        """The URL fragment of a trial, which its repeats share."""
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

    def _badge(self, row: PlayerSummary, index: int) -> Badge:
        """A control's badge is hollow, and also grey if models played."""
        lap, place = divmod(index, len(ascii_uppercase))
        letter = f"{ascii_uppercase[place]}{lap + 1 if lap else ''}"
        colour = f"c{index % COLOURS}"
        if row.is_control:
            only_controls = all(each.is_control for each in self.summary.rows)
            colour = f"control {colour}" if only_controls else "control"
        return Badge(row.name, letter, colour, row.is_control, self.summary.shortfall(row))
