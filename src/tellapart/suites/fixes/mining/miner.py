"""Walks a history, newest first, and writes a case for each commit that makes one."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from tellapart.plugin import count, in_thread
from tellapart.sandbox.folder import CORES
from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.expectation import NEVER_PASSED, Unfit, time_limit, verify
from tellapart.suites.fixes.git import GitError
from tellapart.suites.fixes.mining import case_files
from tellapart.suites.fixes.mining.log import Log
from tellapart.suites.fixes.mining.task import commit_message, first_task
from tellapart.suites.fixes.project import BadMount, Project, SuiteRun
from tellapart.suites.fixes.repository import Commit
from tellapart.suites.new_case_files import free_name, write_atomically

FAILURES_TO_GIVE_UP = 10
"""In a row. The command is wrong, or the commits have become too old for the environment."""
REMOVED = "you removed its case"
_LFS_POINTER = "version https://git-lfs.github.com/spec/"


@dataclass(frozen=True)
class Verdict:
    fix: str
    case: Bug | None = None
    reason: str = ""
    is_new: bool = False
    """Its tests were run just now."""
    is_candidate: bool = True
    """It changes both source and tests."""
    command: str = ""
    run: SuiteRun | None = None
    """The one that shows why it was dropped."""


@dataclass
class Miner:
    template: Bug
    """Holds the user's settings."""
    environment: Environment
    existing: Mapping[str, Bug]
    """The user's cases, by the first seven characters of their fix."""
    log: Log
    verdicts: list[Verdict] = field(default_factory=list)
    examples: dict[str, Verdict] = field(default_factory=dict)
    """The first for each reason. Only these keep their run, whose output may be large."""
    gave_up: bool = False

    @property
    def kept(self) -> list[Bug]:
        return [verdict.case for verdict in self.verdicts if verdict.case]

    async def walk(
        self, limit: int | None, keep_going: bool, on_verdict: Callable[[Verdict, str], None]
    ) -> None:
        """Tries several commits at a time, and takes their verdicts in the history's order."""
        repository = self.environment.repository
        history = repository.history()
        commits, kept, failures = repository.commits(history), 0, 0
        waiting: deque[Verdict | asyncio.Task[Verdict]] = deque()
        tasks: set[asyncio.Task[Verdict]] = set()
        try:
            while kept != limit and not self.gave_up:
                room = min(2 * CORES, max(CORES, (limit or math.inf) - kept))
                while (
                    len(tasks) < room and (not waiting or tasks) and (commit := next(commits, None))
                ):
                    waiting.append(
                        self._known_verdict(commit) or asyncio.create_task(self._try(commit))
                    )
                    if isinstance(waiting[-1], asyncio.Task):
                        tasks.add(waiting[-1])
                if not waiting:
                    break
                if isinstance(verdict := waiting.popleft(), asyncio.Task):
                    tasks.remove(task := verdict)
                    verdict = self._saved(await task)
                self.verdicts.append(verdict)
                kept += bool(verdict.case)
                if verdict.is_candidate:
                    failures = failures + 1 if verdict.reason in NEVER_PASSED else 0
                self.gave_up = failures >= FAILURES_TO_GIVE_UP and not keep_going
                done = f"{len(self.verdicts):,} of {count(len(history), 'commit')}, {kept:,} kept"
                on_verdict(verdict, done)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _known_verdict(self, commit: Commit) -> Verdict | None:
        """The verdict, where it takes no run."""
        case = self.existing.get(commit.hash[:7])
        if case and commit.hash.startswith(case.fix):
            return Verdict(commit.hash, case)
        if reason := self._why_no_candidate(commit):
            return Verdict(commit.hash, reason=reason, is_candidate=False)
        if commit.hash in self.log.reasons:
            return Verdict(commit.hash, reason=self.log.reasons[commit.hash] or REMOVED)
        return None

    def _why_no_candidate(self, commit: Commit) -> str | None:
        repository = self.environment.repository
        if len(commit.parents) > 1:
            return "it is a merge, whose commits are tried one by one"
        if not commit.parents and repository.is_shallow:
            return "its parent is not in this shallow clone"
        if not commit.parents:
            return "it is the first commit"
        files = [change.path for change in commit.changes if not change.is_submodule]
        tests = {path for path in files if conventions.is_test(path, self.template.tests)}
        if not any(path.startswith(repository.prefix) for path in tests):
            return "it changes no tests"
        if all(path in tests or conventions.is_prose(path) for path in files):
            has_submodule = len(files) < len(commit.changes)
            return f"it changes no source{', only a submodule' if has_submodule else ''}"
        return None

    async def _try(self, commit: Commit) -> Verdict:
        case = self.template.model_copy(update={"base": commit.parents[0], "fix": commit.hash})
        try:
            project = await in_thread(Project, case, self.environment)
            if _LFS_POINTER in "".join([*project.fix.values(), *project.tests.values()]):
                return Verdict(commit.hash, reason="it changes a file in Git LFS")
            expectation, _, on_fix = await verify(project)
            found = {
                "id": case_files.case_id(commit.hash, await in_thread(commit_message, project)),
                "task": await in_thread(first_task, project),
                "seconds": time_limit(on_fix),
                "must_pass": expectation.must_pass,
                "keep_passing": expectation.keep_passing,
            }
        except Unfit as unfit:
            return Verdict(
                commit.hash, reason=str(unfit), is_new=True, command=project.command, run=unfit.run
            )
        except (GitError, BadMount) as error:
            return Verdict(commit.hash, reason=f"it cannot be checked out. {error}")
        case = Bug.model_validate(case.content() | found, context={"folder": case.folder})
        if len(case_files.as_yaml(case)) > case_files.MAX_CHARACTERS:
            return Verdict(commit.hash, reason="it has too many tests to list. Add {tests}")
        return Verdict(commit.hash, case, is_new=True)

    def _saved(self, verdict: Verdict) -> Verdict:
        if case := verdict.case:
            write_atomically(free_name(case.folder, case.id), case_files.as_yaml(case))
        if verdict.is_new:
            self.log.add(verdict.fix, verdict.reason or None)
        if verdict.run:
            self.examples.setdefault(verdict.reason, verdict)
        return replace(verdict, run=None)
