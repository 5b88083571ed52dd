"""Finds, in a player's reply, the guests that it asks about or the rule that it states."""

import re
from itertools import pairwise

from tellapart.plugin import has_second_thought
from tellapart.suites.deduction.notation import (
    StatedRule,
    Unreadable,
    read_rule,
    unreadable_from,
    without_markup,
)
from tellapart.suites.deduction.rules import DICE

_MOST_ASKED = 10_000
_MOST_LINES_OF_A_LIST = 1000


def _label(word: str, more: str) -> re.Pattern[str]:
    """The word opens its line, is in capitals after a stop, or is a JSON key (unquoted by now).

    Prose such as "a simpler rule:" or "left to ask:" is no label.
    """
    opening = r"^(?:<\w+>)?[#*_>{ \t]{0,12}(?:(?:so|now|my|the|final|answer|i|will)[,: ]{1,3}){0,4}"
    return re.compile(
        rf"{opening}{word}{more}(?:[*_ ]{{0,4}}:[*_]?|(?= *+$| ++(?:[\d(#]|[{DICE}] ?[<>=])))"
        rf"|(?<=[.!:。]) {{0,4}}(?-i:{word.upper()}) {{0,4}}:"
        rf"|[{{,] {{0,8}}'?{word}[' ] ?:",
        re.IGNORECASE | re.MULTILINE,
    )


_ASK = _label("ask", "(?: about)?(?: guests?)?")
_RULE = _label("rule", "(?: is)?")
_GUESTS = re.compile(r"([0-9]{1,9})(?: ?(?:[-–~〜]|\.\.|to|through) ?([0-9]{1,9}))?")
_BETWEEN_GUESTS = r"[,;、#*\[\]{} \t番번]|and\b|guests?(?=\W*+\d)|no\.|\n(?![ \t]*+(?:\n|\d+\. ))"
_LIST = re.compile(rf"\s*(?:{_BETWEEN_GUESTS}|{_GUESTS.pattern}(?![0-9]))*+", re.IGNORECASE)
_END_OF_LIST = re.compile(r"\n[ \t]*+\n|\brule\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*+\)")
_ASKING_IN_PROSE = re.compile(r"\bask\b[^.\n]{0,40}?[0-9](?:, ?| and )[0-9]", re.IGNORECASE)
# The letter a is also a word, so it needs what would make it a condition.
_DIE = re.compile(r"(?<![a-z'’.])(?:[b-f](?![a-z]|\.[a-z])|a\s*+(?:[^\sa-z]|is\b|odd|even))", re.I)
_EXCEPTION = re.compile(r"\b(?:except|unless|but|plus|or)\b", re.IGNORECASE)
_FLOURISH = re.compile(r"(?:[ \t*_'}✅✓]|</\w{1,20}>|\(\d+ conditions\)|です|입니다)*+")
_END_OF_RULE = re.compile(r"[.。;]?[ \t*_]*+(?:\n|\Z)|\. |。")
_ON_ONE_LINE = 'Write it once, with its groups joined by "or", and put nothing after it.'


def _last_run(label: re.Pattern[str], text: str) -> list[str]:
    """What follows each of the last labels that stand on consecutive lines."""
    found = list(label.finditer(text))[-_MOST_LINES_OF_A_LIST:]
    run = [text[each.end() :] for each in found[-1:]]
    for later, earlier in pairwise(reversed(found)):
        if "\n" in (between := text[earlier.end() : later.start()]).strip():
            break
        run.insert(0, between)
    return run


def guests_asked(reply: str) -> list[int] | None:
    """Their numbers, each once. None if the reply has no ASK line, and is not just numbers."""
    reply = without_markup(reply)
    lines = _last_run(_ASK, reply)
    listing = _LIST.match("\n".join(line.strip() for line in lines) if lines else reply)
    assert listing
    rest = listing.string[listing.end() :]
    if not lines and (rest.strip(". \n") or not _GUESTS.search(reply)):
        return None
    # What follows may be more of the list, or make it a sentence. Either would waste a round.
    paragraph = _ASIDE.sub("", _END_OF_LIST.split(rest, maxsplit=1)[0])
    is_sentence = listing[0].rstrip(" \t")[-1:].isdigit() and re.match(r"\w", paragraph)
    if is_sentence or re.search("[0-9]", paragraph):
        raise unreadable_from(rest)
    if listing[0].count("[") > 1:
        raise Unreadable("Give the guests' numbers, not their dice.")
    numbers: list[int] = []
    for first, last in _GUESTS.findall(listing[0]):
        span = range(int(first), max(int(first), int(last or 0)) + 1)
        numbers += span[: max(_MOST_ASKED - len(numbers), 0)]
    return list(dict.fromkeys(numbers))


def rule_stated(reply: str, *, could_ask: bool) -> StatedRule | None:
    """None if the reply has no RULE line, and is not just a rule.

    While the player could still ask, a rule with questions or more words may be only a draft.
    """
    reply = without_markup(reply)
    if not (lines := _last_run(_RULE, reply)):
        try:
            return _whole(read_rule(reply), may_go_on=False)
        except Unreadable:
            return None
    *before, text = lines
    if any(map(_DIE.search, before)):
        raise Unreadable(_ON_ONE_LINE)
    if could_ask and _ASKING_IN_PROSE.search(reply):
        raise Unreadable("It seems both to ask and to state the rule.")
    return _whole(read_rule(text), may_go_on=not could_ask)


def _whole(rule: StatedRule, *, may_go_on: bool) -> StatedRule:
    """Refuses a rule if the words after it could be more of it, or take it back."""
    rest = _FLOURISH.sub("", rule.rest, count=1)
    if not _END_OF_RULE.match(rest):
        raise unreadable_from(rest)
    is_doubtful = _DIE.search(rest) or _EXCEPTION.search(rest) or has_second_thought(rest)
    if is_doubtful or (not may_go_on and re.search(r"\w", rest)):
        raise Unreadable(_ON_ONE_LINE)
    return rule
