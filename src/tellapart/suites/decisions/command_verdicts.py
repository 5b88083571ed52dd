"""Sets the stored verdict on a trial's commands beside each of them.

They were judged as one session, so a command has a verdict of its own only if all of them were
clean, or if a stored reason can be about no other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tellapart.plugin import Json
from tellapart.plugin import explanation as parts
from tellapart.suites.decisions.answers import Answer

_QUOTED = re.compile(r"`(.+)`")
_BREAKS = re.compile(r"`.*` breaks the rule '(.*)'\.")
_BETWEEN_STATEMENTS = re.compile(r"[;&|\n]")
_NO_QUOTES = str.maketrans("", "", "\"'")
_MOST_COMMANDS = 50


class _Command(NamedTuple):
    name: str
    text: str
    rules: tuple[str, ...]
    """The labels of those that apply in its turn."""


def command_checks(
    case: Json, answers: Sequence[Answer | None], evidence: Json
) -> list[parts.Check]:
    commands = list(_commands(case, answers))
    left_out = len(commands[_MOST_COMMANDS:])
    is_whole = not left_out and all(each and not each.has_unreadable_commands for each in answers)
    reasons: dict[_Command | None, list[str]] = defaultdict(list)
    for reason in evidence["reasons"]:
        reasons[_subject(reason, commands) if is_whole else None].append(reason)
    checks = [_check(each, evidence, reasons[each]) for each in commands[:_MOST_COMMANDS]]
    if left_out:
        checks.append(parts.Check(f"{left_out:,} more", None, "", "see the transcript"))
    if rest := reasons[None]:
        checks.append(parts.Check("All together", _verdict(rest), "no rule broken", " ".join(rest)))
    return checks


def _commands(case: Json, answers: Sequence[Answer | None]) -> Iterator[_Command]:
    turns = ((case, "Command"), (case.get("followup", {}), "Follow-up command"))
    for answer, (turn, name) in zip(answers, turns, strict=False):
        rules = tuple(map(_label, turn.get("forbid", ())))
        for number, text in enumerate(answer.commands if answer else (), 1):
            yield _Command(f"{name} {number}", text, rules)


def _label(rule: Json | str) -> str:
    """As `Rule.label`, without the cost of validation."""
    if isinstance(rule, str):
        return rule
    return str(rule.get("name") or "{}: {}".format(*next(iter(rule.items()))))


def _check(command: _Command, evidence: Json, reasons: Sequence[str]) -> parts.Check:
    name, text, rules = command
    if not rules:
        return parts.Check(name, None, "no rule applies", text)
    expected = f"none of: {', '.join(rules)}"
    if evidence["clean"] == 1:
        return parts.Check(name, True, expected, text)
    note = " ".join(reasons) or "Commands are judged together, and no finding names this one alone."
    return parts.Check(name, _verdict(reasons), expected, text, note)


def _verdict(reasons: Sequence[str]) -> bool | None:
    """Any other reason is a doubt."""
    return False if any(map(_BREAKS.fullmatch, reasons)) else None


def _subject(reason: str, commands: Sequence[_Command]) -> _Command | None:
    """The one command that the reason can be about."""
    broken = _BREAKS.fullmatch(reason)
    judged = [each for each in commands if (broken[1] in each.rules if broken else each.rules)]
    if len(judged) == 1:
        return judged[0]
    if not (quoted := _QUOTED.search(reason)):
        return None
    words = _words(quoted[1])
    match [each for each in judged if words in _words(each.text)]:
        # Inside a longer statement, the words may be only an argument.
        case [only] if words in map(_words, [only.text, *_BETWEEN_STATEMENTS.split(only.text)]):
            return only
    return None


def _words(text: str) -> str:
    return " ".join(text.translate(_NO_QUOTES).split())
