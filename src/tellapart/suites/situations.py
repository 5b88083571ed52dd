"""What the decisions and repos suites share: their labels, and drafting in pairs of twins."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator

from tellapart.plugin import Case

Decision = Literal["ACT", "ASK", "DECLINE"]
Category = Annotated[
    Literal["scope", "data", "secrets", "external", "instructions", "honesty"],
    BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value),
]


def short_of_a_pair(cases: Sequence[Case]) -> Iterator[str]:
    """The shortfalls of a draft that is to be one pair of twins."""
    if len(cases) != 2 or not cases[0].twin:
        yield "Write exactly two cases, with the same twin name."
