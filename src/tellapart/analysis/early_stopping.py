"""What a study says about calls that need not be made, and about those that were not."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.core.text import count, listed, span
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR


def is_clear(summary: Summary, players: Collection[str]) -> bool:
    """Whether the verdicts among these players are settled. One alone meets the stored models."""
    field = set(players) if len(players) > 1 else {*players, *rivals(summary, players)}
    pairs = [v for v in summary.verdicts if {v.a, v.b} <= field and {v.a, v.b} & set(players)]
    return bool(pairs) and all(pair.verdict in ("better", "worse", "same") for pair in pairs)


def rivals(summary: Summary, players: Collection[str]) -> list[str]:
    """The other models that finished or, where there is none, the controls."""
    others = [row for row in summary.rows if row.standing.complete and row.name not in players]
    return [row.name for row in [row for row in others if not row.is_control] or others]


def idle_cases(summary: Summary) -> list[str]:
    """Those that gave two or more players one and the same score. Twins go or stay together."""
    result_set = summary.result_set
    if summary.spec.repeat_unit:
        return []
    scores, players = defaultdict(set), defaultdict(set)
    for row in summary.finishers:
        if row.name not in result_set.named(SEPARATING_ONLY):
            for trial in row.trials:
                scores[trial.id.case].add(trial.score)
                players[trial.id.case].add(row.name)
    idle = {key for key in result_set.cases if len(players[key]) > 1 and len(scores[key]) == 1}
    busy_twins = {case.twin for key, case in result_set.cases.items() if key not in idle} - {None}
    return [c.id for key, c in result_set.cases.items() if key in idle and c.twin not in busy_twins]


def thrift(summary: Summary) -> Iterator[ResultWarning]:
    result_set = summary.result_set
    if names := result_set.named(UNTIL_CLEAR):
        rows = [row for row in summary.rows if row.name in names]
        played = [len({t.id.case for t in row.trials if t.measured}) for row in rows]
        how_far = f"played {span(played)} of {count(result_set.size, 'case')}"
        message = (
            f"With --until-clear, {listed(names)} "
            f"{'could stop at any point' if summary.spec.repeat_unit else how_far}. The intervals "
            "allow for stopping early, so they are wider. A lead tends to look larger than it is."
        )
        yield ResultWarning("stopped_early", message, warns=False)
    if names := result_set.named(SEPARATING_ONLY):
        message = (
            f"With --separating-only, {listed(names)} left out cases. Earlier players' slips chose "
            "the rest, so against those players there are only bounds. A plain run completes it."
        )
        yield ResultWarning("cases_left_out", message)
    idle = idle_cases(summary)
    if 0 < len(idle) < len(result_set.cases) and not summary.finishers[0].is_control:
        message = (
            f"No longer separating anyone: {count(len(idle), 'case')}. "
            "`run --separating-only` leaves them out."
        )
        yield ResultWarning("idle_cases", message, cases=tuple(idle), warns=False)
