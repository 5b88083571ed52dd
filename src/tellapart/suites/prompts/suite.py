"""The prompts suite: its metrics, charts and stages."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from tellapart.plugin import (
    PLAYER,
    CaseWarning,
    Chart,
    CommandLine,
    Conditions,
    Drafting,
    Estimate,
    Json,
    Metric,
    Role,
    Score,
    ScoreSpec,
    Suite,
    TrialContext,
    explanation,
    failure_of,
    rough_tokens,
)
from tellapart.suites.prompts import grading, judge
from tellapart.suites.prompts.cases import PromptCase
from tellapart.suites.prompts.checks import code
from tellapart.suites.prompts.controls import CONTROLS, SCRIPTED_JUDGE
from tellapart.suites.prompts.explanation import explain_reply
from tellapart.suites.prompts.grading import JUDGE, NOT_TAKEN

_HERE = Path(__file__).parent
_TOKENS_PER_REPLY = 300
_TOKENS_PER_VERDICT = 60

SPEC = ScoreSpec(
    score="Passed",
    about="Your own prompts. A reply passes if every check holds.",
    metrics=(
        Metric(
            NOT_TAKEN,
            "Right answer not taken",
            "Failed replies that may hold the right answer, but not as their final one.",
        ),
    ),
    charts=(Chart("breakdown", "Passed, by tag", x="tags", separator=grading.TAG_SEPARATOR),),
    case_warnings=(
        CaseWarning(
            NOT_TAKEN,
            NOT_TAKEN,
            "In {cases}, a reply of {player} may hold the right answer, but was not read as "
            "giving it. If that is only format, `tellapart overrule` corrects the grade.",
        ),
    ),
    public_words=(grading.EMPTY,),
    reviewed_role=JUDGE,
)


def _shortfalls(cases: Sequence[PromptCase]) -> Iterator[str]:
    for case in cases:
        if not (case.good and case.bad):
            yield f"Case {case.id!r} needs a good and a bad reply."


class Prompts(Suite[PromptCase]):
    score_spec = SPEC
    case_type = PromptCase
    roles: ClassVar[Mapping[str, Role]] = {
        JUDGE: Role(
            "who grades the rubrics",
            required=False,
            control=SCRIPTED_JUDGE,
            needed_by=lambda case: bool(case.rubrics()),
        )
    }
    samples: ClassVar[Mapping[str, Path]] = {
        name: _HERE / "samples" / name for name in ("basic", "judged", "code")
    }
    example = (_HERE / "example.yaml").read_text(encoding="utf-8")
    options_example = (_HERE / "options_example.toml").read_text(encoding="utf-8")
    drafting = Drafting(
        (_HERE / "draft.md").read_text(encoding="utf-8"), _shortfalls, plays_controls=True
    )
    controls = CONTROLS

    @classmethod
    def command_line(cls) -> CommandLine:
        from tellapart.suites.prompts.promptfoo import IMPORTER

        return CommandLine(importers=[IMPORTER])

    def conditions(self) -> Conditions:
        return Conditions(examine={"grader": grading.GRADER_VERSION, "judge": judge.PROMPT})

    def played_part(self, case: PromptCase) -> Json:
        return {"messages": [[each.role, each.text] for each in case.conversation()]}

    def missing_for(self, case: PromptCase) -> str | None:
        return code.missing_requirement() if any(check.run for check in case.checks) else None

    def estimate(self, case: PromptCase) -> Mapping[str, Estimate]:
        prompt, rubrics = rough_tokens(judge.as_text(case.conversation())), case.rubrics()
        shown = prompt + _TOKENS_PER_REPLY + rough_tokens(judge.PROMPT)
        judged = sum(shown + rough_tokens(rubric) for rubric in rubrics)
        return {
            PLAYER: Estimate(1, prompt, _TOKENS_PER_REPLY),
            JUDGE: Estimate(len(rubrics), judged, len(rubrics) * _TOKENS_PER_VERDICT),
        }

    async def play(self, case: PromptCase, context: TrialContext) -> Json:
        reply = await context.player.ask(case.conversation())
        return {"text": reply.text, "failure": failure_of(reply)}

    async def examine(self, case: PromptCase, play: Json, context: TrialContext) -> Json:
        if play["failure"]:
            return {"outcomes": []}
        return {"outcomes": await grading.outcomes_of(case, play["text"], context)}

    def score(self, case: PromptCase, play: Json, evidence: Json) -> Score:
        return grading.score_of(case, play, evidence["outcomes"])

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return explain_reply(record)
