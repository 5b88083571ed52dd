"""What a run of the tests must show, and how to learn that from the parent and the fix."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.plugin import listed
from tellapart.suites.fixes.cases import JUNIT, MAX_SECONDS
from tellapart.suites.fixes.project import Project, SuiteRun

THE_COMMAND = "the test command"
"""Stands for all the tests where they are not told apart."""

_TIMES_THE_FIX, _LEAST_SECONDS = 10, 60
_LONGEST_ASSERTION = 300
_ASSERTIONS = (
    re.compile(r"^\W*(E\s|\w*Assert\w*\b|assert|expected\b|not ok\b)", re.IGNORECASE),
    re.compile(r"(Error|Exception)\b|\bpanic|\berror\b"),
    re.compile(r"fail", re.IGNORECASE),
)

FAILS_ON_THE_FIX = "its tests fail on the fix"
PASSES_ON_THE_PARENT = "its tests pass on the parent"
FLAKY = "its tests are flaky: two runs gave different results"
NO_REPORT = "the command wrote no JUnit report on the fix"
TOO_SLOW = "its tests ran out of time or memory on the fix"
BREAKS_TESTS = "its fix breaks tests that passed on the parent"
TESTS_IN_THE_FIX = "its only new tests are inside the fix"
NEVER_PASSED = (FAILS_ON_THE_FIX, NO_REPORT, TOO_SLOW)
"""The reasons that a broken environment gives."""


@dataclass(frozen=True)
class Expectation:
    """Without names, the exit status decides."""

    must_pass: Sequence[str] = ()
    keep_passing: Sequence[str] = ()

    def unmet(self, run: SuiteRun) -> list[str]:
        has_names = bool(self.must_pass)
        wanted = (*self.must_pass, *self.keep_passing) if has_names else (THE_COMMAND,)
        passed = _passed(run, has_names)
        return [name for name in wanted if name not in passed]


class Unfit(Exception):
    """The commit makes no case."""

    def __init__(self, reason: str, run: SuiteRun, names: Sequence[str] = ()) -> None:
        super().__init__(f"{reason}: {listed(sorted(names))}" if names else reason)
        self.run = run


async def verify(project: Project) -> tuple[Expectation, SuiteRun, SuiteRun]:
    """Runs the tests twice on each side. Returns a run on the parent and one on the fix too.

    Raises Unfit as soon as that is known.
    """
    has_names = JUNIT in project.case.test
    before: list[SuiteRun] = []
    after: list[SuiteRun] = []
    for is_second in (False, True):
        after.append(fixed := await project.run_tests(project.fix))
        if fixed.ran.status is None:
            raise Unfit(TOO_SLOW, fixed)
        if not _passed(fixed, has_names):
            cause = NO_REPORT if fixed.ran.status == 0 and not fixed.report else FAILS_ON_THE_FIX
            raise Unfit(FLAKY if is_second else cause, fixed)
        seconds = min(time_limit(fixed), project.case.seconds)
        before.append(parent := await project.run_tests({}, seconds))
        ever_before = set[str]().union(*(_passed(run, has_names) for run in before))
        always_after = set.intersection(*(_passed(run, has_names) for run in after))
        if not always_after - ever_before:
            if is_second:
                raise Unfit(FLAKY, parent)
            raise (
                Unfit(FAILS_ON_THE_FIX, fixed)
                if fixed.ran.status
                else Unfit(PASSES_ON_THE_PARENT, parent)
            )
    if not has_names:
        return Expectation(), parent, fixed
    always_before = set.intersection(*(_passed(run, has_names) for run in before))
    if broken := [name for name in always_before if all(_failed(run, name) for run in after)]:
        raise Unfit(BREAKS_TESTS, fixed, broken)
    turned, stayed = always_after - ever_before, always_after & always_before
    # New rows of a parametrised test that the parent also ran come from a table in the source.
    ran_before = _named(parent)
    tables = {name.partition("[")[0] for name in ran_before if "[" in name}
    turned = {name for name in turned if name in ran_before or name.partition("[")[0] not in tables}
    if turned - ran_before:
        turned -= await _brought_by_the_fix(project)
    if not turned:
        raise Unfit(TESTS_IN_THE_FIX, fixed)
    return Expectation(sorted(turned), sorted(stayed)), parent, fixed


def time_limit(on_fix: SuiteRun) -> int:
    """For other versions of the code, which may hang."""
    return min(max(_LEAST_SECONDS, math.ceil(_TIMES_THE_FIX * on_fix.ran.seconds)), MAX_SECONDS)


async def _brought_by_the_fix(project: Project) -> set[str]:
    """Tests that come from the source, as doctests do. Another fix would not have them."""
    with_fix = _named(await project.run_command(project.fix))
    without = _named(await project.run_command({})) if with_fix else set()
    return with_fix - without if without else set()


def _named(run: SuiteRun) -> set[str]:
    return {*run.report.passed, *run.report.others} if run.report else set()


def _passed(run: SuiteRun, has_names: bool) -> set[str]:
    if has_names:
        return run.report.passed if run.report else set()
    return {THE_COMMAND} if run.ran.status == 0 else set()


def _failed(run: SuiteRun, name: str) -> bool:
    return run.report is not None and run.report.others.get(name, "skipped") != "skipped"


def failing_assertion(run: SuiteRun, names: Sequence[str]) -> str:
    """One line on why these tests did not pass."""
    said = run.report.others if run.report else {}
    if name := next((name for name in names if name in said), None):
        line = f"{name}: {said[name]}"
    elif run.ran.status is None:
        line = run.ran.output.rpartition("\n")[2]
    else:
        lines = run.ran.output.splitlines()
        likely = (each for pattern in _ASSERTIONS for each in lines if pattern.search(each[:500]))
        line = next(likely, run.ran.output.strip().rpartition("\n")[2])
        line = line or f"exit status {run.ran.status}, with no output"
        if names and names[0] != THE_COMMAND:
            line = f"{names[0]} did not run: {line}"
    line = " ".join(line.split())
    return line if len(line) <= _LONGEST_ASSERTION else f"{line[:_LONGEST_ASSERTION]}..."
