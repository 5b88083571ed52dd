"""The stored record of each turn of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tellapart.suites.lateral.cases import Verdict


@dataclass(frozen=True)
class Credit:
    fact: int
    """An index into the puzzle's facts."""
    quote: str


@dataclass(frozen=True)
class Turn:
    question: str
    verdict: Verdict | Literal["void"]
    """A void turn broke the rules of the game, and was not put to the host."""
    credits: Sequence[Credit] = ()
    """The facts that it was the first to establish."""
