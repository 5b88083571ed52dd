"""The case format of the lateral suite: a story for the solver, and its hidden solution."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from tellapart.plugin import Case, Text
from tellapart.suites.list_fields import Items, Sentences

Verdict = Literal["yes", "no", "irrelevant"]
MAX_FACTS = 20


def _lower(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.strip().lower() if isinstance(value, str) else value


class Probe(BaseModel):
    """A question whose right answer is known, to measure a host with."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    question: Text
    answer: Annotated[Verdict, BeforeValidator(_lower)]


class Puzzle(Case):
    """A puzzling story and its solution."""

    story: Text = Field(description="All that the solver sees.")
    solution: Text = Field(description="What really happened. The host sees it.")
    facts: Annotated[list[Text], Field(max_length=MAX_FACTS), Sentences] = Field(
        [], description="What a solver must establish to win. By default, the solution."
    )
    probes: Annotated[list[Probe], Items] = Field([], description="To measure a host with.")
    difficulty: Annotated[Literal["easy", "medium", "hard"], BeforeValidator(_lower)] | None = None

    @property
    def key_facts(self) -> list[str]:
        return self.facts or [self.solution]
