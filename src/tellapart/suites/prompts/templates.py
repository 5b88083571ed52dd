"""Fills `{{column}}` in a row's texts with that row's cells."""

import json
import re
from collections.abc import Callable, Set
from difflib import get_close_matches
from typing import Any

from tellapart.plugin import Json, field_name, quoted

MAX_FILLED_CHARACTERS = 50_000_000
"""Over a whole file. One long template on many rows would otherwise fill the memory."""

_PLACEHOLDER = re.compile(r"\{\{([^{}\n]{1,100})\}\}")


def with_texts(value: Any, change: Callable[[str], Any]) -> Any:
    """With each text changed, however deep in lists and tables."""
    if isinstance(value, list):
        return [with_texts(each, change) for each in value]
    if isinstance(value, dict):
        return {name: with_texts(each, change) for name, each in value.items()}
    return change(value) if isinstance(value, str) else value


def placeholders(value: Any) -> set[str]:
    """The names in a text, or in any text of a list or table."""
    names: list[str] = []
    with_texts(value, lambda text: names.extend(_PLACEHOLDER.findall(text)))
    return set(map(field_name, names))


class Filler:
    """For one file."""

    def __init__(self) -> None:
        self._characters_left = MAX_FILLED_CHARACTERS

    def if_a_template(self, value: Any, row: Json, known: Set[str]) -> Any:
        """Text is a template only if it names a column. Any other braces are sent as written."""

        def fill(text: str) -> str:
            names = placeholders(text)
            if any(name in known or get_close_matches(name, known, cutoff=0.8) for name in names):
                return self.filled(text, row, known)
            return text

        return with_texts(value, fill)

    def filled(self, template: str, row: Json, known: Set[str]) -> str:
        def cell(found: re.Match[str]) -> str:
            name = field_name(found[1])
            if name not in known:
                names = ", ".join(sorted(known)) or "none"
                raise ValueError(f"{quoted(found[0])} names no column to fill in. Use: {names}.")
            if name not in row:
                raise ValueError(f"{name} is empty, and {found[0]} needs it. Fill it in.")
            value = row[name]
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            self._count(text)
            return text

        self._count(template)
        return _PLACEHOLDER.sub(cell, template)

    def _count(self, text: str) -> None:
        self._characters_left -= len(text)
        if self._characters_left < 0:
            raise ValueError(
                f"the filled templates exceed {MAX_FILLED_CHARACTERS:,} characters. Split the file."
            )
