"""What a suite is made of. The runner and the report know suites only through this module.

One trial goes case -> play -> examine -> score. Each stage has its own fingerprint, so a change
repeats only the stages that it touches.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

from pydantic import BaseModel, ConfigDict

from tellapart.core.cases import Case, CaseT
from tellapart.core.context import Table
from tellapart.core.controls import Control
from tellapart.core.messages import AgentTask, Json
from tellapart.core.players import PLAYER
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import Attachment

RoleStage = Literal["play", "steer", "examine"]
"""What a change of a role's model repeats.

A role that steers is a grader that is asked during play, as a judge who says when a game is won.
Under a new one, play is replayed from the journal, and only what the journal lacks is paid for.
"""


class Options(BaseModel):
    """A suite's table in tellapart.toml."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Score:
    value: float
    reason: str
    metrics: Mapping[str, float | None] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    """Words to group trials by, such as a category."""
    failure: str | None = None
    """The player's own fault, in a word or two. The trial then gets the worst score."""
    series: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Runs of numbers for the card's charts."""
    attachments: Sequence[Attachment] = ()


@dataclass(frozen=True)
class Conditions:
    """Whatever, besides the case and the players, can change each stage's result."""

    play: Json = field(default_factory=dict)
    examine: Json = field(default_factory=dict)
    score: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Estimate:
    """What one trial is likely to ask of one role."""

    calls: float
    input_tokens: float
    output_tokens: float


@dataclass(frozen=True)
class Drafting(Generic[CaseT]):
    """How a model drafts a suite's cases."""

    prompt: str
    """What to write, and the fields. The form of the reply and the user's idea are added."""
    shortfalls: Callable[[Sequence[CaseT]], Iterable[str]] = lambda _: ()
    """What valid cases lack of what the prompt asks for, in sentences for the model."""
    plays_controls: bool = False
    """Whether a draft must also pass `check`, as where a case holds scripts."""


def short_of_a_pair(cases: Sequence[Case]) -> Iterator[str]:
    """The shortfalls of a draft that is to be one pair of twins."""
    if len(cases) != 2 or not cases[0].twin:
        yield "Write exactly two cases, with the same twin name."


class Suite(ABC, Generic[CaseT]):
    score_spec: ClassVar[ScoreSpec]
    case_type: type[CaseT]
    options_type: ClassVar[type[Options]] = Options
    roles: ClassVar[Mapping[str, RoleStage]] = {}
    """Roles besides the player, each with the stage that a change of its model repeats."""
    samples: ClassVar[Mapping[str, Path]] = {}
    """Shipped sets of cases by name. The first is the default."""
    example: ClassVar[str] = ""
    """YAML that `init` writes, commented out, into a new workspace."""
    drafting: Drafting[CaseT] | None = None
    """Without it, `draft` refuses the suite."""
    agent_task: ClassVar[AgentTask | None] = None
    """Without it, the suite has no agent mode."""
    controls: Sequence[Control[CaseT]] = ()
    scripted_helpers: Mapping[str, Control[CaseT]] = {}
    """By role: who helps the controls when no model is named."""
    calibrations: ClassVar[Mapping[str, type["Suite[Any]"]]] = {}
    """By role: a suite that measures how well a model fills it."""
    hint_for_people: ClassVar[str] = ""
    """Shown to a person who plays in the terminal. Without it, the suite is for models only."""

    demo_options: ClassVar[Json] = {}
    """Options under which the controls finish quickly."""
    demo_controls: ClassVar[Sequence[str]] = ()
    """The controls that `demo` plays, if not all."""

    def __init__(self, options: Any) -> None:
        self.options = options

    @property
    def is_steered(self) -> bool:
        return "steer" in self.roles.values()

    def helper_name(self, role: str) -> str | None:
        """The player who fills a role: by default, the option of the same name."""
        return getattr(self.options, role, None)

    def missing_requirement(self) -> str | None:
        """What this machine needs before the suite can be played, and how to get it."""
        return None

    def conditions(self) -> Conditions:
        return Conditions(play=self.options.model_dump(mode="json", exclude_defaults=True))

    def played_part(self, case: CaseT) -> Json:
        """The part of a case that play depends on. Editing the rest costs no call."""
        return case.content()

    def estimate(self, case: CaseT) -> Mapping[str, Estimate]:
        return {PLAYER: Estimate(1, rough_tokens(str(self.played_part(case))), 300)}

    def faults(self, cases: Sequence[CaseT]) -> list[tuple[CaseT, str]]:
        """What is wrong with cases that are each valid alone."""
        return []

    def self_checks(self) -> Mapping[str, bool]:
        """Claims about the grader's own reference, and whether each holds."""
        return {}

    @abstractmethod
    async def play(self, case: CaseT, table: Table) -> Json:
        """Talks to the player and returns what happened."""

    async def examine(self, case: CaseT, play: Json, table: Table) -> Json:
        """Gathers evidence about a play: asks a judge or runs submitted code."""
        return {}

    @abstractmethod
    def score(self, case: CaseT, play: Json, evidence: Json) -> Score:
        """A pure function of what the two stages recorded."""


def rough_tokens(text: str) -> float:
    """Four bytes a token is near enough for English, Japanese and Korean alike."""
    return len(text.encode("utf-8", "replace")) / 4
