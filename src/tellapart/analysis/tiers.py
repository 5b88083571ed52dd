"""Tiers: runs of players, in order of score, among whom no winner is shown."""

from collections.abc import Sequence

from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import listed
from tellapart.stats.standings import Verdict

_MOST_UNCLEAR = 3
_MOST_NAMES = 12
TIERS_TITLE = "Tiers. Within a tier, the evidence names no winner."


def tiers(summary: Summary) -> list[list[PlayerSummary]]:
    """Best first. The next begins at a player that is clearly behind someone in this one."""
    found: list[list[PlayerSummary]] = []
    for row in summary.contenders:
        if not summary.is_finished(row) or summary.has_only_programs:
            continue
        if not found or any(
            summary.outcome(row, each) in ("better", "worse") for each in found[-1]
        ):
            found.append([])
        found[-1].append(row)
    return found


def in_tiers(summary: Summary, most: int) -> tuple[list[str], list[Verdict]]:
    """A sentence a tier in place of many "cannot tell" verdicts, and the verdicts that are left.

    Past `most` verdicts, only those between neighbours are left.
    """
    groups, verdicts = tiers(summary), summary.main_verdicts
    tiered = {row.name for group in groups for row in group}

    def is_covered(pair: Verdict) -> bool:
        return pair.verdict in ("unclear", "same") and pair.a in tiered and pair.b in tiered

    is_flood = sum(map(is_covered, verdicts)) > _MOST_UNCLEAR
    if len([pair for pair in verdicts if not (is_flood and is_covered(pair))]) > most:
        verdicts = summary.neighbour_verdicts()
    if not is_flood:
        return [], verdicts
    sentences = [_sentence(groups[: index + 1], summary) for index in range(len(groups))]
    return sentences, [pair for pair in verdicts if not is_covered(pair)]


def _sentence(groups: Sequence[Sequence[PlayerSummary]], summary: Summary) -> str:
    """On the last of these. Tiers overlap, so it says just who is shown to be ahead."""
    *above, group = groups
    among = " of the players shown" if summary.whole else ""
    sentence = f"Tier {len(groups)}{among}: {listed([row.name for row in group], _MOST_NAMES)}."
    if not above:
        return sentence

    def ahead_of(rows: Sequence[PlayerSummary]) -> list[str]:
        earlier = (row for each in above for row in each)
        return [a.name for a in earlier if all(summary.outcome(a, b) == "better" for b in rows)]

    if ahead := ahead_of(group):
        return f"{sentence} Clearly behind {listed(ahead)}."
    ahead = ahead_of(group[:1])
    return f"{sentence} {group[0].name} is clearly behind {listed(ahead)}." if ahead else sentence
