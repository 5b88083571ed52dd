"""Keeping keys out of what is stored or printed."""

import re
from collections.abc import Iterable

_MAX_QUOTED_CHARACTERS = 400
_LEAST_UNMISTAKABLE = 8
"""A shorter key may be part of another word."""


def scrubbed(text: str, keys: Iterable[str]) -> str:
    for key in sorted(filter(None, keys), key=len, reverse=True):
        edge = r"(?<![A-Za-z0-9]){}(?![A-Za-z0-9])" if len(key) < _LEAST_UNMISTAKABLE else "{}"
        text = re.sub(edge.format(re.escape(key)), "[key]", text)
    return text


def scrubbed_answer(text: str, keys: Iterable[str], longest_word: int) -> str:
    """A key such as "none" or "1234" is also a word, and replacing that would change a grade.

    So one of up to `longest_word` letters or digits goes only where it is given as a key.
    """
    for key in filter(None, keys):
        if len(key) <= longest_word and (key.isalpha() or key.isdigit()):
            as_key = rf"""((?i:bearer|api.?key|key(?=[:=]))[\s:="']{{1,4}}){re.escape(key)}\b"""
            text = re.sub(as_key, r"\1[key]", text)
        else:
            text = scrubbed(text, [key])
    return text


def quoted(text: str, keys: Iterable[str]) -> str:
    """One short line that cannot steer a terminal. Scrubbing comes first: a cut key would pass."""
    line, half = " ".join(scrubbed(text, keys).split()), _MAX_QUOTED_CHARACTERS // 2
    if len(line) > _MAX_QUOTED_CHARACTERS:
        line = f"{line[:half]} ... {line[-half:]}"
    return "".join(filter(str.isprintable, line))
