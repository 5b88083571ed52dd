"""The blocks6 suite. Level 6 is a separate suite because its task is different."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from tellapart.plugin import (
    AgentTask,
    Case,
    Chart,
    Conditions,
    Control,
    Json,
    Metric,
    Ranges,
    Score,
    ScoreSpec,
    TrialContext,
    explanation,
)
from tellapart.suites.blocks.base_suite import MAX_GAMES, GameOptions, SubmissionSuite
from tellapart.suites.blocks.extraction import fenced
from tellapart.suites.blocks.games import SAMPLE_INTERVAL
from tellapart.suites.blocks.house.explanation import explain
from tellapart.suites.blocks.house.grading import GRADER_VERSION, MAX_REFERENCE_SEARCH, grade_house
from tellapart.suites.blocks.house.random_rules import (
    DEFAULT_DIFFICULTY,
    MAX_DIFFICULTY,
    MIN_DIFFICULTY,
)
from tellapart.suites.blocks.house.scoring import score_house
from tellapart.suites.blocks.programs import house_bot
from tellapart.suites.blocks.submission import read_folder

_HERE = Path(__file__).parent
TASK = (_HERE / "task.md").read_text(encoding="utf-8")
GAMES = 30

SPEC = ScoreSpec(
    score="Level 6 share",
    about="Can a model write a player for falling-block rules that it has never seen?",
    repeat_unit="submission",
    metrics=(
        Metric("difficulty", "Difficulty", "Shares compare at one difficulty only.", percent=False),
        Metric("of_reference", "Points, of the reference player's"),
        Metric("level6_survived", "Games survived"),
        Metric("cpu", "CPU s a game", percent=False),
    ),
    charts=(
        Chart("points", "Level 6, every game", "level6", "Share of the points, %"),
        Chart(
            "curve",
            "Stack height at level 6",
            x="height",
            y=f"Pieces placed (x {SAMPLE_INTERVAL}). A game that has ended counts as full.",
        ),
    ),
    paired_series={"level6": "Level 6"},
    survival={"level6": "level6_survived"},
    public_words=("no files", "no file"),
)


class HouseOptions(GameOptions):
    games: int = Field(GAMES, ge=1, le=MAX_GAMES)
    difficulty: int = Field(DEFAULT_DIFFICULTY, ge=MIN_DIFFICULTY, le=MAX_DIFFICULTY)
    reference_search: int = Field(1, ge=1, le=MAX_REFERENCE_SEARCH)


def _control(name: str, export: str, ranges: Ranges) -> Control[Case]:
    return Control(name, lambda _: fenced(house_bot(export)), lambda _: ranges)


class HouseRules(SubmissionSuite):
    score_spec = SPEC
    options_type = HouseOptions
    options: HouseOptions
    samples: ClassVar[Mapping[str, Path]] = {"house-rules": _HERE / "case.yaml"}
    demo_options: ClassVar[Json] = {"games": 3}
    agent_task = AgentTask[Case](lambda _, folder: read_folder(folder), {"TASK.md": TASK})
    prompt = TASK + (_HERE / "request.md").read_text(encoding="utf-8")
    tokens_per_submission = 6000

    def __init__(self, options: HouseOptions) -> None:
        super().__init__(options)
        # The narrow ranges were measured at the default options.
        is_default = not self.changed_options()
        greedy, look_ahead = ((0.08, 0.25), (0.26, 0.45)) if is_default else ((0, 0.5), (0.02, 0.6))
        self.controls = (
            _control("random", "random", {"score": (0, 0.04), "level6_survived": (0, 0)}),
            _control("greedy", "greedy", {"score": greedy}),
            _control("look-ahead", "lookAhead", {"score": look_ahead}),
        )

    def conditions(self) -> Conditions:
        grader = {"version": GRADER_VERSION, **self.options.model_dump()}
        if self.options.reference_search == 1:  # Grades stored without the option keep their keys.
            del grader["reference_search"]
        return Conditions(play={"prompt": self.prompt}, examine=grader)

    async def examine(self, case: Case, play: Json, context: TrialContext) -> Json:
        if play["failure"]:
            return {}
        options = self.options
        return await grade_house(
            play["files"], context, options.games, options.difficulty, options.reference_search
        )

    def score(self, case: Case, play: Json, evidence: Json) -> Score:
        if play["failure"]:
            failure, reason = play["failure"]
            return Score(0, reason, series={"level6": [0] * self.options.games}, failure=failure)
        return score_house(evidence, play["refusals"])

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return list(explain(record))
