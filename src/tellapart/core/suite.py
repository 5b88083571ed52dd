"""The suite interface. The runner and the commands know a suite only through this module.

One trial goes case -> play -> examine -> score. Each stage has its own key, so a change repeats
only the stages that it touches.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

from pydantic import BaseModel, ConfigDict, create_model

from tellapart.core.cases import CaseT
from tellapart.core.command_line import CommandLine
from tellapart.core.controls import Control
from tellapart.core.explanation import Block, TrialRecord
from tellapart.core.messages import Json
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trial_context import TrialContext
from tellapart.core.trials import Attachment, JudgedReply


class Options(BaseModel):
    """A suite's table in tellapart.toml. `--set` reaches each field."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Role:
    """A model that a suite needs besides the player. An option and a flag of its name fill it."""

    about: str
    """For the flag's help, such as "who grades the replies"."""
    stage: Literal["play", "examine", "both"] = "examine"
    """Where it is asked. A new model in a `play` role means new plays; in an `examine` role, only
    new grades. `both` is a judge that is asked during play too, say to end a game that is won.
    Under a new one, play is replayed from the journal, and only new calls are paid for."""
    required: bool = True
    control: Control[Any] | None = None
    """A script that fills the role when only controls play, so that `check` is free."""
    default_to: str | None = None
    """Another role, whose model fills this one unless the user names one."""
    calibration: "type[CalibrationSuite[Any]] | None" = None
    """What `check --ROLE PLAYER` plays, to measure a model in this role."""
    needed_by: Callable[[Any], bool] | None = None
    """For a role that is not required: the cases that cannot be graded without it."""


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
    """Lists of numbers, for charts."""
    attachments: Sequence[Attachment] = ()
    judged: JudgedReply | None = None
    """Set it if the value is a judge's 1 or 0, so that the user can review that grade."""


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
    """How `tellapart draft` has a model write cases for a suite."""

    prompt: str
    """What to write, and the fields. The form of the reply and the user's idea are added."""
    shortfalls: Callable[[Sequence[CaseT]], Iterable[str]] = lambda _: ()
    """Given valid cases, what they still lack of the prompt's demands. The model is told."""
    plays_controls: bool = False
    """Whether a draft must also pass `check`, as where a case holds scripts."""


@dataclass(frozen=True)
class AgentSetup:
    """What an agent needs besides its folder."""

    variables: Mapping[str, str] = field(default_factory=dict)
    """Environment variables."""
    hidden: Sequence[Path] = ()
    """Folders that it should not read. Not every agent can be kept from them."""


@dataclass(frozen=True)
class AgentTask(Generic[CaseT]):
    """How an agent, a program that works in a folder with its own tools, plays a suite.

    Each `ask` gives it a new folder, and tells it to do the TASK.md there.
    The suite gets back the JSON object `{"files": {name: text}, "message": text}`.
    """

    collect: Callable[[CaseT, Path], Mapping[str, str]]
    """The files to grade, when the agent is done. Raises InputError if there is too much."""
    files: Mapping[str, str] = field(default_factory=dict)
    """What the folder holds in every case, by name."""
    prepare: Callable[[CaseT, Path], AgentSetup | None] | None = None
    """Writes one case's own files into the folder, from the case's `played_part` alone."""
    depends_on: Callable[[CaseT], Json] | None = None
    """All that `prepare` reads. With it, an option that only other players see repeats no call."""


def rough_tokens(text: str) -> float:
    """Four bytes a token is near enough for English, Japanese and Korean alike."""
    return len(text.encode("utf-8", "replace")) / 4


