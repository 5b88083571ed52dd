"""The folder of an agent, which works on this machine and not in the sandbox.

Nothing in it may point to the real checkout. So the mounts that could are copied into it, with
their paths rewritten.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tellapart.plugin import AgentSetup, Unmeasured
from tellapart.suites.fixes.environment import absolute, is_virtual_environment, program_folders
from tellapart.suites.fixes.patches import is_new_and_empty
from tellapart.suites.fixes.play import task_text
from tellapart.suites.fixes.project import Project
from tellapart.suites.fixes.working_copy import WorkingCopy

TASK_FILE, OUTSIDE_MOUNTS = "TASK.md", ".environment"
IF_IT_GIVES_UP = "\nIf you change nothing, say why in a new file, GAVE_UP.md.\n"
"""A CLI that leaves no file is unmeasured, since it may not have been able to write."""
_LARGEST_REWRITTEN = 200_000
_SITE_PACKAGES = ("lib/*/site-packages", "Lib/site-packages")


def prepare(project: Project, folder: Path, *, show_tests: bool) -> AgentSetup:
    with _working_copy(project, folder) as copy:
        copy.check_out(project.case.base, project.tests if show_tests else {})
    move = _Relocation(project, folder)
    try:
        move.copy_mounts()
    except OSError as error:
        remedy = " On Windows, links need Developer Mode." if sys.platform == "win32" else ""
        raise Unmeasured(f"A mount could not be copied for the agent: {error}.{remedy}") from None
    command = move.text(project.command_for_players((folder / ".git/junit.xml").as_posix()))
    task = task_text(project, command, show_tests=show_tests) + IF_IT_GIVES_UP
    (folder / TASK_FILE).unlink(missing_ok=True)
    (folder / TASK_FILE).write_bytes(task.encode())
    moved = {name: new for name, old in os.environ.items() if (new := move.text(old)) != old}
    programs = [*map(str, program_folders(project.environment.mounts)), os.environ.get("PATH", "")]
    revealing = (project.repository.top, project.repository.git_folder, *project.case.workspace)
    needed = [folder, *(Path(move.text(str(each))) for each in project.environment.mounts)]
    return AgentSetup(
        moved | {"PATH": move.text(os.pathsep.join(programs))},
        [path for path in revealing if not any(each.is_relative_to(path) for each in needed)],
    )


def collect(project: Project, folder: Path, *, show_tests: bool) -> dict[str, str]:
    with _working_copy(project, folder) as copy:
        copy.adopt(project.case.base, project.tests if show_tests else {})
        changes = copy.changes(project.fix)
    # Claude Code's sandbox leaves these behind when its time runs out.
    return {
        path: patch
        for path, patch in changes.items()
        if not (path.startswith(".") and is_new_and_empty(patch) and path not in project.fix)
    }


@contextmanager
def _working_copy(project: Project, folder: Path) -> Iterator[WorkingCopy]:
    not_work = [TASK_FILE, OUTSIDE_MOUNTS, *project.environment.in_repository]
    with tempfile.TemporaryDirectory(prefix="tellapart-", ignore_cleanup_errors=True) as private:
        yield WorkingCopy(project.repository, folder, Path(private), not_work)


def _has_the_project_installed(mount: Path, project: Project) -> bool:
    """Python's editable installs are files at the top of site-packages."""
    if not is_virtual_environment(mount):
        return False
    if any(copy.is_relative_to(mount.resolve()) for copy in project.installed_copies):
        return True
    checkout = os.fsencode(project.repository.top)
    files = (file for site in _SITE_PACKAGES for file in mount.glob(f"{site}/*"))
    return any(
        checkout in file.read_bytes().replace(b"\\\\", b"\\")
        for file in files
        if file.suffix in (".pth", ".py", ".egg-link") and file.is_file()
    )


class _Relocation:
    def __init__(self, project: Project, folder: Path) -> None:
        self._project, self._folder, top = project, folder, project.repository.top
        self._copies: dict[Path, Path] = {}
        for number, mount in enumerate(project.environment.mounts):
            if mount.is_relative_to(top):
                self._copies[mount] = folder / mount.relative_to(top)
            elif _has_the_project_installed(mount, project):
                self._copies[mount] = folder / OUTSIDE_MOUNTS / str(number)
        real = {mount.resolve(): target for mount, target in self._copies.items()}
        self._places = {
            str(old): str(new) for old, new in {**real, **self._copies, top: folder}.items()
        }
        # Whole names only: /src/app is no part of /src/app-tools.
        olds = "|".join(map(re.escape, sorted(self._places, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w.-])(?:{olds})(?![\w.-])")

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._places[found[0]], text)

    def copy_mounts(self) -> None:
        for mount, target in self._copies.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            self._copy(mount.resolve(), target)

    def _copy(self, source: Path, target: Path) -> None:
        if target.is_symlink() or target.is_file():
            target.unlink()
        if part := self._project.installed_copies.get(source):
            target.symlink_to(self._folder / part)
        elif source.is_symlink():
            target.symlink_to(self.text(str(absolute(source.parent / source.readlink()))))
        elif source.is_dir():
            target.mkdir(exist_ok=True)
            for each in source.iterdir():
                if each.name not in ("__pycache__", ".git"):
                    self._copy(each, target / each.name)
        elif source.is_file():
            self._copy_file(source, target)

    def _copy_file(self, source: Path, target: Path) -> None:
        if source.stat().st_size > _LARGEST_REWRITTEN or b"\0" in (data := source.read_bytes()):
            shutil.copyfile(source, target)
        else:
            text = self.text(data.decode("utf-8", "surrogateescape"))
            target.write_bytes(text.encode("utf-8", "surrogateescape"))
        shutil.copymode(source, target)
