"""Whether more effort helped, for each model that ran at several."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.keys import fingerprint
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.text import listed, tokens
from tellapart.models.settings import EFFORTS

_LEVELS = "|".join(EFFORTS)
_ENDING = re.compile(rf"(?:@({_LEVELS})| \(({_LEVELS})\))$", re.IGNORECASE)
_FINDINGS = {
    "better": "More effort helped {model}: {more} is better than {less}",
    "worse": "More effort hurt {model}: {more} is worse than {less}",
    "same": "More effort made no difference to {model}: {more} is the same as {less}",
    "unclear": "It is unclear whether more effort helps {model}: {more} cannot be told from {less}",
}


def split_effort(name: str) -> tuple[str, str | None]:
    """The model and effort in a name such as "opus@high" or "Opus (high)"."""
    found = _ENDING.search(name)
    if not found or not found.start():
        return name, None
    return name[: found.start()].rstrip(), (found[1] or found[2]).lower()


def effort_of(info: PlayerInfo) -> str | None:
    return _model_and_effort(info)[1]


def all_but_effort(info: PlayerInfo, versions: Sequence[str]) -> str:
    """A fingerprint that two players share only if nothing but effort is known to differ.

    The `versions` that answered count, as an alias can move and a server can load another model.
    """
    model, effort = _model_and_effort(info)
    who = model if effort else info.key
    return fingerprint(who, info.harness, info.provider, info.settings, versions)


def effort_groups(rows: Iterable[PlayerSummary]) -> list[dict[str, PlayerSummary]]:
    """Players that differ in effort alone, by effort from the least to the most."""
    groups: dict[str, dict[str, PlayerSummary]] = defaultdict(dict)
    # By name, so that a player comes before its "(earlier)" self.
    for row in sorted(rows, key=lambda row: row.name):
        if effort := effort_of(row.info):
            key = all_but_effort(row.info, row.model_versions)
            groups[key].setdefault(effort, row)
    return [
        {effort: group[effort] for effort in EFFORTS if effort in group}
        for group in groups.values()
        if len(group) > 1
    ]


def group_name(group: Mapping[str, PlayerSummary]) -> str:
    """Made of the players' own names: a model's id may be secret, and two groups may share it."""
    names = [row.name for row in group.values()]
    stems = {split_effort(name)[0] for name in names}
    return stems.pop() if len(stems) == 1 else listed(names)


def effort_findings(summary: Summary) -> Iterator[ResultWarning]:
    for group in effort_groups(summary.complete_contenders):
        if message := _finding(group, summary):
            model, _ = _model_and_effort(next(iter(group.values())).info)
            private = "" if model in group_name(group) else f"The model is {model}."
            yield ResultWarning("effort", message, private, warns=False)


def _model_and_effort(info: PlayerInfo) -> tuple[str, str | None]:
    if info.harness == "table" and not info.effort:
        return split_effort(info.name)
    return info.model, info.effort


def _finding(by_effort: Mapping[str, PlayerSummary], summary: Summary) -> str | None:
    """Describes the widest step in effort that has a winner, or else the widest step."""
    levels = list(by_effort)
    steps = sorted(combinations(levels, 2), key=lambda s: levels.index(s[0]) - levels.index(s[1]))
    outcomes = [
        (outcome, less, more)
        for less, more in steps
        if (outcome := summary.outcome(by_effort[more], by_effort[less])) in _FINDINGS
    ]
    if not outcomes:
        return None
    outcome, less, more = min(outcomes, key=lambda each: each[0] not in ("better", "worse"))
    finding = _FINDINGS[outcome].format(model=group_name(by_effort), more=more, less=less)
    spent_more, spent_less = _output_tokens(by_effort[more]), _output_tokens(by_effort[less])
    if spent_more is None or spent_less is None:
        return f"{finding}."
    return f"{finding}, at {tokens(spent_more)} output tokens a trial against {tokens(spent_less)}."


def _output_tokens(row: PlayerSummary) -> float | None:
    total = row.spend[PLAYER].usage.output_tokens
    return None if total is None else total / row.played
