"""What `mine` found, for people and for scripts."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tellapart.plugin import (
    CommandContext,
    count,
    listed,
)
from tellapart.suites.fixes.expectation import NEVER_PASSED
from tellapart.suites.fixes.mining.miner import FAILURES_TO_GIVE_UP, REMOVED, Miner, Verdict
from tellapart.suites.fixes.mining.settings import settings_of


def print_summary(context: CommandContext, miner: Miner, seconds: float, as_json: bool) -> None:
    say = context.output.tell if as_json else context.output.say
    verdicts = miner.verdicts
    new = sum(verdict.is_new for verdict in verdicts if verdict.case)
    say(
        f"Kept {len(miner.kept):,} of {count(len(verdicts), 'commit')} ({new:,} new) in "
        f"{seconds:,.0f} s: {miner.template.folder}",
        "bold",
    )
    by_reason = defaultdict(list)
    for verdict in verdicts:
        if not verdict.case:
            by_reason[re.split(r"[:.] ", verdict.reason)[0]].append(verdict.fix[:7])
    for reason, hashes in sorted(by_reason.items(), key=lambda pair: -len(pair[1])):
        say(f"{len(hashes):>6,} dropped: {reason} ({listed(hashes)})")
    if others := sum(settings_of(case) != settings_of(miner.template) for case in miner.kept):
        context.output.tell(
            f"The earlier command, mounts or patterns stay in {count(others, 'case')}. To mine a "
            "case anew with these, delete its file.",
            "yellow",
        )
    if miner.gave_up:
        context.output.tell(
            f"It stopped, since the tests failed on {FAILURES_TO_GIVE_UP} fixes in a row, as when "
            "the environment does not fit them. To try older commits too, add --keep-going.",
            "yellow",
        )
    if any(not each.is_new and each.reason in (*NEVER_PASSED, REMOVED) for each in verdicts):
        context.output.tell("Some were dropped in an earlier run. To try them anew, add --again.")


def print_json(context: CommandContext, verdicts: Sequence[Verdict]) -> None:
    context.output.print_json(
        {
            "kept": [{"id": v.case.id, "fix": v.fix, "new": v.is_new} for v in verdicts if v.case],
            "dropped": [{"fix": v.fix, "reason": v.reason} for v in verdicts if not v.case],
        }
    )


def verdict_line(verdict: Verdict) -> str:
    return f"  kept {verdict.case.id}" if verdict.case else f"  {verdict.fix[:7]}: {verdict.reason}"
