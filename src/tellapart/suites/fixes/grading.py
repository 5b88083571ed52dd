"""Runs the commit's tests on a player's changes. No failure counts unless the real fix passes."""

from dataclasses import dataclass
from typing import Self

from tellapart.plugin import Json, Unmeasured, in_thread
from tellapart.suites.fixes.cases import JUNIT
from tellapart.suites.fixes.expectation import Expectation, Unfit, failing_assertion, verify
from tellapart.suites.fixes.patches import Patches, readable
from tellapart.suites.fixes.project import Project, SuiteRun
from tellapart.suites.fixes.tampering import disables_tests
from tellapart.suites.tool_calls import shortened, with_status

# Raise it when the same changes would be graded differently: stored plays are then graded anew.
GRADER_VERSION = 1
MAX_DIFF_CHARACTERS = 100_000
_MAX_OUTPUT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Grader:
    """For a case whose tests, on this machine today, fail on the parent and pass on the fix."""

    project: Project
    expectation: Expectation
    on_parent: SuiteRun
    on_fix: SuiteRun

    @classmethod
    async def checked(cls, project: Project) -> Self:
        """Raises Unmeasured if they do not."""
        case = project.case
        if JUNIT in case.test and not case.must_pass:
            try:
                return cls(project, *await verify(project))
            except Unfit as unfit:
                said = failing_assertion(unfit.run, ())
                raise Unmeasured(f"The case cannot be graded, since {unfit}. {said}") from None
        expectation = Expectation(case.must_pass, case.keep_passing)
        on_fix = await _run_real_fix(project, expectation)
        on_parent = await project.run_tests({})
        if not Expectation(case.must_pass).unmet(on_parent):
            raise Unmeasured(
                "The case's tests pass here without any fix, so they prove nothing. They may be "
                "running an installed copy of the project."
            )
        return cls(project, expectation, on_parent, on_fix)

    async def grade(self, changes: Patches) -> Json:
        project = self.project
        source, dropped = project.split(changes)
        run, unmet = await self._run(source)
        is_in_doubt = not (unmet or self.expectation.must_pass or source == project.fix)
        is_disabled = is_in_doubt and await disables_tests(project, source)
        committed = await in_thread(project.repository.date, project.case.fix)
        kept = set(self.expectation.keep_passing)
        return {
            "not_fixed": [name for name in unmet if name not in kept],
            "broken": [name for name in unmet if name in kept],
            "tests": [len(self.expectation.must_pass), len(kept)],
            "disabled_tests": is_disabled,
            "assertion": failing_assertion(run, unmet) if unmet else None,
            "output": with_status(
                shortened(run.ran.output, _MAX_OUTPUT_CHARACTERS), run.ran.status
            ),
            "dropped": sorted(dropped),
            "real_fix": shortened(readable(project.fix), MAX_DIFF_CHARACTERS),
            "committed": committed.date().isoformat(),
        }

    async def _run(self, source: Patches) -> tuple[SuiteRun, list[str]]:
        """A run, and the tests that surely do not pass."""
        project, unmet = self.project, self.expectation.unmet
        if not source or source == project.fix:
            known = self.on_fix if source else self.on_parent
            return known, unmet(known)
        first = await project.run_tests(source)
        if not unmet(first):
            return first, []
        real = await _run_real_fix(project, self.expectation)
        second = await project.run_tests(source)
        if second.ran.status is None and real.ran.seconds > project.case.seconds / 2:
            raise Unmeasured(
                f"The tests were stopped, and the real fix itself takes {real.ran.seconds:.0f} "
                "seconds here. Raise `seconds` in the case."
            )
        before = set(unmet(first))
        if not (both := [name for name in unmet(second) if name in before]):
            raise Unmeasured(
                "The tests gave different results in two runs. The next run grades it again, "
                f"with no call. {failing_assertion(first, unmet(first))}"
            )
        return second, both


async def _run_real_fix(project: Project, expectation: Expectation) -> SuiteRun:
    run = await project.run_tests(project.fix)
    if unmet := expectation.unmet(run):
        raise Unmeasured(
            "The real fix fails its own tests here, so no player can be graded. Mend the "
            "environment, or remove a flaky test from the case's lists. "
            + failing_assertion(run, unmet)
        )
    return run
