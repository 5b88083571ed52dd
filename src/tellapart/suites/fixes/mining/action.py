"""The steps of `mine`: open the repository, walk its history, and rewrite the tasks."""

import asyncio
import shutil
import time
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

import typer
from filelock import FileLock, Timeout

from tellapart.plugin import (
    CHECK_FAILED,
    INCOMPLETE,
    CaseWriter,
    CommandContext,
    InputError,
    Unmeasured,
    count,
    fingerprint,
)
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.git import MISSING_GIT, GitError
from tellapart.suites.fixes.mining import advice
from tellapart.suites.fixes.mining.improving import rewrite_tasks
from tellapart.suites.fixes.mining.log import Log
from tellapart.suites.fixes.mining.miner import Miner, Verdict
from tellapart.suites.fixes.mining.printing import print_json, print_summary, verdict_line
from tellapart.suites.fixes.mining.settings import SUITE, settings_of
from tellapart.suites.fixes.project import require_untracked


@dataclass(frozen=True)
class Request:
    limit: int | None
    player: str | None
    budget: float | None
    again: bool
    keep_going: bool
    as_json: bool


def mine(context: CommandContext, template: Bug, request: Request) -> None:
    environment = _environment(template)
    writer = context.case_writer(SUITE, request.player, request.budget) if request.player else None
    for note in advice.limits_of(environment):
        context.output.tell(note, "yellow")
    # The dot keeps it from being read as cases.
    (state := template.folder / ".mined").mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(state / "lock", timeout=0):
            miner = _miner(context, template, environment, state, again=request.again)
            is_complete = asyncio.run(_work(context, miner, writer, request))
    except GitError as error:
        raise InputError(f"The history cannot be read. {error}") from None
    except Timeout:
        raise InputError("Another `mine` is running in this workspace. Wait for it.") from None
    if request.as_json:
        print_json(context, miner.verdicts)
    if not miner.kept:
        for line in filter(None, advice.why_nothing(miner)):
            context.output.tell(line, "" if line.startswith(" ") else "yellow")
        raise typer.Exit(CHECK_FAILED)
    if not request.player:
        for line in advice.on_tasks([case for case in miner.kept if not case.drafted_by]):
            context.output.tell(line, "yellow")
    context.output.tell(f"Next: tellapart check {SUITE}, then tellapart run {SUITE} -m PLAYER")
    raise typer.Exit(0 if is_complete else INCOMPLETE)


def _environment(template: Bug) -> Environment:
    if not shutil.which("git"):
        raise InputError(MISSING_GIT)
    try:
        environment = Environment(template)
        try:
            head = environment.repository.head()
        except GitError:
            raise InputError(f"{template.repository_path} has no commit yet.") from None
        require_untracked(environment, environment.repository.files(head))
    except Unmeasured as fault:
        raise InputError(str(fault)) from None
    return environment


def _miner(
    context: CommandContext, template: Bug, environment: Environment, state: Path, *, again: bool
) -> Miner:
    stored = context.cases(SUITE)
    cases = [] if stored.public else [case for case in stored.cases if isinstance(case, Bug)]
    key = fingerprint(settings_of(template), template.seconds, environment.repository.prefix)
    log = Log(state / f"{key}.jsonl")
    # With nothing to show for the last try, the user has probably mended something since.
    if again or settings_of(template) not in map(settings_of, cases):
        log.reasons.clear()
    return Miner(template, environment, {case.fix[:7]: case for case in cases}, log)


async def _work(
    context: CommandContext,
    miner: Miner,
    opening: AbstractAsyncContextManager[CaseWriter] | None,
    request: Request,
) -> bool:
    started, output = time.monotonic(), context.output
    with context.progress("Mining") as progress:

        def on_verdict(verdict: Verdict, done: str) -> None:
            if verdict.is_new:
                output.tell(verdict_line(verdict), "" if verdict.case else "dim")
            progress(done)

        progress("running the newest commits' tests")
        await miner.walk(request.limit, request.keep_going, on_verdict)
    print_summary(context, miner, time.monotonic() - started, request.as_json)
    if not opening:
        return True
    wanted = [case for case in miner.kept if request.again or not case.drafted_by]
    if earlier := len(miner.kept) - len(wanted):
        output.tell(f"A model has already written {count(earlier, 'task')}. To redo, add --again.")
    if not wanted:
        return True
    async with opening as writer:
        output.tell(
            f"Each commit's message, fix and tests will be sent to {writer.info.name} "
            f"({writer.info.provider}), with code of {miner.template.repository_path}.",
            "yellow",
        )
        with context.progress("Rewriting") as progress:
            return await rewrite_tasks(wanted, miner.environment, writer, output, progress)
