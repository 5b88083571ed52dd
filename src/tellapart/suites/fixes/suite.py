"""The fixes suite: its metrics, charts and stages."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar

from tellapart.plugin import (
    PLAYER,
    AgentTask,
    Chart,
    CommandLine,
    Conditions,
    Estimate,
    Json,
    Message,
    Metric,
    PlayerInfo,
    Score,
    ScoreSpec,
    Suite,
    TrialContext,
    explanation,
    failure_of,
    fingerprint,
)
from tellapart.sandbox.folder import missing_engine
from tellapart.suites.fixes import agent_folder
from tellapart.suites.fixes.agent_folder import IF_IT_GIVES_UP
from tellapart.suites.fixes.cases import Bug, missing_commits
from tellapart.suites.fixes.controls import controls
from tellapart.suites.fixes.explanation import explain
from tellapart.suites.fixes.git import MISSING_GIT
from tellapart.suites.fixes.graders import Graders
from tellapart.suites.fixes.grading import GRADER_VERSION
from tellapart.suites.fixes.play import OUT_OF_TIME, TASK, TOOLS, FixesOptions, task_text, work
from tellapart.suites.fixes.scoring import score_changes
from tellapart.suites.fixes.session import Session
from tellapart.suites.tool_calls import OUT_OF_STEPS

_HERE = Path(__file__).parent
_CALLS, _INPUT_PER_CALL, _OUTPUT_PER_CALL = 20, 20_000, 400

SPEC = ScoreSpec(
    score="Solved",
    about="Can a model fix a real bug, so that the tests that came with the fix pass?",
    metrics=(
        Metric("broke_tests", "Broke other tests", "A test that passed before no longer does."),
        Metric("changed_tests", "Changed tests", "Wrote or edited tests. Those edits are dropped."),
        Metric("steps", "Steps", "Tool calls a case. Unknown for an agent.", percent=False),
        Metric(
            "cost_per_solved",
            "Cost a solved case",
            "What all its trials cost, over those that passed.",
            percent=False,
            is_cost_of_a_pass=True,
        ),
    ),
    charts=(Chart("breakdown", "Solved, by the date of the commit", x="committed"),),
    public_words=(OUT_OF_STEPS, OUT_OF_TIME),
    unfair_label="assertion",
)


class Fixes(Suite[Bug]):
    score_spec = SPEC
    case_type = Bug
    options_type = FixesOptions
    options: FixesOptions
    samples: ClassVar[Mapping[str, Path]] = {"pantry": _HERE / "samples"}
    example = (_HERE / "example.yaml").read_text(encoding="utf-8")
    options_example = (_HERE / "options_example.toml").read_text(encoding="utf-8")

    def __init__(self, options: FixesOptions) -> None:
        super().__init__(options)
        self._graders = graders = Graders()
        self.controls = controls(graders)
        shown = options.show_tests
        self.agent_task = AgentTask[Bug](
            lambda case, folder: agent_folder.collect(
                graders.ready(case).project, folder, show_tests=shown
            ),
            prepare=lambda case, folder: agent_folder.prepare(
                graders.ready(case).project, folder, show_tests=shown
            ),
            depends_on=lambda case: self.played_part(case) | {"text": TASK + IF_IT_GIVES_UP},
        )

    @classmethod
    def command_line(cls) -> CommandLine:
        from tellapart.suites.fixes.mining.command import COMMAND_LINE

        return COMMAND_LINE

    def missing_requirement(self) -> str | None:
        if not shutil.which("git"):
            return MISSING_GIT
        missing = missing_engine()
        return missing and f"It runs commands only in a sandbox. {missing}"

    def notices(self, cases: Sequence[Bug], models: Sequence[PlayerInfo]) -> Iterator[str]:
        paths = ", ".join(sorted({str(c.repository_path) for c in cases if not c.is_sample}))
        if not paths:
            return
        players = ", ".join(f"{info.name} ({info.provider})" for info in models)
        yield f"The code of {paths}, and anything in its mounts, will be sent to: {players}."
        if agents := ", ".join(info.name for info in models if info.is_agent):
            yield (
                f"Not in tellapart's sandbox: {agents}. An agent's own sandbox can still read your "
                "checkout, which holds every fix, if it looks for it. See docs/fixes.md."
            )
        has_socat = sys.platform != "linux" or shutil.which("socat")
        if not has_socat and any(info.harness == "claude-code agent" for info in models):
            yield "Without socat, Claude Code can run no command, and so no test. Install it."

    def conditions(self) -> Conditions:
        options, tools = self.options, [asdict(tool) for tool in TOOLS]
        play = {"prompt": options.prompt, "task": TASK, "tools": tools, "shown": options.show_tests}
        return Conditions(play=play, examine={"grader": GRADER_VERSION})

    def played_part(self, case: Bug) -> Json:
        seen = {"base": case.base, "task": case.task, "test": case.test}
        return seen | ({"fix": case.fix, "tests": case.tests} if self.options.show_tests else {})

    def estimate(self, case: Bug) -> Mapping[str, Estimate]:
        return {PLAYER: Estimate(_CALLS, _CALLS * _INPUT_PER_CALL, _CALLS * _OUTPUT_PER_CALL)}

    def case_faults(self, cases: Sequence[Bug]) -> list[tuple[Bug, str]]:
        return list(missing_commits(cases)) if shutil.which("git") else []

    async def play(self, case: Bug, context: TrialContext) -> Json:
        # First, so that no call is paid for in an environment that is broken.
        project, options = (await self._graders.of(case)).project, self.options
        if context.is_agent:
            reply = await context.player.ask([Message("user", case.task)])
            changes = json.loads(reply.text)["files"]
            return {"changes": changes, "steps": None, "failure": failure_of(reply)}
        task = task_text(project, project.command_for_players(), show_tests=options.show_tests)
        start = project.tests if options.show_tests else {}
        async with Session(project, start, context, options.command_seconds) as session:
            return await work(task, context.player, session, options)

    async def examine(self, case: Bug, play: Json, context: TrialContext) -> Json:
        async def grade() -> Json:
            return await (await self._graders.of(case)).grade(play["changes"])

        # A new name or path repeats no test.
        graded_by = case.model_dump(
            include={"fix", "tests", "seconds", "must_pass", "keep_passing"}
        )
        key = fingerprint(GRADER_VERSION, context.play_key, play["changes"], graded_by)
        return await context.cache(key, grade)

    def score(self, case: Bug, play: Json, evidence: Json) -> Score:
        return score_changes(play, evidence)

    @classmethod
    def explain(cls, record: explanation.TrialRecord) -> Sequence[explanation.Block]:
        return list(explain(record))
