"""A record of any format, and the faults that all formats share."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tellapart.core.fields import MAX_DEPTH


@dataclass(frozen=True)
class Record:
    """One case or row, and where it stands, such as "line 12" or "sheet Cases, row 4"."""

    fields: dict[str, Any]
    place: str


class Fault(Exception):
    """A fault within a file. `read_records` adds the file's name."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(f"{place}: {message}")


def too_deep(place: str) -> Fault:
    return Fault(place, f"values are nested more than {MAX_DEPTH} deep. Flatten them.")


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def field_name(text: str) -> str:
    """The one spelling of a field's name: " Follow-Up" and "ｆｏｌｌｏｗ up" are "follow_up"."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("\ufeff", "")
    return re.sub(r"[\s-]+", "_", folded.strip())


def quoted(value: object) -> str:
    """A user's value for a message: short, on one line, and free of escape codes."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def records_from(items: Iterable[tuple[Any, str]]) -> list[Record]:
    """Records from parsed values and their places. Blanks count as absent, as empty cells do."""
    records = []
    for value, place in items:
        if value is None:
            continue
        if not isinstance(value, dict):
            raise Fault(
                place,
                f"expected named fields, but found {quoted(value)}. "
                "Write each record as names with values, such as id: first.",
            )
        fields: dict[str, Any] = {}
        for key, content in value.items():
            name = field_name(key)
            if name in fields:
                raise Fault(place, f"the field {quoted(name)} is given twice. Remove one.")
            fields[name] = content
        filled = {name: content for name, content in fields.items() if not is_blank(content)}
        records.append(Record(filled, place))
    return records
