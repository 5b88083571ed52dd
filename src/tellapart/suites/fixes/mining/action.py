"""What `mine` does, from its settings to its last words."""

import asyncio
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

import typer
from filelock import FileLock, Timeout
from pydantic import ValidationError

from tellapart.plugin import (
    CHECK_FAILED,
    INCOMPLETE,
    CaseWriter,
    CommandContext,
    InputError,
    Unmeasured,
    count,
    fingerprint,
    listed,
    with_home,
)
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import Environment, absolute
from tellapart.suites.fixes.expectation import NEVER_PASSED
from tellapart.suites.fixes.git import MISSING_GIT, GitError
from tellapart.suites.fixes.mining import advice
from tellapart.suites.fixes.mining.improving import rewrite_tasks
from tellapart.suites.fixes.mining.log import Log
from tellapart.suites.fixes.mining.miner import FAILURES_TO_GIVE_UP, REMOVED, Miner, Verdict
from tellapart.suites.fixes.project import require_untracked

SUITE = "fixes"


@dataclass(frozen=True)
class Request:
    limit: int | None
    player: str | None
    budget: float | None
    again: bool
    keep_going: bool
    as_json: bool


def settings(
    context: CommandContext,
    repo: Path,
    test: str,
    tests: Sequence[str],
    mounts: Sequence[Path],
    image: str | None,
    timeout: int,
) -> Bug:
    """The fields that all its cases share, as a case of no commit."""
    if re.match(r"(https?|ssh|git):/|git@", repo.as_posix()):
        raise InputError("REPO is a folder. Clone the repository first, and name the clone.")
    folder, repo = context.cases_folder(SUITE).resolve(), with_home(repo).resolve()
    if unknown := re.findall(r"(?<!\$)\{(?!junit\}|tests\})(?i:junit|tests?|files)\}", test):
        raise InputError(f"--test holds {unknown[0]}. Write {{tests}} or {{junit}}.")
    # A workspace on another drive has no relative path to it.
    path = Path(os.path.relpath(repo, folder)) if repo.anchor == folder.anchor else repo
    fields = {
        "id": "-",
        "base": "0" * 7,
        "fix": "0" * 7,
        "task": "-",
        "repo": path.as_posix(),
        "test": test,
        "tests": tests,
        "image": image,
        "mounts": [_as_stored(with_home(each), repo) for each in mounts],
        "seconds": timeout,
    }
    try:
        return Bug.model_validate(fields, context={"folder": folder})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"--{first['loc'][0]} {first['msg'].removeprefix('Value error, ')}."
        ) from None


def _as_stored(mount: Path, repo: Path) -> str:
    """A mount is looked for in the current folder, and then in the repository."""
    path = absolute(mount if mount.exists() or not (repo / mount).exists() else repo / mount)
    for each in (path, path.parent.resolve() / path.name):
        if each.is_relative_to(repo):
            return each.relative_to(repo).as_posix()
    return path.as_posix()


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
        _print_json(context, miner.verdicts)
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
    key = fingerprint(_settings_of(template), template.seconds, environment.repository.prefix)
    log = Log(state / f"{key}.jsonl")
    # With nothing to show for the last try, the user has probably mended something since.
    if again or _settings_of(template) not in map(_settings_of, cases):
        log.reasons.clear()
    return Miner(template, environment, {case.fix[:7]: case for case in cases}, log)


def _settings_of(case: Bug) -> object:
    return case.test, case.tests, case.mounts, case.image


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
                outcome = (
                    f"kept {verdict.case.id}"
                    if verdict.case
                    else f"{verdict.fix[:7]}: {verdict.reason}"
                )
                output.tell(f"  {outcome}", "" if verdict.case else "dim")
            progress(done)

        progress("running the newest commits' tests")
        await miner.walk(request.limit, request.keep_going, on_verdict)
    _print_summary(context, miner, time.monotonic() - started, request.as_json)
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


def _print_summary(context: CommandContext, miner: Miner, seconds: float, as_json: bool) -> None:
    say = context.output.tell if as_json else context.output.say
    verdicts = miner.verdicts
    new = sum(verdict.is_new for verdict in verdicts if verdict.case)
    say(
        f"Kept {len(miner.kept):,} of {count(len(verdicts), 'commit')} ({new:,} new) in "
        f"{seconds:,.0f} s: {miner.template.folder}",
        "bold",
    )
    by_reason = defaultdict(list)
    for verdict in verdicts:
        if not verdict.case:
            by_reason[re.split(r"[:.] ", verdict.reason)[0]].append(verdict.fix[:7])
    for reason, hashes in sorted(by_reason.items(), key=lambda pair: -len(pair[1])):
        say(f"{len(hashes):>6,} dropped: {reason} ({listed(hashes)})")
    if others := sum(_settings_of(case) != _settings_of(miner.template) for case in miner.kept):
        context.output.tell(
            f"The earlier command, mounts or patterns stay in {count(others, 'case')}. To mine a "
            "case anew with these, delete its file.",
            "yellow",
        )
    if miner.gave_up:
        context.output.tell(
            f"It stopped, since the tests failed on {FAILURES_TO_GIVE_UP} fixes in a row, as when "
            "the environment does not fit them. To try older commits too, add --keep-going.",
            "yellow",
        )
    if any(not each.is_new and each.reason in (*NEVER_PASSED, REMOVED) for each in verdicts):
        context.output.tell("Some were dropped in an earlier run. To try them anew, add --again.")


def _print_json(context: CommandContext, verdicts: Sequence[Verdict]) -> None:
    context.output.print_json(
        {
            "kept": [{"id": v.case.id, "fix": v.fix, "new": v.is_new} for v in verdicts if v.case],
            "dropped": [{"fix": v.fix, "reason": v.reason} for v in verdicts if not v.case],
        }
    )
