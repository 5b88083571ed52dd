"""Removes API keys from text that is stored or printed."""

import re
from collections.abc import Iterable

_MAX_QUOTED_CHARACTERS = 400
_MIN_DISTINCT_LENGTH = 8
"""A shorter key may be part of another word."""
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=%\w\w)|(?<=\\[nrt]))"


def redact(text: str, keys: Iterable[str]) -> str:
    for key in sorted(filter(None, keys), key=len, reverse=True):
        pattern = re.escape(key)
        if len(key) < _MIN_DISTINCT_LENGTH:
            pattern = rf"{_WORD_START}{pattern}(?![A-Za-z0-9])"
        text = re.sub(pattern, "[key]", text)
    return text


def redact_answer(text: str, keys: Iterable[str]) -> str:
    """A key such as "none" or "1234" is also a word, and replacing that would change a grade."""
    for key in keys:
        is_word = len(key) < _MIN_DISTINCT_LENGTH and (key.isalpha() or key.isdigit())
        text = redact_labelled(text, key) if is_word else redact(text, [key])
    return text


def redact_labelled(text: str, key: str) -> str:
    """Redacts the key only after a label such as "Bearer" or "api_key="."""
    as_key = rf"""((?i:bearer|api.?key|key(?=[:=]))[\s:="']{{1,4}}){re.escape(key)}\b"""
    return re.sub(as_key, r"\1[key]", text) if key else text


def quote_error(text: str, keys: Iterable[str]) -> str:
    """One short, printable line. It is redacted first, since a truncated key would be missed."""
    line, half = " ".join(redact(text, keys).split()), _MAX_QUOTED_CHARACTERS // 2
    if len(line) > _MAX_QUOTED_CHARACTERS:
        line = f"{line[:half]} ... {line[-half:]}"
    return "".join(filter(str.isprintable, line))
