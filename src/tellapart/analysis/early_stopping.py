"""When `--until-clear` may stop, and which cases `--separating-only` may leave out."""

from collections import defaultdict
from collections.abc import Collection

from tellapart.analysis.summary import Summary
from tellapart.core.trials import SEPARATING_ONLY


def is_clear(summary: Summary, players: Collection[str]) -> bool:
    """Whether the verdicts among these players, or of a lone one and its rivals, are settled."""
    names = set(players) if len(players) > 1 else {*players, *rivals(summary, players)}
    pairs = [v for v in summary.verdicts if {v.a, v.b} <= names and {v.a, v.b} & set(players)]
    return bool(pairs) and all(pair.verdict in ("better", "worse", "same") for pair in pairs)


def rivals(summary: Summary, players: Collection[str]) -> list[str]:
    """The other models that finished or, where there is none, the controls."""
    others = [row for row in summary.complete_rows if row.name not in players]
    return [row.name for row in [row for row in others if not row.is_control] or others]


def idle_cases(summary: Summary) -> list[str]:
    """Ids of the cases on which two or more players all scored alike. Twins stay together."""
    result_set = summary.result_set
    if summary.is_single_task:
        return []
    scores, players = defaultdict(set), defaultdict(set)
    for row in summary.complete_contenders:
        if row.name not in result_set.players_with(SEPARATING_ONLY):
            for trial in row.trials:
                scores[trial.id.case].add(trial.score)
                players[trial.id.case].add(row.name)
    idle = {key for key in result_set.cases if len(players[key]) > 1 and len(scores[key]) == 1}
    needed = {case.twin for key, case in result_set.cases.items() if key not in idle} - {None}
    return [c.id for key, c in result_set.cases.items() if key in idle and c.twin not in needed]
