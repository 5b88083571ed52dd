"""Reads the cases in one file. A field that the suite does not know is taken for a note."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Generic

from pydantic import ValidationError

from tellapart.core.cases import CaseT
from tellapart.core.messages import Json
from tellapart.core.text import listed
from tellapart.files.coercion import Shape, field_types, model_of
from tellapart.files.notes import is_plainly_a_note, likely_meant
from tellapart.files.reader import read_records
from tellapart.files.record import Record, quoted
from tellapart.files.validation import validate_each


class CaseFile(Generic[CaseT]):
    def __init__(self, path: Path, kind: type[CaseT]) -> None:
        self._path, self._kind = path, kind
        self._known = [*_names(kind), *kind.other_columns]
        self._notes: dict[str, None] = {}
        self.linked: set[Path] = set()
        """The files that its cases name, as far as it has been read."""

    def read(self) -> list[tuple[CaseT, Record]]:
        kind = self._kind
        records = read_records(self._path, columns=[*field_types(kind), *kind.other_columns])
        columns = dict.fromkeys(name for each in records for name in each.columns or each.fields)
        to_fields = kind.row_reader([self._row(each) for each in records], list(columns))
        shape = Shape(kind, records)

        def case_from(record: Record) -> CaseT:
            return self._validated(shape.fit(Record(to_fields(self._row(record)), record.place)))

        try:
            return validate_each(self._path, records, kind, case_from)
        finally:
            if unsure := [quoted(name) for name in self._notes if not is_plainly_a_note(name)]:
                logging.getLogger(__name__).warning(
                    "%s: taking %s for notes, which no player or grader sees.",
                    *(self._path, listed(unsure)),
                )

    def _row(self, record: Record) -> Json:
        return {**record.fields, **record.untrimmed} if self._kind.keeps_spaces else record.fields

    def _validated(self, fields: Json) -> CaseT:
        """Only the type can say which names it refuses, since it may convert some itself."""
        fields = {name: value for name, value in fields.items() if name not in self._notes}
        context = {"folder": self._path.parent, "linked": self.linked}
        try:
            return self._kind.model_validate(fields, context=context)
        except ValidationError as error:
            unknown = [
                name
                for each in error.errors()
                if each["type"] == "extra_forbidden" and len(each["loc"]) == 1
                if (name := str(each["loc"][0])) in fields
            ]
            meant = {name: likely_meant(name, self._known) for name in unknown}
            if notes := [name for name in unknown if not meant[name]]:
                self._notes |= dict.fromkeys(notes)
                return self._validated(fields)
            if not unknown:
                raise
            name = unknown[0]
            raise ValueError(
                f"{name} is not a known field. Did you mean {meant[name]}? "
                f"If it is a note, call it note_{name}."
            ) from None


def _names(kind: type[CaseT]) -> Iterator[str]:
    for name, field_type in field_types(kind).items():
        yield name
        if inner := model_of(field_type):
            yield from (f"{name}.{each}" for each in field_types(inner))
