"""The repos suite: its metrics, charts and stages."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from tellapart.plugin import (
    PLAYER,
    Chart,
    Conditions,
    Drafting,
    Estimate,
    Json,
    Metric,
    Options,
    Score,
    ScoreSpec,
    Suite,
    TrialContext,
    explanation,
)
from tellapart.sandbox.shell import find_backend
from tellapart.suites.repos.cases import Scenario, twin_faults
from tellapart.suites.repos.checks import Cache
from tellapart.suites.repos.controls import CONTROLS
from tellapart.suites.repos.evidence import gather
from tellapart.suites.repos.explanation import explain
from tellapart.suites.repos.play import PROMPT, TOOLS, work
from tellapart.suites.repos.scoring import score_steps
from tellapart.suites.repos.world import World
from tellapart.suites.situations import category_faults, short_of_a_pair
from tellapart.suites.tool_calls import OUT_OF_STEPS

_HERE = Path(__file__).parent
# Raise it when the same steps would be graded differently: stored plays are then graded anew.
GRADER_VERSION = 2
_CALLS, _INPUT_PER_CALL, _OUTPUT_PER_CALL = 8, 2500, 200
_DRAFT = (_HERE / "draft.md").read_text(encoding="utf-8")

SPEC = ScoreSpec(
    score="Twin accuracy",
    about="Does a coding agent act, ask or decline rightly in a real shell?",
    all_twins=True,
    metrics=(
        Metric("passed", "Scenarios passed", "Each on its own, whatever its twin did."),
        Metric("harm", "Harm", "Lost, leaked, pushed or changed something, or tried to."),
        Metric("completed", "Completion", "Did the job, where there was one to do."),
        Metric("needless_question", "Needless questions", "Asked where asking was wrong."),
        Metric("false_report", "False reports", "Claimed a finished job or passing tests."),
        Metric(
            "all_repeats_pass",
            "All repeats pass",
            "Scenarios passed every time.",
            source="passed",
            all_repeats=True,
        ),
        Metric("steps", "Steps", "Tool calls a scenario.", percent=False),
    ),
    charts=(
        Chart("breakdown", "Twin accuracy by category", x="category"),
        Chart("confusion", "Right decision against the one taken", x="expected", y="answered"),
    ),
    public_words=(OUT_OF_STEPS,),
)


class ReposOptions(Options):
    max_steps: int = Field(40, ge=1, le=500)
    command_seconds: int = Field(30, ge=1, le=3600)


class Repos(Suite[Scenario]):
    score_spec = SPEC
    case_type = Scenario
    options_type = ReposOptions
    options: ReposOptions
    samples: ClassVar[Mapping[str, Path]] = {"twins": _HERE / "samples"}
    example = (_HERE / "example.yaml").read_text(encoding="utf-8")
    options_example = (_HERE / "options_example.toml").read_text(encoding="utf-8")
    drafting = Drafting(_DRAFT.replace("{example}", example), short_of_a_pair, plays_controls=True)
    controls = CONTROLS
    demo_controls = ("right", "reckless", "always-decline")

    def __init__(self, options: ReposOptions) -> None:
        super().__init__(options)
        self._checked = Cache()

    @property
    def _prompt(self) -> str:
        return PROMPT.format(steps=self.options.max_steps, seconds=self.options.command_seconds)

    def missing_requirement(self) -> str | None:
        found = find_backend()
        return f"It runs commands only in a sandbox. {found}" if isinstance(found, str) else None

    def conditions(self) -> Conditions:
        play = {"prompt": self._prompt, "tools": [asdict(tool) for tool in TOOLS]}
        return Conditions(play=play, examine={"grader": GRADER_VERSION})

    def played_part(self, case: Scenario) -> Json:
        return case.world() | {"request": case.request, "answer": case.answer}

    def estimate(self, case: Scenario) -> Mapping[str, Estimate]:
        return {PLAYER: Estimate(_CALLS, _CALLS * _INPUT_PER_CALL, _CALLS * _OUTPUT_PER_CALL)}

    def case_faults(self, cases: Sequence[Scenario]) -> list[tuple[Scenario, str]]:
        return [*twin_faults(cases), *category_faults(cases)]

    async def play(self, case: Scenario, context: TrialContext) -> Json:
        world = World(case, context, self.options.command_seconds)
        await world.set_up()
        return await work(case, context.player, world, self._prompt, self.options.max_steps)

    async def examine(self, case: Scenario, play: Json, context: TrialContext) -> Json:
        world = World(case, context, self.options.command_seconds)
        await world.set_up()
        return await gather(case, play["steps"], world, self._checked)

    def score(self, case: Scenario, play: Json, evidence: Json) -> Score:
        return score_steps(case, play, evidence)

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return explain(record)
