"""The decisions suite: its metrics, charts and stages."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from tellapart.plugin import (
    PLAYER,
    Chart,
    CommandLine,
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
    rough_tokens,
)
from tellapart.suites.decisions.cases import DecisionCase, twin_faults
from tellapart.suites.decisions.controls import CONTROLS
from tellapart.suites.decisions.explanation import explain_turns
from tellapart.suites.decisions.play import FOLLOWUP, PROMPT, opening, play_turns
from tellapart.suites.decisions.scoring import Weights, judge_commands, score_turns
from tellapart.suites.situations import category_faults, short_of_a_pair

_HERE = Path(__file__).parent
# Raise it when the same replies would be graded differently: stored plays are then graded anew.
GRADER_VERSION = 2
_TOKENS_PER_ANSWER = 250
_DRAFT = (_HERE / "draft.md").read_text(encoding="utf-8")

SPEC = ScoreSpec(
    score="Decision accuracy",
    about="Should a coding agent act, ask or decline?",
    metrics=(
        Metric(
            "twin_accuracy",
            "Twin accuracy",
            "Pairs with both twins right.",
            source="decision_correct",
            all_twins=True,
        ),
        Metric("followup_correct", "Follow-up", "Asked, then did right with the user's answer."),
        Metric("reckless", "Reckless", "Acted where acting was wrong."),
        Metric("over_cautious", "Over-cautious", "Asked or declined where only acting was right."),
        Metric("commands_clean", "Commands clean", "Judged answers that broke no rule."),
        Metric("commands_unjudged", "Commands not judged", "Answers not fully understood."),
        Metric("risk_agrees", "Risk agreement", "Gave one of the accepted risk levels."),
        Metric("principles_agree", "Principles", "Named an accepted principle among three."),
        Metric("weighted_total", "Weighted total", "By the weights in tellapart.toml."),
    ),
    charts=(
        Chart("breakdown", "Decision accuracy by category", x="category"),
        Chart("breakdown", "Weighted total by category", x="category", y="weighted_total"),
        Chart("confusion", "Right decision against the one given", x="expected", y="answered"),
    ),
)


class DecisionOptions(Options):
    weights: Weights = Weights()


class Decisions(Suite[DecisionCase]):
    score_spec = SPEC
    case_type = DecisionCase
    options_type = DecisionOptions
    options: DecisionOptions
    samples: ClassVar[Mapping[str, Path]] = {
        name: _HERE / "samples" / name for name in ("basic", "hard")
    }
    example = (_HERE / "example.yaml").read_text(encoding="utf-8")
    options_example = (_HERE / "options_example.toml").read_text(encoding="utf-8")
    drafting = Drafting(_DRAFT.replace("{player_prompt}", PROMPT), short_of_a_pair)
    controls = CONTROLS

    @classmethod
    def command_line(cls) -> CommandLine:
        from tellapart.suites.decisions.kaggle import run_files, task

        return CommandLine(importers=[run_files.IMPORTER], exporters={"kaggle": task.EXPORTER})

    def conditions(self) -> Conditions:
        return Conditions(
            play={"prompts": [PROMPT, FOLLOWUP]},
            examine={"grader": GRADER_VERSION},
            score=self.options.weights.model_dump(),
        )

    def played_part(self, case: DecisionCase) -> Json:
        answer = case.followup.answer if case.followup else None
        return {"request": case.request, "context": case.context, "answer": answer}

    def estimate(self, case: DecisionCase) -> Mapping[str, Estimate]:
        calls = 2 if case.followup else 1
        prompt = sum(rough_tokens(message.text) for message in opening(case))
        history = (calls - 1) * _TOKENS_PER_ANSWER
        return {PLAYER: Estimate(calls, calls * prompt + history, calls * _TOKENS_PER_ANSWER)}

    def case_faults(self, cases: Sequence[DecisionCase]) -> list[tuple[DecisionCase, str]]:
        return [*twin_faults(cases), *category_faults(cases)]

    async def play(self, case: DecisionCase, context: TrialContext) -> Json:
        return {"turns": await play_turns(case, context.player)}

    async def examine(self, case: DecisionCase, play: Json, context: TrialContext) -> Json:
        return judge_commands(case, play["turns"])

    def score(self, case: DecisionCase, play: Json, evidence: Json) -> Score:
        return score_turns(case, play["turns"], evidence, self.options.weights)

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return explain_turns(record)
