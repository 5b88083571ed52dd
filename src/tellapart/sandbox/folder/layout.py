"""What a sandbox sees of this machine, and where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

SCRIPT = "/run/tellapart/command"


class Mount(NamedTuple):
    source: Path
    target: PurePosixPath
    is_writable: bool = False


@dataclass(frozen=True)
class Layout:
    folder: Path
    """The folder to work in."""
    place: PurePosixPath
    """Where the sandbox sees it."""
    scratch: Path
    """An empty folder, which comes to hold the sandbox's HOME and /tmp."""
    home: PurePosixPath
    read_only: Sequence[Mount] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    programs: Sequence[PurePosixPath] = ()
    """Folders to put first in PATH."""

    @property
    def tmp(self) -> Path:
        return self.scratch / "tmp"

    @property
    def script(self) -> Path:
        return self.scratch / "command"

    def prepared_mounts(self) -> list[Mount]:
        """Outermost first, with their mount points made.

        A launcher follows links with the user's own rights, and the last command may have put one
        anywhere. So no mount starts or ends at a link in a writable folder.
        """
        writable = [
            Mount(self.tmp, PurePosixPath("/tmp"), True),
            Mount(self.scratch / "home", self.home, True),
            Mount(self.folder, self.place, True),
        ]
        for each in writable:
            each.source.mkdir(exist_ok=True)
        given = [each._replace(source=self._safe_source(each.source)) for each in self.read_only]
        mounts = [*writable, *given, Mount(self.script, PurePosixPath(SCRIPT))]
        mounts.sort(key=lambda each: len(each.target.parts))
        for number, mount in enumerate(mounts):
            around = [each for each in mounts[:number] if mount.target.is_relative_to(each.target)]
            if around and around[-1].is_writable:
                parts = mount.target.relative_to(around[-1].target).parts
                _make_mount_point(around[-1].source, parts, is_folder=mount.source.is_dir())
        return mounts

    def _safe_source(self, source: Path) -> Path:
        """A part of the folder may be shown at a second place. If it is gone, so is the second."""
        if not source.is_relative_to(self.folder):
            return source
        real = self.folder.resolve() / source.relative_to(self.folder)
        if source.exists() and source.resolve() == real:
            return source
        empty = self.scratch / ("empty.file" if source.suffix else "empty")
        empty.touch() if source.suffix else empty.mkdir(exist_ok=True)
        return empty


def _make_mount_point(path: Path, parts: Sequence[str], *, is_folder: bool) -> None:
    for number, part in enumerate(parts, 1):
        path /= part
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            path.unlink()
        if is_folder or number < len(parts):
            path.mkdir(exist_ok=True)
        elif not path.exists():
            path.touch()
