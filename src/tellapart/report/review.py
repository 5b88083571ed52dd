"""The user's review of the judge, as tables and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from tellapart.analysis.review import Agreement, Review, review_of
from tellapart.analysis.summary import Summary
from tellapart.core.messages import Json
from tellapart.report.tables import TextTable

_COLUMNS = ("Graded", "Agreement", "Wrongly passed", "Wrongly failed")


def review_tables(summary: Summary) -> Iterator[TextTable]:
    if not (review := review_of(summary)):
        return
    show = summary.scale.show
    lines = [
        [each.row.name, *_cells(each.agreement)]
        + (
            [show(each.judges_score or 0), show(each.row.score)]
            if each.row.standing.complete
            else ["-", "-"]
        )
        for each in review.players
    ]
    header = ["Player", *_COLUMNS, "By the judge", "Corrected"]
    yield TextTable("The judge against the review", header, lines)
    if len(review.judges) > 1:
        lines = [
            [str(each.rank or "-"), each.player, *_cells(review.judges[each.player])]
            for each in review.ranking.standings
        ]
        title = "Judges, which share a rank unless one is clearly better"
        yield TextTable(title, ["Rank", "Judge", *_COLUMNS], lines, labels=2)


def _cells(found: Agreement) -> list[str]:
    share = f"{found.agreed / found.graded:.1%}"
    return [f"{found.graded:,}", share, f"{found.wrongly_passed:,}", f"{found.wrongly_failed:,}"]


def review_json(review: Review) -> Json:
    return {
        "judge": review.judge,
        **_counts(review.agreement),
        "players": [
            {"player": each.row.name, **_counts(each.agreement), "judges_score": each.judges_score}
            for each in review.players
        ],
        "judges": [
            {"judge": each.player, "rank": each.rank, "low": each.low, "high": each.high}
            | _counts(review.judges[each.player])
            for each in review.ranking.standings
        ],
    }


def _counts(found: Agreement) -> Json:
    return asdict(found) | {"agreement": found.agreed / found.graded}
