"""Numbers, lists and outside text, written for people."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from tellapart.core.score_spec import Metric

UNKNOWN = "unknown"
_MOST_NAMES = 4
# Control codes but tab and newline, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(names: Sequence[str], most: int = _MOST_NAMES) -> str:
    """Such as "a, b and c". A long list ends in a count."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def escape_controls(text: str) -> str:
    """The text with its escape codes spelled out, so that a terminal shows and never obeys them."""
    if text.replace("\n", "").isprintable():  # Most text is, and this is quicker.
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def span(numbers: Collection[int]) -> str:
    least, most = min(numbers), max(numbers)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tokens(number: float | None) -> str:
    return UNKNOWN if number is None else f"{number:,.0f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return UNKNOWN
    if 0 < amount < 0.001:
        # Four places would show fewer than two significant figures.
        return f"${two_figures(amount)}"
    return f"${amount:,.4f}" if 0 < amount < 1 else f"${amount:,.2f}"


def two_figures(value: float) -> str:
    return f"{Decimal(f'{value:.1e}'):f}"


def plain_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 2):g}"


def measure(value: float | None, metric: Metric) -> str:
    if value is None:
        return "-"
    if metric.is_cost_of_a_pass:
        return dollars(value)
    return f"{value:.1%}" if metric.percent else plain_number(value)
