"""JSON and JSON Lines. Both are a run of JSON values, so either suffix reads either."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tellapart.core.fields import is_too_deep
from tellapart.files.record import Fault, Record, field_name, quoted, records_from, too_deep

_SPACE = re.compile(r"\s*")
_WRAPPER = re.compile(r'\{\s*"cases"\s*:\s*(?=\[)', re.IGNORECASE)


class _RepeatedKey(Exception):
    pass


def read_json(text: str) -> list[Record]:
    records = records_from(_Scanner(text).items())
    for record in records:
        _check_characters(record.fields, record.place)
    return records


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = {}
    for key, value in pairs:
        if key in result:
            raise _RepeatedKey(key)
        result[key] = value
    return result


def _check_characters(value: Any, place: str) -> None:
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise Fault(
            f"from {place}",
            f"{quoted(error.object[error.start])} is half of a character (a lone surrogate). "
            "Remove it, or type the character again.",
        ) from None


class _Scanner:
    """Leaves parsing to `json`, and steps through outer lists only to learn each item's line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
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
        except _RepeatedKey as error:
            raise Fault(
                f"from {place}", f"the field {quoted(error)} is given twice. Remove one."
            ) from None
        except RecursionError:
            raise too_deep(place) from None
        except ValueError:
            raise Fault(place, "a number has too many digits. Put it in quotes.") from None
        if is_too_deep(value):
            raise too_deep(place)
        return value, end
