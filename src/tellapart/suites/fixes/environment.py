"""The user's own environment, as a sandbox shows it.

The working copy is put at the path of the real checkout, and HOME at that of the real one. So an
editable install, a workspace link or a toolchain finds what it expects, and it is the copy.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from tellapart.plugin import Unmeasured, with_home
from tellapart.sandbox.folder import Layout, Mount, find_engine
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.installed_copies import InstalledFiles
from tellapart.suites.fixes.repository import Repository

VARIABLES = {"CI": "true", "NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1"}
_SYSTEM_PACKAGES = Path("/usr/local/lib")
_SAMPLE_HOME = PurePosixPath("/home/dev")


class Environment:
    """Shared by the cases that have the same repository, mounts and image."""

    def __init__(self, case: Bug) -> None:
        """Raises Unmeasured."""
        self.repository = repository = Repository(case.repository_path)
        self.engine = find_engine(case.image)
        self._is_sample = case.is_sample
        named = [absolute(case.repository_path / with_home(Path(each))) for each in case.mounts]
        self.mounts = list(dict.fromkeys([*named, *(b for m in named for b in _interpreters(m))]))
        for mount in self.mounts:
            self._require_safe(mount, case)
        self.home = _SAMPLE_HOME if case.is_sample else _as_posix(Path.home())
        place = self.home / "project" if case.is_sample else _as_posix(repository.top)
        self.place = PurePosixPath(self.engine.working_folder or place)

    def _require_safe(self, mount: Path, case: Bug) -> None:
        if not mount.exists():
            raise Unmeasured(f"The mount {mount} does not exist. Restore it, or name another.")
        real, repository = mount.resolve(), self.repository
        hidden = {
            "the repository and its history": repository.top,
            "the repository's history": repository.git_folder,
            "the cases": case.folder,
            "other players' folders": Path(tempfile.gettempdir()).resolve(),
        }
        for what, path in hidden.items():
            if path.is_relative_to(real) or real.is_relative_to(repository.git_folder):
                raise Unmeasured(
                    f"The mount {mount} would show {what} to the player. Mount only what the "
                    "tests need, such as a virtual environment."
                )

    @cached_property
    def in_repository(self) -> list[str]:
        """The mounts that lie in it, by their paths there."""
        top = self.repository.top
        paths = (path for mount in self.mounts for path in (mount, mount.resolve()))
        return sorted({p.relative_to(top).as_posix() for p in paths if p.is_relative_to(top)})

    @cached_property
    def installed(self) -> list[InstalledFiles]:
        is_own_system = not (self.engine.image or self._is_sample)
        roots = [*(m.resolve() for m in self.mounts), *([_SYSTEM_PACKAGES] * is_own_system)]
        return [InstalledFiles(root) for root in roots]

    def layout(self, folder: Path, scratch: Path, copies: Mapping[Path, PurePosixPath]) -> Layout:
        """Each of `copies` is covered by its part of the working copy."""
        sources = {
            path: mount.resolve() for mount in self.mounts for path in (mount, mount.resolve())
        }
        mounts = [Mount(source, self._inside(path)) for path, source in sources.items()]
        for copy, part in copies.items():
            seen_at = [
                path / copy.relative_to(source)
                for path, source in sources.items()
                if copy.is_relative_to(source)
            ]
            mounts += [Mount(folder / part, self._inside(path)) for path in seen_at or [copy]]
        programs = [self._inside(path) for path in program_folders(self.mounts)]
        return Layout(folder, self.place, scratch, self.home, mounts, VARIABLES, programs)

    def _inside(self, path: Path) -> PurePosixPath:
        top = self.repository.top
        is_in = path.is_relative_to(top)
        return self.place / path.relative_to(top).as_posix() if is_in else _as_posix(path)


def program_folders(mounts: Sequence[Path]) -> Iterator[Path]:
    for mount in mounts:
        if mount.name == "bin":
            yield mount
        yield from (mount / name for name in ("bin", ".bin", "Scripts") if (mount / name).is_dir())


def is_virtual_environment(mount: Path) -> bool:
    return (mount / "pyvenv.cfg").is_file()


def absolute(path: Path) -> Path:
    """Unlike resolve, it keeps a link's own name, which is the one that commands use."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _interpreters(mount: Path) -> Iterator[Path]:
    """A virtual environment only links to its Python, which pyenv, uv and conda keep elsewhere."""
    link = mount / "bin/python"
    if not (is_virtual_environment(mount) and link.exists()):
        return
    real = link.resolve()
    while link.is_symlink():
        link = absolute(link.parent / link.readlink())
        if not link.is_relative_to(mount) and not re.match("/(usr|bin|etc)/", link.as_posix()):
            # A link on the way, such as one in ~/.local/bin, does not bring its neighbours.
            yield link.parent.parent if link.parent.resolve() == real.parent else link


def _as_posix(path: Path) -> PurePosixPath:
    """A Windows path loses its drive."""
    return PurePosixPath("/", *path.parts[1:])
