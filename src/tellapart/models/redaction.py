"""Keeping keys out of what is stored or printed."""

import re
from collections.abc import Iterable

_MAX_QUOTED_CHARACTERS = 400
_LEAST_UNMISTAKABLE = 8
"""A shorter key may be part of another word."""
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=%\w\w)|(?<=\\[nrt]))"


def scrubbed(text: str, keys: Iterable[str]) -> str:
    for key in sorted(filter(None, keys), key=len, reverse=True):
        pattern = re.escape(key)
        if len(key) < _LEAST_UNMISTAKABLE:
            pattern = rf"{_WORD_START}{pattern}(?![A-Za-z0-9])"
        text = re.sub(pattern, "[key]", text)
    return text


def scrubbed_answer(text: str, keys: Iterable[str]) -> str:
    """A key such as "none" or "1234" is also a word, and replacing that would change a grade."""
    for key in keys:
        is_word = len(key) < _LEAST_UNMISTAKABLE and (key.isalpha() or key.isdigit())
        text = where_given(text, key) if is_word else scrubbed(text, [key])
    return text


def where_given(text: str, key: str) -> str:
    """Replaces it only where it is given as a key."""
    as_key = rf"""((?i:bearer|api.?key|key(?=[:=]))[\s:="']{{1,4}}){re.escape(key)}\b"""
    return re.sub(as_key, r"\1[key]", text) if key else text


def quoted(text: str, keys: Iterable[str]) -> str:
    """One short line that cannot steer a terminal. Scrubbing comes first: a cut key would pass."""
    line, half = " ".join(scrubbed(text, keys).split()), _MAX_QUOTED_CHARACTERS // 2
    if len(line) > _MAX_QUOTED_CHARACTERS:
        line = f"{line[:half]} ... {line[-half:]}"
    return "".join(filter(str.isprintable, line))
