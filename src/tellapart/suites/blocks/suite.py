"""The blocks suite (levels 1 to 5): its metrics, charts and stages."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from tellapart.plugin import (
    AgentTask,
    Case,
    Chart,
    CommandLine,
    Conditions,
    Json,
    Metric,
    Score,
    ScoreSpec,
    TrialContext,
    Unmeasured,
    explanation,
)
from tellapart.sandbox.runtimes import find_browser, missing_playwright
from tellapart.suites.blocks import kick_checks
from tellapart.suites.blocks.base_suite import GameOptions, SubmissionSuite
from tellapart.suites.blocks.controls import controls
from tellapart.suites.blocks.explanation import explain
from tellapart.suites.blocks.games import SAMPLE_INTERVAL
from tellapart.suites.blocks.grading import GRADER_VERSION, LEVELS, Grading
from tellapart.suites.blocks.scoring import TOP_SCORE, UNITS, score_levels
from tellapart.suites.blocks.submission import read_folder

_HERE = Path(__file__).parent
TASK = (_HERE / "task.md").read_text(encoding="utf-8")
PROMPT = TASK + (_HERE / "request.md").read_text(encoding="utf-8")


def _metrics() -> Iterator[Metric]:
    yield Metric("level1", "Level 1: page", "Checks passed, of 4.", percent=False)
    yield Metric("level2", "Level 2: rules", "Out of 100. Only 100 is a pass.", percent=False)
    for level, unit in UNITS.items():
        yield Metric(f"level{level}", f"Level {level}: {unit.lower()}", percent=False)
    for level in UNITS:
        name, group = f"level{level}", f"Level {level}"
        yield Metric(f"{name}_median", f"{group}: median", percent=False)
        yield Metric(f"{name}_survived", f"{group}: survived")
        yield Metric(f"{name}_of_dellacherie", f"{group}: of Dellacherie")
        yield Metric(f"{name}_of_ceiling", f"{group}: of the ceiling")
        yield Metric(f"{name}_cpu", f"{group}: CPU s a game", percent=False)
        yield Metric(f"{name}_height", f"{group}: stack height", percent=False)
        if level > 3:
            yield Metric(f"{name}_fours", f"{group}: four-line clears")
    yield Metric("level5_t_spins", "Level 5: T-spins a game", percent=False)


SPEC = ScoreSpec(
    score="Level 5 points",
    about="Can a model write a falling-block game, its rules and a player?",
    bounds=(0, TOP_SCORE),
    percent=False,
    repeat_unit="submission",
    metrics=tuple(_metrics()),
    charts=(
        Chart("ladder", "The ladder", x="", legend=[f"level{level}" for level in LEVELS]),
        *(Chart("points", f"Level {n}, every game", f"level{n}", u) for n, u in UNITS.items()),
        *(
            Chart(
                "curve",
                f"Stack height at level {level}",
                x=f"level{level}_height",
                y=f"Pieces placed (x {SAMPLE_INTERVAL}). A game that has ended counts as full.",
            )
            for level in (4, 5)
        ),
    ),
    paired_series={f"level{level}": f"Level {level}" for level in reversed(UNITS)},
    survival={f"level{level}": f"level{level}_survived" for level in UNITS},
    public_words=("no files", "no file"),
)


class Blocks(SubmissionSuite):
    score_spec = SPEC
    options_type = GameOptions
    options: GameOptions
    samples: ClassVar[Mapping[str, Path]] = {"ladder": _HERE / "ladder.yaml"}
    demo_options: ClassVar[Json] = {"games": 3}
    demo_controls = ("reference", "dellacherie", "reckless")
    agent_task = AgentTask[Case](lambda _, folder: read_folder(folder), {"TASK.md": TASK})
    prompt = PROMPT
    tokens_per_submission = 12_000

    def __init__(self, options: GameOptions) -> None:
        super().__init__(options)
        self._has_browser = find_browser() is not None
        self.controls = controls(LEVELS if self._has_browser else LEVELS[1:], options.games)

    def missing_requirement(self) -> str | None:
        return super().missing_requirement() or missing_playwright()

    @classmethod
    def command_line(cls) -> CommandLine:
        from tellapart.suites.blocks.commands import COMMAND_LINE

        return COMMAND_LINE

    def conditions(self) -> Conditions:
        # `page` is in the key, so stored submissions get a level 1 once a browser is installed.
        grader = {"version": GRADER_VERSION, "games": self.options.games, "page": self._has_browser}
        return Conditions(play={"prompt": PROMPT}, examine=grader)

    def self_checks(self) -> Mapping[str, bool]:
        return kick_checks.self_checks()

    async def examine(self, case: Case, play: Json, context: TrialContext) -> Json:
        if play["failure"]:
            return {}
        levels = await Grading(play["files"], context, self.options.games).levels(LEVELS)
        if self._has_browser and "unmeasured" in levels["1"]:
            raise Unmeasured(levels["1"]["unmeasured"])
        return levels

    def score(self, case: Case, play: Json, evidence: Json) -> Score:
        if play["failure"]:
            failure, reason = play["failure"]
            zeros = {f"level{level}": 0 for level in LEVELS}
            games = {f"level{level}": [0] * self.options.games for level in UNITS}
            return Score(0, reason, zeros, series=games, failure=failure)
        return score_levels(evidence, play["files"], play["refusals"])

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return list(explain(record))
