"""What the user's review says of the judge, and of the judges before it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tellapart.analysis.placing import Placer
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.trials import TrialId
from tellapart.stats.evidence_units import Point, Units
from tellapart.stats.scale import Scale
from tellapart.stats.standings import Assessment, assess


@dataclass(frozen=True)
class Agreement:
    """A judge against the user's grades."""

    graded: int
    wrongly_passed: int
    wrongly_failed: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[float | None, bool | None]]) -> "Agreement":
        """Given the judge's grade and the user's, for each reply."""
        known = [(bool(judge), user) for judge, user in pairs if user is not None]
        return cls(len(known), known.count((True, False)), known.count((False, True)))

    @property
    def agreed(self) -> int:
        return self.graded - self.wrongly_passed - self.wrongly_failed


@dataclass(frozen=True)
class PlayerReview:
    row: PlayerSummary
    agreement: Agreement
    judges_score: float | None
    """Its score before the correction."""


@dataclass(frozen=True)
class Review:
    judge: str
    players: Sequence[PlayerReview]
    judges: Mapping[str, Agreement]
    ranking: Assessment
    """Of the judges, each scored by its agreement."""

    @property
    def agreement(self) -> Agreement:
        return self.judges[self.judge]


def review_of(summary: Summary) -> Review | None:
    """The judge is measured on hidden players' replies too."""
    result_set, role = summary.of_all.result_set, summary.spec.reviewed_role
    if not (role and result_set.is_reviewed):
        return None
    judge = result_set.roles[role].name
    reviewed = {t.id: t for t in result_set.trials if t.reviewed is not None}
    grades: dict[str, Mapping[TrialId, float]] = {
        judge: {id: trial.graders_score or 0.0 for id, trial in reviewed.items()},
        **result_set.earlier_judges,
    }
    points = [
        Point(name, f"{id.case} {id.player}", id.repeat, float(grade == reviewed[id].reviewed))
        for name, own in grades.items()
        for id, grade in own.items()
    ]
    return Review(
        judge,
        [_of_player(row, summary) for row in summary.rows if row.is_reviewed],
        {
            name: Agreement.of((grade, reviewed[id].reviewed) for id, grade in own.items())
            for name, own in grades.items()
        },
        assess(points, Scale(unit="grade")),
    )


def unreviewed(summary: Summary) -> list[PlayerSummary]:
    """The models whose scores rest on a judge that nobody has checked on them."""
    return [row for row in summary.rows if row.is_unreviewed]


def _of_player(row: PlayerSummary, summary: Summary) -> PlayerReview:
    units = Units(*Placer(summary.result_set).places_and_repeats(row.trials), all_of_group=False)
    agreement = Agreement.of((trial.graders_score, trial.reviewed) for trial in row.trials)
    return PlayerReview(row, agreement, units.mean([trial.graders_score for trial in row.trials]))
