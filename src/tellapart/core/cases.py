"""A case, the types of its fields, and a set of cases."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PrivateAttr,
)

from tellapart.core import keys
from tellapart.core.messages import Json


def _verbatim(value: Any) -> Any:
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, int | float):
        value = str(value)
    if not isinstance(value, str):
        return value
    if re.search("[\ud800-\udfff]", value):
        raise ValueError("holds half of a character (a lone surrogate). Type it again")
    if "\0" in value:
        raise ValueError("holds a NUL character. Remove it")
    if not value.strip():
        raise ValueError("is empty. Fill it in")
    return re.sub("\r\n?", "\n", value)


def _text(value: Any) -> Any:
    text = _verbatim(value)
    return unicodedata.normalize("NFC", text).strip() if isinstance(text, str) else text


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


class ListField(BeforeValidator):
    """Makes a list, and tells editors that a single value will do as well."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        listed = handler(schema)
        return {"anyOf": [listed, listed.get("items", {})]}


# Trimmed and normalised, so that a file saved by another program keeps its fingerprints.
Text = Annotated[str, BeforeValidator(_text)]
# As written, but for the line ending, which the program that saved the file chose.
Verbatim = Annotated[str, BeforeValidator(_verbatim)]
OneOrMany = ListField(as_list)


class Case(BaseModel):
    """The fields that every suite's cases have."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Text = Field(description="A name for the case, unique among the suite's cases.")
    twin: Text | None = Field(
        None, description="Cases with the same twin name count as one piece of evidence."
    )
    labelled_by: Text | None = Field(None, description="Who chose the right answer.")
    drafted_by: Annotated[list[Text], OneOrMany] = Field(
        default=[], description="The model that wrote the case, by each of its names."
    )
    _first_id: str | None = PrivateAttr(None)
    keeps_spaces: ClassVar[bool] = False
    """Whether it is given a table's cells untrimmed."""
    other_columns: ClassVar[Sequence[str]] = ()
    """Names besides its fields that mark a table's header. `row_reader` converts them."""

    def content(self) -> Json:
        # Without defaults, a field that a later release adds leaves fingerprints alone.
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def row_reader(cls, rows: Sequence[Json], columns: Sequence[str]) -> Callable[[Json], Json]:
        """Given a whole file: what turns one of its rows into fields, or raises ValueError."""
        return dict

    @classmethod
    def with_unique_ids(cls, cases: Sequence[Self]) -> Sequence[Self]:
        """For a type that makes up ids, which may clash within a set."""
        return cases

    def linked_files(self) -> Sequence[Path]:
        """The files that it refers to. They are not read as cases, and may be edited too."""
        return ()


CaseT = TypeVar("CaseT", bound=Case)


def first_id(case: Case) -> str:
    """The id under which it was first stored. Its keys and its draw keep that one."""
    return case._first_id or case.id


def with_first_id(case: CaseT, first: str) -> CaseT:
    if first == first_id(case):
        return case
    copy = case.model_copy()
    copy._first_id = first
    return copy


def as_first_stored(case: CaseT) -> CaseT:
    first = first_id(case)
    return case if first == case.id else case.model_copy(update={"id": first})


def case_key(suite: str, case: Case) -> str:
    return keys.case(suite, as_first_stored(case).content())


@dataclass(frozen=True)
class CaseSet:
    source: str
    """Where the cases came from, in a form that `load_cases` takes back."""
    public: bool
    cases: Sequence[Case]
    digest: str | None = None
    """Of the user's files, so that `report` sees an edit without parsing them."""
    earlier_keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By id: stored versions of a case that differ from it in nothing that a player sees."""
    moved_from: str | None = None
    """The stored source, gone now, that held these cases."""
    _keys: dict[str, dict[str, str]] = field(default_factory=dict, init=False, compare=False)

    def keys(self, suite: str) -> dict[str, str]:
        """Each case's key, by id."""
        if suite not in self._keys:
            self._keys[suite] = {case.id: case_key(suite, case) for case in self.cases}
        return self._keys[suite]

    def first(self, limit: int | None) -> list[Case]:
        """The first cases, and any twin that they would leave behind."""
        head, rest = self.cases[:limit], self.cases[limit or len(self.cases) :]
        twins = {case.twin for case in head if case.twin}
        return [*head, *(case for case in rest if case.twin in twins)]
