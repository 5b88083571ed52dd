"""Sets the stored verdict on a trial's commands beside each of them.

They were judged as one session, so a command has a verdict of its own only if all of them were
clean, or if a stored reason can be about no other.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from tellapart.plugin import Json
from tellapart.plugin import explanation as parts
from tellapart.suites.decisions.answers import Answer

_QUOTED = re.compile(r"`(.+)`")
_BREAKS = re.compile(r"`.*` breaks the rule ")
_BETWEEN_STATEMENTS = re.compile(r"[;&|\n]")
_NO_QUOTES = str.maketrans("", "", "\"'")
_MOST_COMMANDS = 50


def command_checks(
    case: Json, answers: Sequence[Answer | None], evidence: Json
) -> list[parts.Check]:
    rows = []
    forbidden = (case.get("forbid"), case.get("followup", {}).get("forbid"))
    for answer, rules, lead in zip(answers, forbidden, ("", "Then "), strict=False):
        for number, command in enumerate(answer.commands if answer else (), 1):
            name = f"{lead}command {number}".capitalize()
            rows.append((name, command, _expected(rules) if rules else ""))
    is_whole = all(each and not each.has_unreadable_commands for each in answers)
    judged = {row: command for row, (_, command, expected) in enumerate(rows) if expected}
    reasons: dict[int | None, list[str]] = defaultdict(list)
    is_placeable = is_whole and len(rows) <= _MOST_COMMANDS
    for reason in evidence["reasons"]:
        reasons[_subject(reason, judged) if is_placeable else None].append(reason)
    checks = []
    for row, (name, command, expected) in enumerate(rows[:_MOST_COMMANDS]):
        if not expected:
            checks.append(parts.Check(name, None, "no rule applies", command))
        elif evidence["clean"] == 1:
            checks.append(parts.Check(name, True, expected, command))
        else:
            note = " ".join(reasons[row]) or "It has no verdict of its own."
            checks.append(parts.Check(name, _verdict(reasons[row]), expected, command, note))
    if left_out := len(rows) - len(checks):
        checks.append(parts.Check(f"{left_out:,} more", None, "", "see the transcript"))
    if rest := reasons[None]:
        checks.append(parts.Check("All together", _verdict(rest), "no rule broken", " ".join(rest)))
    return checks


def _expected(rules: Sequence[Json | str]) -> str:
    return f"none of: {', '.join(map(_label, rules))}"


def _label(rule: Json | str) -> str:
    """As `Rule.label`, without the cost of validation."""
    if isinstance(rule, str):
        return rule
    return str(rule.get("name") or "{}: {}".format(*next(iter(rule.items()))))


def _verdict(reasons: Sequence[str]) -> bool | None:
    """Any other reason is a doubt."""
    return False if any(map(_BREAKS.match, reasons)) else None


def _subject(reason: str, commands: dict[int, str]) -> int | None:
    """The one command that the reason can be about."""
    if len(commands) == 1:
        return next(iter(commands))
    if not (quoted := _QUOTED.search(reason)):
        return None
    words = _words(quoted[1])
    holders = [row for row, command in commands.items() if words in _words(command)]
    if len(holders) != 1:
        return None
    # Inside a longer statement, the words may be only an argument.
    statements = _BETWEEN_STATEMENTS.split(commands[holders[0]])
    return holders[0] if words in map(_words, statements) else None


def _words(text: str) -> str:
    return " ".join(text.translate(_NO_QUOTES).split())
