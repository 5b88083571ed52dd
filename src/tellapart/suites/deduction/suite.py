"""The deduction suite: its metrics, charts, options and stages."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from tellapart.plugin import (
    PLAYER,
    Chart,
    CommandLine,
    Conditions,
    Control,
    Estimate,
    Flag,
    Json,
    Ladder,
    Metric,
    Options,
    Score,
    ScoreSpec,
    Suite,
    TrialContext,
    explanation,
    rough_tokens,
)
from tellapart.suites.deduction.controls import CONTROLS, breaks_at
from tellapart.suites.deduction.doorman import PROMPT
from tellapart.suites.deduction.explanation import explain_game
from tellapart.suites.deduction.games import (
    EARLIER_GUESTS,
    GUESTS_A_LEVEL,
    MAX_LEVEL,
    MIN_LEVEL,
    QUESTIONS_A_LEVEL,
    ROUNDS,
    GameCase,
    game_of,
)
from tellapart.suites.deduction.ladder import DEFAULT_GAMES, DEFAULT_TOP, ladder, next_rung
from tellapart.suites.deduction.play import play_game
from tellapart.suites.deduction.scoring import GRADER_VERSION, score_game

# Raise it when the same replies would lead to a different game, as when the doorman's words change.
RULES_VERSION = 1
MAX_GAMES = 100
# Assumed. Most tokenisers take each digit and each space of a guest's line apart.
_TOKENS_A_GUEST, _OUTPUT_TOKENS_A_LEVEL, _VISIBLE_REPLY_TOKENS = 15, 400, 300

SPEC = ScoreSpec(
    score="Ladder won",
    about="How many conditions can a hidden rule have before a model fails to find it?",
    ladder=Ladder("level", higher="Add rungs with --top-level, or leave out --limit."),
    metrics=(
        Metric("agreement", "Agreement", "Rolls on which the stated rule is right."),
        Metric("contradicts", "Contradictions", "Stated rules that go against an answer given."),
        Metric("slips", "Slips of form", "Replies that had to be asked for again."),
    ),
    charts=(
        Chart("by_level", "Wins by level", x="level", y="score"),
        Chart("by_level", "Agreement by level", x="level", y="agreement"),
        Chart("by_level", "Output tokens a game, by level", x="level", y="output_tokens"),
    ),
)
_FLAGS = (
    Flag("games", f"games a rung. By default, {DEFAULT_GAMES}", "N", ["run"]),
    Flag("top_level", f"the highest level. By default, {DEFAULT_TOP}", "N", ["run"]),
)


class DeductionOptions(Options):
    games: int = Field(DEFAULT_GAMES, ge=1, le=MAX_GAMES)
    top_level: int = Field(DEFAULT_TOP, ge=MIN_LEVEL, le=MAX_LEVEL)


class Deduction(Suite[GameCase]):
    score_spec = SPEC
    case_type = GameCase
    options_type = DeductionOptions
    options: DeductionOptions
    options_example = Path(__file__).with_name("options_example.toml").read_text(encoding="utf-8")
    controls = CONTROLS
    demo_options: ClassVar[Json] = {"top_level": 8}
    demo_controls = ("reference", "breaks-at-6", "random")
    hint_for_people = "Type guests' numbers to ask about them, and then the rule."

    @classmethod
    def command_line(cls) -> CommandLine:
        return CommandLine(flags=_FLAGS)

    def control_named(self, name: str) -> Control[GameCase] | None:
        return super().control_named(name) or breaks_at(name)

    def conditions(self) -> Conditions:
        """The options only choose games, so they are left out."""
        play = {"prompt": PROMPT, "rules": RULES_VERSION}
        return Conditions(play=play, score={"grader": GRADER_VERSION})

    def generate_cases(self, seed: str) -> Sequence[GameCase]:
        return ladder(self.options.top_level, self.options.games)

    def next_cases(
        self, left: Sequence[GameCase], played: Sequence[tuple[GameCase, float]]
    ) -> Sequence[GameCase]:
        return next_rung(left, played)

    def estimate(self, case: GameCase) -> Mapping[str, Estimate]:
        """Each call resends the queue and, on average, half of the later messages."""
        calls, level = ROUNDS + 1, case.level
        opening = rough_tokens(PROMPT) + _TOKENS_A_GUEST * (EARLIER_GUESTS + GUESTS_A_LEVEL * level)
        later = _TOKENS_A_GUEST * QUESTIONS_A_LEVEL * level + ROUNDS * _VISIBLE_REPLY_TOKENS
        output = calls * _OUTPUT_TOKENS_A_LEVEL * level
        return {PLAYER: Estimate(calls, calls * (opening + later / 2), output)}

    async def play(self, case: GameCase, context: TrialContext) -> Json:
        return await play_game(await game_of(case, context), context.player)

    def score(self, case: GameCase, play: Json, evidence: Json) -> Score:
        return score_game(case.level, play)

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return explain_game(record)
