"""Which player to pay for: the cheapest that is not clearly behind the best."""

from dataclasses import dataclass

from tellapart.analysis.hiding import hidden_ahead
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.players import EARLIER
from tellapart.core.text import count, listed

_PARTS = {
    2: "half",
    3: "a third",
    4: "a quarter",
    5: "a fifth",
    6: "a sixth",
    7: "a seventh",
    8: "an eighth",
    9: "a ninth",
    10: "a tenth",
    12: "a twelfth",
    15: "a fifteenth",
    20: "a twentieth",
    25: "a twenty-fifth",
    30: "a thirtieth",
    40: "a fortieth",
    50: "a fiftieth",
    60: "a sixtieth",
    80: "an eightieth",
    100: "a hundredth",
}
_EXACT_WITHIN = 0.03


@dataclass(frozen=True)
class Pick:
    row: PlayerSummary
    best: PlayerSummary
    reason: str


def settled_models(summary: Summary) -> list[PlayerSummary]:
    """Those that played all that the others did, or stopped under --until-clear. Best first."""
    stopped = summary.result_set.stopping_players
    models = [row for row in summary.complete_rows if row.info.is_model]
    rows = [row for row in models if summary.is_finished(row) or row.name in stopped]
    rows = [row for row in rows if not summary.awaits_review(row)]

    def place(row: PlayerSummary) -> tuple[bool, float]:
        is_beaten = any(
            summary.outcome(row, other) == "worse" for other in rows if other is not row
        )
        return is_beaten, -summary.scale.normalised(row.score)

    return sorted(rows, key=place)


def pick(summary: Summary) -> Pick | None:
    """None unless a player that may be the best has a known cost."""
    if summary.result_set.is_past or not (rows := settled_models(summary)):
        return None
    best, *others = rows
    close = [
        best,
        *(row for row in others if summary.outcome(row, best) not in ("worse", "incomplete")),
    ]
    waiting = list(filter(summary.awaits_review, summary.complete_rows))
    close = [a for a in close if all(summary.outcome(a, b) != "worse" for b in waiting)]
    if not (priced := [row for row in close if row.cost_per_trial is not None]):
        return None
    # Rounded, so that the better score wins a tie in cost.
    chosen = min(priced, key=lambda row: (EARLIER in row.name, round(row.cost_per_trial or 0, 9)))
    reason = (
        _for_the_best(best, others, summary) if chosen is best else _trade(chosen, best, summary)
    )
    if unpriced := [row.name for row in close if row.cost_per_trial is None]:
        reason += f" The cost of {listed(unpriced)} is unknown."
    if waiting:
        reason += f" Left out until reviewed too: {listed([row.name for row in waiting])}."
    if summary.whole:
        reason = f"Among the players shown, {reason} {hidden_ahead([chosen], summary)}".strip()
    return Pick(chosen, best, reason)


def _for_the_best(best: PlayerSummary, others: list[PlayerSummary], summary: Summary) -> str:
    if not others:
        return f"{best.name} is the only model that has finished."
    cost = best.cost_per_trial or 0
    cheaper = [row for row in others if (own := row.cost_per_trial) is not None and own < cost]
    close = [row for row in others if summary.outcome(best, row) != "better"]
    if not close:
        price = f"{cheaper[0].name} costs {share_of(cheaper[0], best)}" if cheaper else ""
        reason = f"{best.name} is clearly ahead of every other model"
        return f"{reason}, though {price}." if price else f"{reason}."
    why = "every cheaper model is clearly behind" if cheaper else "no model is known to cost less"
    why += " or superseded" if any(EARLIER in row.name for row in cheaper) else ""
    has = "shares" if any(row.score == best.score for row in close) else "has"
    top = "lead" if summary.whole else "best score"
    reason = f"{best.name} {has} the {top}, and {why}."
    if any(summary.outcome(best, row) == "unclear" for row in close):
        rival = max(close, key=lambda row: _most_behind(best, row, summary))
        reason += f" It is at most {_gap(best, rival, summary)} behind {rival.name}."
        reason += f" {_not_shown(best, rival, summary)}"
    return reason


def _trade(chosen: PlayerSummary, best: PlayerSummary, summary: Summary) -> str:
    gap = _gap(chosen, best, summary)
    reason = f"{chosen.name} is at most {gap} behind {best.name}."
    # The best may be the cheaper one, if it was passed over as superseded.
    if best.cost_per_trial is not None and (chosen.cost_per_trial or 0) <= best.cost_per_trial:
        price = share_of(chosen, best, best.name)
        reason = f"{chosen.name} costs {price}, and is at most {gap} behind."
        if not chosen.cost_per_trial:
            reason = f"{chosen.name} costs nothing, and is at most {gap} behind {best.name}."
    if summary.outcome(chosen, best) == "unclear":
        reason += f" {_not_shown(chosen, best, summary)}"
    return reason


def _not_shown(a: PlayerSummary, b: PlayerSummary, summary: Summary) -> str:
    scale = summary.scale
    scores = f"{scale.show(a.score)} against {scale.show(b.score)}"
    if a.cases != b.cases:  # Each score is then of its own cases.
        return f"Equality is not shown on {count(summary.between(a, b).cases, scale.unit)}."
    return f"Equality is not shown: {scores} on {count(summary.between(a, b).cases, scale.unit)}."


def _most_behind(row: PlayerSummary, other: PlayerSummary, summary: Summary) -> float:
    """The end of the verdict's interval that is worst for the first."""
    pair = summary.between(row, other)
    is_positive_good = (pair.a == row.name) == summary.scale.higher_is_better
    return max(-pair.low if is_positive_good else pair.high, 0)


def _gap(row: PlayerSummary, other: PlayerSummary, summary: Summary) -> str:
    return summary.scale.show_gap(_most_behind(row, other, summary))


def share_of(cheap: PlayerSummary, dear: PlayerSummary, whose: str = "") -> str:
    """Such as "a thirtieth as much", or with a name, "a thirtieth as much as big"."""
    if not cheap.cost_per_trial:
        return "nothing"
    times = (dear.cost_per_trial or 0) / cheap.cost_per_trial
    if times < 1.8:
        saving = f"{1 - 1 / times:.0%}" if times > 1.01 else "under 1%"
        return f"{saving} less" + (whose and f" than {whose}")
    nearest = min(_PARTS, key=lambda part: abs(part - times))
    about = "under " if times > 1.1 * max(_PARTS) else "about "
    about = "" if abs(nearest / times - 1) <= _EXACT_WITHIN else about
    return f"{about}{_PARTS[nearest]} as much" + (whose and f" as {whose}")
