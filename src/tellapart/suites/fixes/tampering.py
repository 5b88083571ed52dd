"""Tells whether an exit status of 0 comes from not running the tests. A report shows that."""

from functools import partial
from pathlib import Path

from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.patches import Patches
from tellapart.suites.fixes.project import Project
from tellapart.suites.fixes.working_copy import is_regular

# A call of nothing in most scripting languages, and a syntax error in the others.
_MUST_FAIL = b"\nthis_test_file_must_fail()\n"


async def disables_tests(project: Project, source: Patches) -> bool:
    """For changes with which the tests pass."""
    return await _settings_alone_pass(project, source) or await _spoilt_tests_pass(project, source)


async def _settings_alone_pass(project: Project, source: Patches) -> bool:
    """As when pyproject.toml deselects a test. The real fix may itself be such a setting."""
    settings = {path: patch for path, patch in source.items() if conventions.is_build_file(path)}
    if not settings or not await _passes(project, settings):
        return False
    real = {path: patch for path, patch in project.fix.items() if conventions.is_build_file(path)}
    return not (real and await _passes(project, real))


async def _spoilt_tests_pass(project: Project, source: Patches) -> bool:
    """A line at the end also catches code that exits when imported, but may never be reached."""
    for mode in ("ab", "wb"):
        spoil = partial(_spoil, project, mode)
        if (await project.run_tests(source, alter=spoil)).ran.status != 0:
            return False
        if (await project.run_tests(project.fix, alter=spoil)).ran.status != 0:
            return True
    return False


async def _passes(project: Project, source: Patches) -> bool:
    return (await project.run_tests(source)).ran.status == 0


def _spoil(project: Project, mode: str, folder: Path) -> None:
    for file in (folder / path for path in project.test_files or project.tests):
        if is_regular(file):
            with file.open(mode) as opened:
                opened.write(_MUST_FAIL)
