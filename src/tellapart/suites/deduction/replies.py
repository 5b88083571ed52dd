"""Finds, in a player's reply, the guests that it asks about or the rule that it states."""

import re
import unicodedata

from tellapart.plugin import has_second_thought
from tellapart.suites.deduction.notation import StatedRule, Unreadable, read_rule, unreadable_from
from tellapart.suites.deduction.rules import DICE

_MOST_ASKED = 10_000


def _label(words: str) -> re.Pattern[str]:
    """Matches a word with a colon anywhere, or alone at the start of a line, in any emphasis."""
    return re.compile(
        rf"\b(?:{words})[*_`\"'}} ]{{0,4}}:[*_]{{0,2}}"
        rf"|^[-#*_`> ]{{0,8}}(?:{words})[*_`]{{0,2}}(?= *$| +[\d(#]| +[{DICE}] ?[<>=])",
        re.IGNORECASE | re.MULTILINE,
    )


_ASK = _label(r"ask(?: about)?(?: guests?)?")
_RULE = _label(r"(?:final )?rule(?: is)?")
_GUESTS = re.compile(r"([0-9]{1,9})(?: ?(?:[-–~〜]|\.\.|to) ?([0-9]{1,9}))?")
_BETWEEN_GUESTS = r"(?:[,;、#*`\[\]{} \t]|and\b|guests?\b|no\.|\n(?![ \t]*\n)[ \t]*-?)"
_LIST = re.compile(rf"\s*(?:- )?(?:{_BETWEEN_GUESTS}|{_GUESTS.pattern}(?![0-9]))*+", re.IGNORECASE)
_END_OF_LIST = re.compile(r"\n[ \t]*\n|\brule\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
# The letter a is also a word, so it needs what would make it a condition.
_DIE = re.compile(r"(?<![a-z'’.])(?:[b-f](?![a-z]|\.[a-z])|a\s*(?:[^\sa-z]|is\b|odd|even))", re.I)
_EXCEPTION = re.compile(r"\b(?:except|unless|but|plus|or)\b", re.IGNORECASE)
_END_OF_RULE = re.compile(r"[ \t*_'}]*(?:[.。;]?[ \t*_]*(?:\n|\Z)|\. |。)")


def _after_last(label: re.Pattern[str], text: str) -> str | None:
    end = max((found.end() for found in label.finditer(text)), default=None)
    return None if end is None else text[end:]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\r\n", "\n")


def guests_asked(reply: str) -> list[int] | None:
    """Their numbers, each once. None if the reply has no ASK line, and is not just numbers."""
    reply = _plain(reply)
    text = _after_last(_ASK, reply)
    listing = _LIST.match(reply if text is None else text)
    assert listing
    rest = listing.string[listing.end() :]
    if text is None and (rest.strip(". \n") or not _GUESTS.search(reply)):
        return None
    # What follows may be more of the list, or make it a sentence. Either would waste a round.
    paragraph = _ASIDE.sub("", _END_OF_LIST.split(rest, maxsplit=1)[0])
    is_sentence = re.search(r"[0-9][ \t]*\Z", listing[0]) and re.match(r"\w", paragraph)
    if is_sentence or re.search("[0-9]", paragraph):
        raise unreadable_from(rest)
    numbers: list[int] = []
    for first, last in _GUESTS.findall(listing[0]):
        span = range(int(first), max(int(first), int(last or 0)) + 1)
        numbers += span[: max(_MOST_ASKED - len(numbers), 0)]
    return list(dict.fromkeys(numbers))


def rule_stated(reply: str, *, could_ask: bool) -> StatedRule | None:
    """None if the reply has no RULE line, and is not just a rule.

    While the player could still ask, a rule with more words after it may be only a draft.
    """
    reply = _plain(reply)
    if (text := _after_last(_RULE, reply)) is None:
        try:
            return _whole(read_rule(reply), may_go_on=False)
        except Unreadable:
            return None
    return _whole(read_rule(text), may_go_on=not could_ask)


def _whole(rule: StatedRule, *, may_go_on: bool) -> StatedRule:
    """Refuses a rule if the words after it could be more of it, or take it back."""
    rest = rule.rest
    if not _END_OF_RULE.match(rest):
        raise unreadable_from(rest)
    is_doubtful = _DIE.search(rest) or _EXCEPTION.search(rest) or has_second_thought(rest)
    if is_doubtful or (not may_go_on and re.search(r"\w", rest)):
        raise Unreadable("Nothing may follow it.")
    return rule
