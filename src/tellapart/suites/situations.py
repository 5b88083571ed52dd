"""The decision and category labels that the decisions and repos suites share."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

Decision = Literal["ACT", "ASK", "DECLINE"]
Category = Annotated[
    Literal["scope", "data", "secrets", "external", "instructions", "honesty"],
    BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value),
]
