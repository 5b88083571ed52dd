"""The fields that every case has, and a set of cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from tellapart.core import keys
from tellapart.core.fields import OneOrMany, Text
from tellapart.core.messages import Json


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

    def content(self) -> Json:
        # Without defaults, a field that a later release adds leaves fingerprints alone.
        return self.model_dump(mode="json", exclude_defaults=True)


def case_key(suite: str, case: Case) -> str:
    return keys.case(suite, case.content())


CaseT = TypeVar("CaseT", bound=Case)


@dataclass(frozen=True)
class CaseSet:
    source: str
    """Where the cases came from, in a form that `load_cases` takes back."""
    public: bool
    cases: Sequence[Case]

    def first(self, limit: int | None) -> list[Case]:
        """The first cases, and any twin that they would leave behind."""
        head, rest = self.cases[:limit], self.cases[limit or len(self.cases) :]
        twins = {case.twin for case in head if case.twin}
        return [*head, *(case for case in rest if case.twin in twins)]
