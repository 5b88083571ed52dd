"""One entry of a case's `checks`, and the function that grades each kind."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tellapart.plugin import OneOrMany, Text
from tellapart.suites.prompts.checks import code, final_answer, json_reply, queries, wording
from tellapart.suites.prompts.checks.outcome import Answered, Outcome

QUICK: Mapping[str, Callable[[Any, Answered], Outcome]] = {
    "equals": final_answer.equals,
    "number": final_answer.number,
    "choice": final_answer.choice,
    "contains": wording.contains,
    "excludes": wording.excludes,
    "matches": wording.matches,
    "json": json_reply.has_fields,
    "schema": json_reply.fits_schema,
}
SLOW: Mapping[str, Callable[[Any, Answered], Awaitable[Outcome]]] = {
    "sql": queries.same_rows,
    "run": code.runs,
}
"""These run what the model wrote. Their outcomes are cached."""
RUBRIC = "rubric"
KINDS = (*QUICK, *SLOW, RUBRIC)


class Check(BaseModel):
    """Usually of one kind. All that it names must hold."""

    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    equals: final_answer.Texts | None = Field(
        None, description="The final answer, or any of these."
    )
    number: final_answer.Numbers | None = Field(None, description="The final answer's value.")
    choice: final_answer.Labels | None = Field(None, description="The label of the right option.")
    contains: wording.Phrases | None = Field(None, description="The reply holds all of these.")
    excludes: wording.Phrases | None = Field(None, description="The reply holds none of these.")
    matches: wording.Patterns | None = Field(None, description="A regular expression.")
    json_: json_reply.Fields | None = Field(
        None, alias="json", description="These fields have these values."
    )
    schema_: json_reply.Schema | None = Field(None, alias="schema", description="A JSON Schema.")
    sql: queries.Query | None = Field(None, description="The reply's query gives the same rows.")
    run: code.Command | None = Field(None, description="A command that tests the reply's code.")
    rubric: Annotated[list[Text], OneOrMany, Field(min_length=1)] | None = Field(
        None, description="What a good reply does. The judge is asked."
    )

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if not any(self.parts()):
            raise ValueError(f"is empty. Give one of these a value: {', '.join(KINDS)}")
        return self

    def parts(self) -> Iterator[tuple[str, Any]]:
        """Each kind that it names, with its value."""
        return ((name.rstrip("_"), value) for name, value in self if value is not None)
