"""Measures and fits text without a font, since the reader's is not known."""

import re
import unicodedata
from functools import cache

from tellapart.core.text import escape_controls

SIZE = 12
# In ems, and no less than in DejaVu Sans, the widest of the usual fonts.
_ASCII_WIDTHS = {
    character: width
    for width, characters in (
        (0.34, " ',./:;I\\ijlJ|"),
        (0.42, "!()-[]frt"),
        (0.56, '"*?_`cszL'),
        (0.64, "$0123456789abdeghknopquvxy{}EFPSTY"),
        (0.7, "ABCKRVXZ"),
        (0.79, "&DGHNOQU"),
        (0.87, "#+<=>^~wM"),
        (1.0, "%@mW"),
    )
    for character in characters
}
_BOLD = 1.15


def printable(words: str) -> str:
    """The text on one line, with whatever XML forbids spelled out."""
    spelled = re.sub("[\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], escape_controls(words))
    return " ".join(spelled.split())


def width_of(words: str, size: float = SIZE, *, bold: bool = False) -> float:
    return sum(map(_ems, printable(words))) * size * (_BOLD if bold else 1)


@cache
def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.category(character) == "So":
        return 1.35
    return _ASCII_WIDTHS.get(unicodedata.normalize("NFD", character)[0], 1.05)


def shortened(words: str, room: float, size: float = SIZE) -> str:
    """The middle is cut out, since names often differ only at one end."""
    words = printable(words)
    if width_of(words, size) <= room:
        return words
    half = (room / size - _ems("…")) / 2
    start, end = _fitting(words, half), _fitting(words[::-1], half)
    return f"{words[:start]}…{words[len(words) - end :]}"


def wrapped(words: str, room: float, size: float = SIZE, *, bold: bool = False) -> list[str]:
    """Lines break between words if they can, and else after a sign such as a slash."""
    rest, lines = printable(words), []
    while rest:
        end = max(_fitting(rest, room / size / (_BOLD if bold else 1)), 1)
        if end < len(rest):
            found = re.match(".+ ", rest[: end + 1]) or re.match(".{4,}[-/:_]", rest[:end])
            end = found.end() if found else end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _fitting(words: str, ems: float) -> int:
    """How many of the first characters fit."""
    for number, character in enumerate(words):
        ems -= _ems(character)
        if ems < -1e-6:
            return number
    return len(words)
