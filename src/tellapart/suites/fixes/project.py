"""One case's code: its commit split into fix and tests, and sandboxes that hold a version of it."""

import os
import shlex
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from tellapart.plugin import Unmeasured, in_thread
from tellapart.sandbox.folder import Engine, Layout, Ran, run_in_folder
from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.cases import JUNIT, TESTS, Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.installed_copies import find_copies
from tellapart.suites.fixes.junit import Report, read_report
from tellapart.suites.fixes.patches import Patches, added_lines, diff, new_files
from tellapart.suites.fixes.working_copy import WorkingCopy

_REPORT = "/tmp/junit.xml"
_MOST_FILES_COMPARED = 20
_LONG_AGO = 10**9


class BadMount(Unmeasured):
    pass


@dataclass(frozen=True)
class Sandbox:
    copy: WorkingCopy
    engine: Engine
    layout: Layout

    async def run(self, command: str, seconds: float) -> Ran:
        return await run_in_folder(self.engine, self.layout, command, seconds)


@dataclass(frozen=True)
class SuiteRun:
    """One run of the test command."""

    ran: Ran
    report: Report | None


class Project:
    def __init__(self, case: Bug, environment: Environment) -> None:
        """It reads the repository, so make it in a thread. Raises Unmeasured."""
        self.case, self.environment = case, environment
        self.repository = repository = environment.repository
        commit = diff(repository.git, case.base, case.fix)
        self._test_lists = _test_lists(commit, case.tests)
        self.fix, self.tests = self.split(commit)
        self.files = repository.files(case.fix)
        require_untracked(environment, self.files)
        self.installed_copies = self._installed_copies()
        self.command = self._command(shlex.join(map(self._as_argument, self.test_files)), _REPORT)

    def split(self, patches: Patches) -> tuple[dict[str, str], dict[str, str]]:
        """The changes to the source, and those to the tests."""
        tests = {
            path: each
            for path, each in patches.items()
            # The second is a file in the place of a folder of tests.
            if any(conventions.is_test(each, self.case.tests) for each in (path, f"{path}/a"))
            or path in self._test_lists
        }
        return {path: each for path, each in patches.items() if path not in tests}, tests

    @cached_property
    def test_files(self) -> list[str]:
        """The commit's own, and those that read a data file that it changed."""
        every = [p for p in self.files if conventions.is_test(p, self.case.tests)]
        runnable = {p for p in conventions.runnable(every) if p.startswith(self.repository.prefix)}
        own = runnable.intersection(self.tests)
        # A helper may be used by every test, so it counts only if nothing else does.
        others = sorted(self.tests.keys() & set(every) - runnable)
        others = [path for path in others if not (own and conventions.is_code(path))]
        for path in map(PurePosixPath, others[:_MOST_FILES_COMPARED]):
            users = (self._mentioning(name, runnable) for name in (path.name, path.stem))
            own |= next(filter(None, users), set())
        return sorted(own)

    def _mentioning(self, name: str, files: set[str]) -> set[str]:
        return files.intersection(self.repository.search(self.case.fix, [name], "-lw"))

    def _as_argument(self, path: str) -> str:
        path = path.removeprefix(self.repository.prefix)
        return f"./{path}" if path.startswith("-") else path

    def _command(self, files: str, report: str) -> str:
        command = self.case.test.replace(JUNIT, shlex.quote(report)).replace(TESTS, files)
        prefix = self.repository.prefix
        return f"cd {shlex.quote('./' + prefix)} || exit\n{command}" if prefix else command

    def command_for_players(self, report: str = _REPORT) -> str:
        """It names no file, since that would point to the bug."""
        return self._command("TEST_FILE...", report)

    def _installed_copies(self) -> dict[Path, PurePosixPath]:
        if not self.environment.installed:
            return {}
        code = [path for path in self.fix if not conventions.is_prose(path)][:_MOST_FILES_COMPARED]
        commits = (self.case.base, self.case.fix)
        versions = {path: [self.repository.text(each, path) for each in commits] for path in code}
        return find_copies(self.environment.installed, versions, self.repository.top, self.files)

    @asynccontextmanager
    async def sandbox(self, patches: Patches) -> AsyncIterator[Sandbox]:
        """On a new copy of the parent, with these changes."""
        temporary = tempfile.TemporaryDirectory(prefix="tellapart-", ignore_cleanup_errors=True)
        root, environment = Path(temporary.name).resolve(), self.environment
        try:
            (root / "scratch").mkdir()
            copy = WorkingCopy(
                self.repository, root / "work", root / "git", environment.in_repository
            )
            await in_thread(copy.check_out, self.case.base, patches)
            layout = environment.layout(copy.folder, root / "scratch", self.installed_copies)
            yield Sandbox(copy, environment.engine, layout)
        finally:
            await in_thread(temporary.cleanup)

    async def run_tests(
        self,
        source: Patches,
        seconds: float | None = None,
        alter: Callable[[Path], None] | None = None,
    ) -> SuiteRun:
        """The commit's tests, on the parent with these changes. `alter` may edit the folder."""
        return await self.run_command({**source, **self.tests}, seconds, alter)

    async def run_command(
        self,
        patches: Patches,
        seconds: float | None = None,
        alter: Callable[[Path], None] | None = None,
    ) -> SuiteRun:
        """Likewise, without putting the commit's tests in."""
        async with self.sandbox(patches) as sandbox:
            # A new file may be a build's output, which must not look fresher than its source.
            for path in set(new_files(patches)) - self.tests.keys():
                with suppress(OSError):
                    os.utime(sandbox.copy.folder / path, (_LONG_AGO, _LONG_AGO))
            if alter:
                alter(sandbox.copy.folder)
            ran = await sandbox.run(self.command, seconds or self.case.seconds)
            report = sandbox.layout.tmp / PurePosixPath(_REPORT).name
            return SuiteRun(ran, await in_thread(read_report, report))


def _test_lists(commit: Patches, patterns: Sequence[str]) -> set[str]:
    """Build files in which the commit lists one of its tests, which no player could do."""
    tests = [path for path in commit if conventions.is_test(path, patterns)]
    names = [PurePosixPath(path).name for path in conventions.runnable(tests)]
    return {
        path
        for path, patch in commit.items()
        if conventions.is_build_file(path)
        if any(name in line for line in added_lines({path: patch}) for name in names)
    }


def require_untracked(environment: Environment, files: Sequence[str]) -> None:
    for mount in environment.in_repository:
        if any(path == mount or path.startswith(f"{mount}/") for path in files):
            raise BadMount(
                f"The mount {mount} holds files that git tracks, so it would show today's code. "
                "Mount only what git does not track."
            )
