"""A note that a new player has widened the intervals between the others."""

import math
from collections.abc import Iterator, Sequence

from tellapart.analysis.placing import Placer
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.core.text import count, listed
from tellapart.stats.interval import ERROR_RATE
from tellapart.stats.pairing import Pairing
from tellapart.stats.standings import Verdict

_MOST_MISSES = 10


def wider_intervals(summary: Summary) -> Iterator[ResultWarning]:
    """After the run that added it. Later, only if one player fewer would change a verdict."""
    result_set = summary.result_set
    names = {row.name for row in summary.of_all.contenders}
    added = sorted(names & {i.name for k, i in result_set.players.items() if k in result_set.added})
    now, before = len(names), len(names) - (len(added) or 1)
    if before < 2 or summary.has_only_programs:
        return
    between_others = [v for v in summary.main_verdicts if v.a not in added and v.b not in added]
    lost = _once_clear(between_others, summary, ERROR_RATE / math.comb(before, 2))
    pairs = listed([f"{pair.a} against {pair.b}" for pair in lost]) if lost else ""
    why = f"{math.comb(now, 2)} pairs share the 5% risk of a false winner"
    if added:
        message = (
            f"Adding {listed(added)} has widened the intervals between the others: {why}, "
            f"where {math.comb(before, 2)} did."
        )
        message += f" No longer clear: {pairs}." if lost else ""
    elif lost:
        message = (
            f"Each added player widens the intervals between the others: {why}. "
            f"Among {count(before, 'player')}, this would be clear: {pairs}."
        )
    else:
        return
    yield ResultWarning(
        "wider_intervals", message, warns=False, shareable=True, players=tuple(added)
    )


def _once_clear(verdicts: Sequence[Verdict], summary: Summary, error_rate: float) -> list[Verdict]:
    """Pairs are tried from the nearest to a clear verdict, until several have proved not to be."""
    placer, rows = Placer(summary.result_set), {row.name: row for row in summary.rows}

    def was_clear(pair: Verdict) -> bool:
        a, b = (
            placer.scores(rows[n].trials[0].id.player, rows[n].trials) for n in (pair.a, pair.b)
        )
        scale = summary.scale_for(pair.a, pair.b)
        return Pairing(a, b, scale).compare(error_rate).verdict in ("better", "worse")

    unclear = [pair for pair in verdicts if pair.verdict in ("unclear", "same")]
    found: list[Verdict] = []
    for tried, pair in enumerate(sorted(unclear, key=lambda pair: min(-pair.low, pair.high))):
        if tried - len(found) == _MOST_MISSES:
            break
        if was_clear(pair):
            found.append(pair)
    return found
