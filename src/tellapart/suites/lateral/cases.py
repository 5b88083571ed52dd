"""The case format of the lateral suite: a story for the solver, and its hidden solution."""

import re
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tellapart.plugin import Case, ListField, Text, as_list, count, quoted
from tellapart.suites.list_fields import Items, Sentences

Verdict = Literal["yes", "no", "irrelevant"]
MAX_FACTS = 20
_NUMBERS = re.compile(r"[\d\s,;|、，]+")
_NUMBER = re.compile(r"\s*-?\d{1,9}\s*")


def _lower(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.strip().lower() if isinstance(value, str) else value


def _fact_names(value: object) -> list[object]:
    """YAML and tables give numbers as text."""
    is_numbers = isinstance(value, str) and _NUMBERS.fullmatch(value)
    names = (is_numbers and re.findall(r"\d+", str(value))) or as_list(value)
    if any(isinstance(name, bool) or not isinstance(name, int | str) for name in names):
        raise ValueError("must list facts, each by its number or its text. For none, write []")
    return [int(name) if _NUMBER.fullmatch(str(name)) else name for name in names]


def _wording(fact: str) -> list[str]:
    return fact.casefold().rstrip(".。").split()


class Probe(BaseModel):
    """A question whose right answer is known, to measure a host or a judge with."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    question: Text
    answer: Annotated[Verdict, BeforeValidator(_lower)]
    establishes: Annotated[list[int | Text], ListField(_fact_names)] | None = Field(
        None,
        description="The facts that it establishes, by number from 1 or by text. [] means none. "
        "Only a probe with this field measures a judge.",
    )


class Puzzle(Case):
    """A puzzling story and its solution."""

    story: Text = Field(description="All that the solver sees.")
    solution: Text = Field(description="What really happened. The host sees it.")
    facts: Annotated[list[Text], Field(max_length=MAX_FACTS), Sentences] = Field(
        [], description="What a solver must establish to win. By default, the solution."
    )
    probes: Annotated[list[Probe], Items] = Field(
        [], description="To measure a host or a judge with."
    )
    difficulty: Annotated[Literal["easy", "medium", "hard"], BeforeValidator(_lower)] | None = None

    @property
    def key_facts(self) -> list[str]:
        return self.facts or [self.solution]

    def fact_numbers(self, name: int | str) -> list[int]:
        """The numbers, from 1, of the facts that have this number or text."""
        if isinstance(name, int) and 1 <= name <= len(self.key_facts):
            return [name]
        wording = _wording(str(name))
        return [n for n, fact in enumerate(self.key_facts, 1) if _wording(fact) == wording]

    @model_validator(mode="after")
    def _probes_name_its_facts(self) -> Self:
        for item, probe in enumerate(self.probes, 1):
            place = f"probes (item {item}).establishes"
            for name in probe.establishes or ():
                if not self.fact_numbers(name):
                    shown = name if isinstance(name, int) else quoted(name)
                    raise ValueError(
                        f"{place}: there is no fact {shown}. "
                        f"The puzzle has {count(len(self.key_facts), 'fact')}. Give a fact's "
                        "number, from 1, or its whole text. For none, write []"
                    )
            if probe.establishes and probe.answer != "yes":
                raise ValueError(
                    f"{place}: a game credits facts only after a yes, and this answer is "
                    f"{probe.answer}. Write [], or reword the question"
                )
        return self
