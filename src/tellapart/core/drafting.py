"""How a suite has a model draft its cases, for `tellapart draft`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from tellapart.core.cases import Case, CaseT


@dataclass(frozen=True)
class Drafting(Generic[CaseT]):
    prompt: str
    """What to write, and the fields. The form of the reply and the user's idea are added."""
    shortfalls: Callable[[Sequence[CaseT]], Iterable[str]] = lambda _: ()
    """Given valid cases, what they still lack of the prompt's demands. The model is told."""
    plays_controls: bool = False
    """Whether a draft must also pass `check`, as where a case holds scripts."""


def short_of_a_pair(cases: Sequence[Case]) -> Iterator[str]:
    """The shortfalls of a draft that is to be one pair of twins."""
    if len(cases) != 2 or not cases[0].twin:
        yield "Write exactly two cases, with the same twin name."
