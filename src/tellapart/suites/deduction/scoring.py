"""Scores a game, and says where the stated rule went wrong."""

from tellapart.plugin import UNREADABLE, Attachment, Json, Score, count
from tellapart.suites.deduction.notation import read_rule
from tellapart.suites.deduction.rules import (
    ROLLS,
    admitted_by,
    members,
    share,
    written_roll,
    written_rule,
)

GRADER_VERSION = 1
"""Raise it when the same game would get another score."""


def score_game(level: int, play: Json) -> Score:
    asked = [roll for each in play["rounds"] for roll in each]
    metrics: dict[str, float | None] = {
        "level": level,
        "questions": len(asked),
        "slips": play["slips"] / play["replies"],
        "output_tokens": play["usage"]["output_tokens"],
    }
    shown = [Attachment("text", "The doorman's rule", written_rule(play["rule"]))]
    if play["guess"] is None:
        failure, reason = play["failure"] or (UNREADABLE, "It stated no rule that could be read.")
        return Score(0, reason, metrics, failure=failure, attachments=shown)
    truth = admitted_by(play["rule"])
    wrong = read_rule(play["guess"]).admitted ^ truth
    contradicted = [roll for roll in (*play["earlier"], *asked) if wrong >> roll & 1]
    metrics |= {"agreement": 1 - share(wrong), "contradicts": bool(contradicted) * 1.0}
    shown.append(Attachment("text", "The stated rule", play["guess"]))
    if not wrong:
        return Score(1, f"Won: the rule agrees on all {ROLLS:,} rolls.", metrics, attachments=shown)
    example = contradicted[0] if contradicted else next(members(wrong))
    reason = (
        f"Lost: the rule is wrong on {wrong.bit_count():,} of {ROLLS:,} rolls. The doorman "
        f"{'admits' if truth >> example & 1 else 'refuses'} {written_roll(example)}."
    )
    if contradicted:
        reason += f" It contradicts {count(len(contradicted), 'answer')} that the player had seen."
    return Score(0, reason, metrics, attachments=shown)
