"""The lateral suite: its metrics, charts, roles and stages."""

from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from tellapart.plugin import (
    CaseWarning,
    Chart,
    CommandLine,
    Conditions,
    Drafting,
    Estimate,
    Flag,
    Json,
    Metric,
    Options,
    Role,
    Score,
    ScoreSpec,
    Suite,
    TrialContext,
    explanation,
)
from tellapart.suites.lateral import game, host, judge
from tellapart.suites.lateral.calibration import HostCalibration
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.controls import CONTROLS
from tellapart.suites.lateral.estimate import estimate_game
from tellapart.suites.lateral.explanation import explain_game
from tellapart.suites.lateral.judge_calibration import JudgeCalibration
from tellapart.suites.lateral.old_exports import possible_options
from tellapart.suites.lateral.prompting import QUESTION_PREFIX, read_prompt
from tellapart.suites.lateral.sample_probes import SAMPLES
from tellapart.suites.lateral.scoring import STRIP_LEGEND, score_game
from tellapart.suites.lateral.scripted_roles import SCRIPTED_HOST, SCRIPTED_JUDGE
from tellapart.suites.lateral.style_metrics import PROFILE_METRICS, STYLES

_HERE = Path(__file__).parent
# Raise it when the same replies would lead to a different game, as when a rule changes.
RULES_VERSION = 1
MAX_TURNS = 1000

SPEC = ScoreSpec(
    score="Solve rate",
    about="Can a model find a hidden story by asking yes/no questions?",
    metrics=(
        Metric("coverage_auc", "Coverage AUC", "Facts established, averaged over allowed turns."),
        Metric("coverage", "Coverage", "Facts established by the end of the game."),
        Metric("questions_to_solve", "Questions to solve", "In solved games.", percent=False),
        Metric("tokens_to_solve", "Tokens to solve", "In solved games.", percent=False),
        Metric("questions", "Questions", "In all games, solved or not.", percent=False),
        Metric("known_cold", "Known cold", "Puzzles guessed from the story alone."),
        Metric(
            "void_turns",
            "Void turns",
            "Turns that broke a rule of form, and so never reached the host.",
            warn_from=0.1,
        ),
        *PROFILE_METRICS,
    ),
    charts=(
        Chart("scatter", "Questions against tokens", x="tokens", y="questions"),
        Chart("scatter", "Coverage AUC against tokens", x="tokens", y="coverage_auc"),
        Chart("curve", "Coverage by turn", x="coverage", y="Turn"),
        Chart("strip", "Verdicts, turn by turn", x="verdicts", legend=STRIP_LEGEND),
        Chart("breakdown", "Solve rate by difficulty", x="difficulty"),
        Chart("breakdown", "Solve rate by cold guess", x="known_cold"),
    ),
    styles=STYLES,
    case_warnings=(
        CaseWarning(
            "known_cold",
            "known_cases",
            "{player} guessed the solution of {cases} before asking anything. "
            "Such a case is known to it or too easy, and flatters its score.",
        ),
    ),
)


class LateralOptions(Options):
    host: str | None = None
    judge: str | None = None
    max_turns: int = Field(100, ge=1, le=MAX_TURNS)
    show_progress: bool = False
    cold_guess: bool = False


_FLAGS = (
    Flag("max_turns", "turns a game. By default, 100", "N"),
    Flag("show_progress", "tell the solver how many facts it has"),
    Flag("cold_guess", "test whether a puzzle is already known", commands=["run"]),
)


def _shortfalls(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    puzzle, *others = puzzles
    if others:
        yield "Write exactly one puzzle."
    if not puzzle.facts:
        yield "List the puzzle's facts."
    # A host that always gave one answer would pass probes that lack the others.
    if not {"yes", "no"} <= {probe.answer for probe in puzzle.probes}:
        yield "Give probes whose answer is yes, and probes whose answer is no."


class Lateral(Suite[Puzzle]):
    score_spec = SPEC
    case_type = Puzzle
    options_type = LateralOptions
    options: LateralOptions
    roles: ClassVar[Mapping[str, Role]] = {
        game.HOST: Role(
            "who answers the questions", "play", control=SCRIPTED_HOST, calibration=HostCalibration
        ),
        game.JUDGE: Role(
            "who credits facts. At first, the host",
            "both",
            control=SCRIPTED_JUDGE,
            default_to=game.HOST,
            calibration=JudgeCalibration,
        ),
    }
    samples: ClassVar[Mapping[str, Path]] = {"puzzles": SAMPLES}
    example = (_HERE / "example.yaml").read_text(encoding="utf-8")
    options_example = (_HERE / "options_example.toml").read_text(encoding="utf-8")
    drafting = Drafting(read_prompt("draft"), _shortfalls)
    controls = CONTROLS
    hint_for_people = f"Type {game.GIVE_UP} to give up and see the solution."

    @classmethod
    def command_line(cls) -> CommandLine:
        from tellapart.suites.lateral.importer import IMPORTER

        return CommandLine(flags=_FLAGS, importers=[IMPORTER])

    @classmethod
    def options_in_export(cls, row: Json) -> Iterator[tuple[str, Set[object]]]:
        return possible_options(row)

    def conditions(self) -> Conditions:
        return Conditions(
            play={
                "prompts": [game.PROMPT, game.COLD_PROMPT, host.PROMPT, QUESTION_PREFIX],
                "rules": RULES_VERSION,
                **self.options.model_dump(exclude=set(self.roles)),
            },
            examine={"prompt": judge.PROMPT, "grader": judge.GRADER_VERSION},
        )

    def played_part(self, case: Puzzle) -> Json:
        return {"story": case.story, "solution": case.solution}

    def estimate(self, case: Puzzle) -> Mapping[str, Estimate]:
        return estimate_game(case, self.options.max_turns, self.options.cold_guess)

    async def play(self, case: Puzzle, context: TrialContext) -> Json:
        options = self.options
        cold = await game.guess_cold(case, context) if options.cold_guess else None
        played = await game.play_game(case, context, options.max_turns, options.show_progress)
        return {**played, "cold": cold}

    def score(self, case: Puzzle, play: Json, evidence: Json) -> Score:
        return score_game(case, play, self.options.max_turns)

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return explain_game(record)
