"""Controls: scripted players whose scores are known, to test a grader."""

import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from tellapart.core.cases import CaseT
from tellapart.core.messages import Message
from tellapart.core.trial_context import TrialContext

Ranges = Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class ControlInput(Generic[CaseT]):
    """What a control sees. Unlike a model, it sees the whole case."""

    case: CaseT
    role: str
    messages: Sequence[Message]
    rng: random.Random
    repeat: int = 1
    context: TrialContext = field(default_factory=lambda: TrialContext({}, random.Random(0)))
    """The suite's seed and cache, for a case that play generates. It has nobody to ask."""


@dataclass(frozen=True)
class Control(Generic[CaseT]):
    name: str
    answer: Callable[[ControlInput[CaseT]], str | Awaitable[str]]
    ranges: Callable[[Sequence[CaseT]], Ranges] = lambda _: {}
    """Where `score` and other metrics must lie on these cases. A scripted judge needs none."""
    least_trials: int = 1
    """A control that answers by chance is repeated until it has this many trials."""
    replies: Callable[[CaseT], int] | None = None
    """How many different replies it has for a case, one for each repeat. `check` plays them all,
    and leaves out a case for which it has none."""
