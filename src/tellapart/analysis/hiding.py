"""Keeps only some players of a summary. No verdict changes, since each was reached among all."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import count, listed


def only_players(summary: Summary, names: Collection[str]) -> Summary:
    whole, result_set = summary.of_all, summary.result_set
    hidden = {key for key, info in result_set.players.items() if info.name not in names}
    if not hidden:
        return summary
    spend = result_set.spend
    kept = replace(
        result_set.without_players(hidden),
        notes=[note for note in result_set.notes if all(name in names for name in note.players)],
        spend=spend and {key: own for key, own in spend.items() if key not in hidden},
        was_reviewed=result_set.is_reviewed,
    )
    rows = [row for row in summary.rows if row.name in names]
    verdicts = [pair for pair in summary.verdicts if pair.a in names and pair.b in names]
    return Summary(kept, summary.scale, rows, verdicts, whole)


def with_only(summaries: Iterable[Summary], names: Collection[str]) -> list[Summary]:
    """Without the sets that none of these players played."""
    whole = list(summaries)
    kept = (only_players(summary, names) for summary in whole)
    return [replace(summary, whole_report=whole) for summary in kept if summary.rows]


def hidden_ahead(rows: Sequence[PlayerSummary], summary: Summary) -> str:
    """A sentence on the hidden players that beat all of these, if there are any."""
    whole = summary.of_all
    rivals = (row for row in summary.hidden if not row.is_control)
    ahead = sum(all(whole.outcome(rival, row) == "better" for row in rows) for rival in rivals)
    if not (ahead and rows):
        return ""
    who = f"{count(ahead, 'hidden player')} are" if ahead > 1 else "A hidden player is"
    return f"{who} clearly better than {listed([row.name for row in rows])}."
