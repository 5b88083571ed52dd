"""Reads JSON and JSON Lines, both as a sequence of JSON values, whatever the suffix."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tellapart.files.record import (
    Fault,
    Record,
    RepeatedField,
    field_name,
    is_too_deep,
    quoted,
    records_from,
    too_deep,
    unique_fields,
)

_SPACE = re.compile(r"\s*")
_WRAPPER = re.compile(r'\{\s*"cases"\s*:\s*(?=\[)', re.IGNORECASE)


def read_json(text: str) -> list[Record]:
    records = records_from(_Scanner(text).items())
    for record in records:
        try:
            json.dumps(record.fields, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise Fault(
                f"from {record.place}",
                f"{quoted(error.object[error.start])} is half of a character (a lone surrogate). "
                "Remove it, or type the character again.",
            ) from None
    return records


class _Scanner:
    """Leaves parsing to `json`, and steps through outer lists only to learn each item's line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(object_pairs_hook=unique_fields)
        self._position = 0
        self._line = 1

    def items(self) -> Iterator[tuple[Any, str]]:
        self._move_to(0)
        while self._position < len(self._text):
            place = f"line {self._line}"
            value, end = self._decode()
            wrapper = _WRAPPER.match(self._text, self._position)
            if wrapper and [field_name(key) for key in value] == ["cases"]:
                self._move_to(wrapper.end())
                (value,) = value.values()
            if isinstance(value, list):
                yield from self._list_items(len(value))
            else:
                yield value, place
            self._move_to(end)

    def _list_items(self, count: int) -> Iterator[tuple[Any, str]]:
        for _ in range(count):
            self._move_to(self._position + 1)  # Past the bracket or comma.
            value, end = self._decode()
            yield value, f"line {self._line}"
            self._move_to(end)

    def _move_to(self, position: int) -> None:
        space = _SPACE.match(self._text, position)
        end = space.end() if space else position
        self._line += self._text.count("\n", self._position, end)
        self._position = end

    def _decode(self) -> tuple[Any, int]:
        place = f"line {self._line}"
        try:
            value, end = self._decoder.raw_decode(self._text, self._position)
        except json.JSONDecodeError as error:
            raise Fault(
                f"line {error.lineno}, column {error.colno}",
                f"this is not valid JSON ({error.msg.removesuffix(' at')}). Look here or just "
                "before for a missing or extra comma, double quote or bracket, or a comment.",
            ) from None
        except RepeatedField as error:
            raise Fault(f"from {place}", str(error)) from None
        except RecursionError:
            raise too_deep(place) from None
        except ValueError:
            raise Fault(place, "a number has too many digits. Put it in quotes.") from None
        if is_too_deep(value):
            raise too_deep(place)
        return value, end
