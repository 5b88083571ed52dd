"""The dates and times of day in plain text. 03/04/2024 is left unread, since it could be two."""

import re
from typing import NamedTuple

from tellapart.suites.prompts.answers.markup import Mention, pattern

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
MONTH = rf"(?:{'|'.join(_MONTHS)})(?:[a-z]{{0,5}}[yr]|ch|il|e|ust|t?\.|t)?"
_DAY = r"(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4})(?!\d))?"
_DATES = (
    pattern(r"(?<![\d.])(?P<year>\d{4})([-/]|\. ?)(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d|\.\d)"),
    pattern(r"(?<!\d)(?:(?P<year>\d{4})[年년] ?)?(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]"),
    pattern(rf"\b(?P<month>{MONTH}) {_DAY}{_YEAR}"),
    pattern(rf"(?<!\d){_DAY} (?:of )?(?P<month>{MONTH})(?![a-z]){_YEAR}"),
)
_TIME = pattern(
    r"(?:(?P<before>午[前後]|오[전후]) ?)?(?<![\d:.])(?P<hour>[01]?\d|2[0-3])"
    r"(?::(?P<minute>[0-5]\d)(?::00)?(?!:?\d)"
    r"|(?:時(?!間)|시(?!간))(?: ?(?P<minutes>[0-5]?\d)[分분]| ?(?P<half>[半반]))?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<after>[ap])(?:m\b|\.m\b\.?))?"
)


class Date(NamedTuple):
    year: int | None
    month: int
    day: int


class Time(NamedTuple):
    minutes: int
    """Since midnight."""


def dates_in(text: str, prompt: str = "") -> list[Mention]:
    """Dates and times, in their order."""
    given = {mention.value for mention in dates_in(prompt)} if prompt else set()
    values: list[tuple[re.Match[str], Date | Time]] = [
        *((found, _date(found)) for spelling in _DATES for found in spelling.finditer(text)),
        *((found, _time(found)) for found in _TIME.finditer(text)),
    ]
    mentions: list[Mention] = []
    for found, value in sorted(values, key=lambda pair: pair[0].start()):
        if not mentions or found.start() >= mentions[-1].end:
            mentions.append(Mention(*found.span(), value, value in given))
    return mentions


def typed_date(text: str) -> Date | Time | None:
    """The date or the time, if the plain text is nothing else."""
    for mention in dates_in(text)[:1]:
        if (mention.start, mention.end) == (0, len(text)):
            assert isinstance(mention.value, Date | Time)
            return mention.value
    return None


def is_same(found: object, expected: Date | Time, prompt: str) -> bool:
    if isinstance(found, Date) and isinstance(expected, Date):
        is_understood = found.year is None and str(expected.year) in prompt
        return found[1:] == expected[1:] and (expected.year in (None, found.year) or is_understood)
    return found == expected


def _date(found: re.Match[str]) -> Date:
    month = found["month"].casefold()
    number = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
    return Date(int(found["year"]) if found["year"] else None, number, int(found["day"]))


def _time(found: re.Match[str]) -> Time:
    hour, half = int(found["hour"]), (found["before"] or found["after"] or "").lower()
    if half:
        hour = hour % 12 + 12 * (half in ("p", "午後", "오후"))
    minute = 30 if found["half"] else int(found["minute"] or found["minutes"] or 0)
    return Time(60 * hour + minute)
