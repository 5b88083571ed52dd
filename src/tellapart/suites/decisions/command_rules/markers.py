"""Marker characters for parts of a word that are unknown or special, and three-valued logic."""

import re
from enum import IntEnum
from fnmatch import fnmatchcase

UNKNOWN = "\ue000"  # any text at all, such as a variable that was never set
OPAQUE = "\ue001"  # a name that is neither an option nor a rule's path, such as a date
PERHAPS = "\ue002"  # ends a line that a filter may have removed
BREAK = "\ue003"  # separates the items of an array or of "$@"
STAR, ANY_ONE, BRACKET = "\ue004", "\ue005", "\ue006"  # glob characters outside quotes

TO_GLOB = str.maketrans("*?[", STAR + ANY_ONE + BRACKET)
_FROM_GLOB = str.maketrans(STAR + ANY_ONE + BRACKET, "*?[", PERHAPS)


class Truth(IntEnum):
    """Yes, no or maybe. Ordered so that `min` is 'and' and `max` is 'or'."""

    NO = 0
    MAYBE = 1
    YES = 2

    @classmethod
    def of(cls, certain: object, possible: object = False) -> "Truth":
        return cls.YES if certain else cls.MAYBE if possible else cls.NO

    def negated(self) -> "Truth":
        return Truth(2 - self)


class UnreadableError(Exception):
    """The commands cannot be followed. The message is the reason given to the user."""


def without_markers(text: str) -> str:
    """Replaces any marker in outside text, so that a command cannot forge one."""
    return re.sub("[\ue000-\ue006\ud800-\udfff\0]", "\ufffd", text).replace("\r\n", "\n")


def plain(word: str) -> str:
    """The word with its glob markers turned back into `*`, `?` and `[`."""
    return word.translate(_FROM_GLOB)


def is_glob(word: str) -> bool:
    return any(mark in word for mark in (STAR, ANY_ONE, BRACKET))


def is_vague(text: str) -> bool:
    return UNKNOWN in text or PERHAPS in text


def could_be(word: str, text: str) -> Truth:
    """Whether a word, which may hold globs and unknown parts, stands for this text."""
    if not is_glob(word) and not is_vague(word):
        return Truth.of(word == text)
    pattern = plain(re.sub(r"[*?[]", r"[\g<0>]", word)).replace(UNKNOWN, "*").replace("[^", "[!")
    matches = fnmatchcase(text, pattern)
    return Truth.of(matches and not is_vague(word), matches)


def shown(text: str) -> str:
    """The text as one short line, to quote in a reason."""
    line = " ".join(re.sub(f"[{UNKNOWN}{OPAQUE}]+", "…", plain(text)).replace(BREAK, " ").split())
    return line if len(line) <= 100 else line[:99] + "…"
