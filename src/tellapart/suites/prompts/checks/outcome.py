"""What a check is given, and what it returns."""

from dataclasses import dataclass

_LONGEST = 200


@dataclass(frozen=True)
class Answered:
    prompt: str
    """The last message that the player was sent."""
    text: str
    """Its reply, without the reasoning."""


@dataclass(frozen=True)
class Outcome:
    """Shown as "Expected {expected}, and found {found}"."""

    passed: bool
    expected: str
    found: str
    is_mentioned: bool = False
    """It failed although the right answer is in the reply, which may be a matter of format."""


def excerpt(text: str) -> str:
    """Short, on one line and in quotes."""
    line = " ".join(text[: 4 * _LONGEST].split())
    return f'"{line[:_LONGEST]}..."' if len(line) > _LONGEST else f'"{line}"'
