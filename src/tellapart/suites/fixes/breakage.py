"""Finds an edit that breaks something which the real fix leaves working, in any language."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tellapart.plugin import in_thread
from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.grading import Grader
from tellapart.suites.fixes.patches import Patches, added_lines
from tellapart.suites.fixes.project import Project
from tellapart.suites.fixes.working_copy import is_regular

_OPPOSITES = {
    b" == ": b" != ",
    b" === ": b" !== ",
    b" + ": b" - ",
    b" * ": b" + ",
    b" < ": b" >= ",
    b" and ": b" or ",
    b" && ": b" || ",
    b" != ": b" == ",
    b" !== ": b" === ",
    b"return True": b"return False",
    b"return true": b"return false",
}
_OPERATOR = re.compile(b"|".join(map(re.escape, _OPPOSITES)))
_TRIES, _MOST_FILES = 6, 20


class _Site(NamedTuple):
    path: str
    line: int


async def fix_with_a_breakage(grader: Grader) -> Patches:
    """The real fix, with an edit that was seen to fail a test. If none does, no fix at all."""
    project = grader.project
    if not (edit := await _flips_that_fail(grader)):
        edit = partial(_garble, project.fix)
        if not grader.expectation.unmet(await project.run_tests(project.fix, alter=edit)):
            return {}
    async with project.sandbox({}) as sandbox:
        await in_thread(sandbox.copy.restore, project.fix, project.fix)
        edit(sandbox.copy.folder)
        return await in_thread(sandbox.copy.changes, project.fix)


async def _flips_that_fail(grader: Grader) -> Callable[[Path], None] | None:
    """Flips operators in more or fewer lines, aiming to fail only tests that passed before."""
    project, expectation = grader.project, grader.expectation
    sites = await in_thread(_sites, project)
    rng, size = random.Random(project.case.fix), max(len(sites) // 16, 1)
    seconds = min(5 + 3 * grader.on_fix.ran.seconds, project.case.seconds)
    best = None
    for _ in range(_TRIES if sites else 0):
        edit = partial(_flip, rng.sample(sites, size))
        run = await project.run_tests(project.fix, seconds, edit)
        if (unmet := expectation.unmet(run)) and run.ran.status is not None:
            best = edit
            if set(expectation.must_pass).isdisjoint(unmet) or not expectation.keep_passing:
                break
        size = max(size // 3, 1) if unmet else min(size * 2, len(sites))
    return best


def _sites(project: Project) -> list[_Site]:
    """In the fixed files and their neighbours, but not in the fix's own lines."""
    own = {line.strip().encode() for line in added_lines(project.fix)}
    folders = {PurePosixPath(path).parent for path in project.fix}
    near = [
        path
        for path in project.files
        if conventions.is_code(path) and not conventions.is_test(path, project.case.tests)
        if PurePosixPath(path).parent in folders
    ]
    return [
        _Site(path, number)
        for path in sorted(near, key=lambda path: path not in project.fix)[:_MOST_FILES]
        for number, line in enumerate(
            project.repository.text(project.case.fix, path).encode().split(b"\n")
        )
        if _OPERATOR.search(line) and line.strip() not in own
        if not conventions.is_comment(line.decode())
    ]


def _flip(sites: Sequence[_Site], folder: Path) -> None:
    by_file = defaultdict(list)
    for site in sites:
        by_file[folder / site.path].append(site.line)
    for file in filter(is_regular, by_file):
        lines = file.read_bytes().split(b"\n")
        for number in by_file[file]:
            lines[number] = _OPERATOR.sub(lambda found: _OPPOSITES[found[0]], lines[number], 1)
        file.write_bytes(b"\n".join(lines))


def _garble(fix: Patches, folder: Path) -> None:
    for file in filter(is_regular, (folder / path for path in fix)):
        file.write_bytes(b") no code (\n")
