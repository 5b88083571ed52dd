"""A user's regular expression, with limits on its time and memory."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from tellapart.plugin import Unmeasured, quoted

if TYPE_CHECKING:
    import regex

SECONDS = 1.0
_LARGEST = 100_000
_TOKEN = re.compile(
    r"\\[pPN]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{ *(?P<least>\d+)[\d, ]*\}|.", re.DOTALL
)


@lru_cache(maxsize=64)
def compiled(pattern: str) -> "regex.Pattern[str]":
    """Raises ValueError, with a remedy."""
    import regex

    if _unrolled_size(pattern) > _LARGEST:
        raise ValueError(f"{quoted(pattern)} repeats too much to compile. Lower its {{counts}}")
    try:
        return regex.compile(pattern, cache_pattern=False)
    except Exception as error:  # Its parser raises many kinds besides regex.error.
        raise ValueError(
            f"{quoted(pattern)} is not a regular expression ({error}). "
            "Put a backslash before a sign that stands for itself"
        ) from None


def search(pattern: str, text: str) -> str | None:
    """The first match. The timeout also bounds the memory that backtracking takes."""
    try:
        found = compiled(pattern).search(text, timeout=SECONDS)
    except (TimeoutError, MemoryError):
        raise Unmeasured(
            f"The pattern {quoted(pattern)} took too long on this reply. "
            "Simplify it: avoid a repeat inside a repeat, such as (a+)+."
        ) from None
    return found[0] if found else None


def _unrolled_size(pattern: str) -> int:
    """The compiler copies a repeated part as many times as it must at least occur."""
    groups, last = [0], 0
    for token in _TOKEN.finditer(pattern):
        if token[0] == "(":
            groups.append(0)
        elif token[0] == ")" and len(groups) > 1:
            last = groups.pop()
            groups[-1] += last
        elif token["least"] or token[0] == "+":
            copies = last * int((token["least"] or "1")[:9])
            groups[-1] += copies
            last += copies
        elif not token[0].isspace():  # In verbose mode, a space may come before a count.
            groups[-1] += 1
            last = 1
        if last > _LARGEST:
            break
    return sum(groups)