class Suite(ABC, Generic[CaseT]):
    # Promised: these members keep working in every later release.

    score_spec: ClassVar[ScoreSpec]
    case_type: type[CaseT]
    roles: ClassVar[Mapping[str, Role]] = {}
    controls: Sequence[Control[CaseT]] = ()
    samples: ClassVar[Mapping[str, Path]] = {}
    """Shipped sets of cases by name. The first is the default."""
    example: ClassVar[str] = ""
    """YAML that `init` writes, commented out, into a new workspace."""

    @abstractmethod
    async def play(self, case: CaseT, context: TrialContext) -> Json:
        """Talks to the player and returns what happened."""

    async def examine(self, case: CaseT, play: Json, context: TrialContext) -> Json:
        """Gathers evidence about a play: asks a judge or runs submitted code."""
        return {}

    @abstractmethod
    def score(self, case: CaseT, play: Json, evidence: Json) -> Score:
        """A pure function of what the two stages recorded."""

    def conditions(self) -> Conditions:
        return Conditions(play=self.changed_options())

    def played_part(self, case: CaseT) -> Json:
        """The part of a case that play depends on. Editing the rest costs no call."""
        return case.content()

    # Provisional: the built-in suites use the rest, and a later release may change it.

    options_type: ClassVar[type[Options]] = Options
    options_example: ClassVar[str] = ""
    """Comment lines about its options, for a new workspace's tellapart.toml."""
    drafting: Drafting[CaseT] | None = None
    """Without it, `draft` refuses the suite."""
    agent_task: AgentTask[CaseT] | None = None
    """Without it, the suite takes no `agent:` player."""
    hint_for_people: ClassVar[str] = ""
    """Shown to a person who plays in the terminal. Without it, the suite is for models only."""
    demo_options: ClassVar[Json] = {}
    """Options under which the controls finish quickly."""
    demo_controls: ClassVar[Sequence[str]] = ()
    """The controls that `demo` plays, if not all."""

    def __init__(self, options: Any) -> None:
        self.options = options

    def generate_cases(self, seed: str) -> Sequence[CaseT]:
        """Cases made from the private seed and the options, played if the user has none.

        Every command calls this, so leave slow work to `play` and its `context.cache`.
        """
        return ()

    def next_cases(
        self, left: Sequence[CaseT], played: Sequence[tuple[CaseT, float]]
    ) -> Sequence[CaseT]:
        """The schedule: which cases one player meets next, given its scores so far.

        It must be a pure function. Once it returns none, those left get the worst score unplayed.
        """
        return left

    def control_named(self, name: str) -> Control[CaseT] | None:
        """Override it for a family of controls, such as one for every level."""
        return next((control for control in self.controls if control.name == name), None)

    def case_faults(self, cases: Sequence[CaseT]) -> list[tuple[CaseT, str]]:
        """What is wrong with a set of cases that are each valid alone."""
        return []

    def estimate(self, case: CaseT) -> Mapping[str, Estimate]:
        """By role, for `--dry-run`."""
        one_call = Estimate(1, rough_tokens(str(self.played_part(case))), 300)
        return dict.fromkeys((PLAYER, *self.roles), one_call)

    def missing_requirement(self) -> str | None:
        """What this machine needs before the suite can be played, and how to get it."""
        return None

    def missing_for(self, case: CaseT) -> str | None:
        """Likewise, where only some cases need it. Their trials are unmeasured."""
        return None

    def notices(self, cases: Sequence[CaseT], models: Sequence[PlayerInfo]) -> Iterable[str]:
        """What the user is told before these models are first called."""
        return ()

    def self_checks(self) -> Mapping[str, bool]:
        """Claims about the grader's own reference, and whether each holds."""
        return {}

    @classmethod
    def explain(cls, record: TrialRecord) -> Sequence[Block]:
        """What the HTML report shows of a trial, after its reason and above its folded transcript.

        Without it, or if it fails, the report shows the attachments and the open transcript.
        """
        return ()

    @classmethod
    def command_line(cls) -> CommandLine:
        """A method, so that the modules behind it can be imported only when they are wanted."""
        return CommandLine()

    @classmethod
    def options_in_export(cls, row: Json) -> Iterable[tuple[str, Set[object]]]:
        """For an old export, which lacks options: each one with the values that fit this row."""
        return ()

    # For the runner. A suite does not override these.

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        base = cls.options_type
        fields: Json = dict.fromkeys(cls.roles, (str | None, None))
        if fields.keys() - base.model_fields.keys():
            cls.options_type = create_model(base.__name__, __base__=base, **fields)

    def changed_options(self) -> Json:
        """Those that differ from their defaults, leaving out who fills the roles."""
        changed = self.options.model_dump(mode="json", exclude_defaults=True)
        return {name: value for name, value in changed.items() if name not in self.roles}

    def named_for(self, role: str) -> str | None:
        """The player whom the options put in this role."""
        name: str | None = getattr(self.options, role)
        other = self.roles[role].default_to
        return name or (other and self.named_for(other))

    @property
    def is_judged_in_play(self) -> bool:
        return any(role.stage == "both" for role in self.roles.values())

    @property
    def generates_cases(self) -> bool:
        return type(self).generate_cases is not Suite.generate_cases

    @property
    def has_schedule(self) -> bool:
        return type(self).next_cases is not Suite.next_cases


class CalibrationSuite(Suite[CaseT]):
    """Measures a model in a role, with that model as its player.

    Its trials have the labels `expected`, `answered` and `class` (the expected answer, as coarsely
    as the score sees it), and the metric `exact`. For a role that grades, each metric is instead a
    kind of error (1, 0, or None where it cannot occur), and the label `asked` holds the probe.
    """

    figure_names: ClassVar[tuple[str, str]] = ("score", "exact")
    """What `check` calls the score and the metric `exact`, or the errors."""
    probe_hint: ClassVar[str] = "Add some"
    """What to tell a user whose cases have no probes."""

    @abstractmethod
    def probes(self, case: Any) -> Iterable[CaseT]:
        """Its cases, made from one of the main suite's. Each keeps that case in `parent`."""
