"""Finds copies of the project's own code in its environment, as `pip install .` leaves one.

Such a copy is newer than the bug. The tests might run it, and the player could read the fix in it.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

_LEAST_LIKENESS = 0.5
_SHORTEST_LINE = 8
_MOST_GROWTH = 5


class InstalledFiles:
    def __init__(self, root: Path) -> None:
        self._folders: dict[str, list[str]] = defaultdict(list)
        for folder, _, names in os.walk(root):
            for name in names:
                self._folders[name].append(folder)
        self._root = root

    def copies(self, path: str, versions: Sequence[str]) -> Iterator[tuple[Path, PurePosixPath]]:
        """The outermost folder, or else the file, that is a copy of a part of the project.

        `versions` are texts of the project's file at `path`. Each result comes with that part.
        """
        own = PurePosixPath(path)
        for folder in self._folders.get(own.name, ()):
            file, part = Path(folder, own.name), own
            if not _is_alike(file, versions):
                continue
            while file.parent != self._root and file.parent.name == part.parent.name != "":
                file, part = file.parent, part.parent
            yield file, part


def _is_alike(file: Path, versions: Sequence[str]) -> bool:
    with suppress(OSError):
        if file.is_symlink() or file.stat().st_size > _MOST_GROWTH * 4 * max(map(len, versions)):
            return False
        found = _lines(file.read_text(encoding="utf-8", errors="replace"))
        return any(
            len(found & own) >= _LEAST_LIKENESS * len(own) and len(found) <= _MOST_GROWTH * len(own)
            for own in map(_lines, versions)
            if own
        )
    return False


def _lines(text: str) -> set[str]:
    return {line for line in map(str.strip, text.splitlines()) if len(line) >= _SHORTEST_LINE}


def find_copies(
    indexes: Sequence[InstalledFiles], fixed: Mapping[str, Sequence[str]]
) -> dict[Path, PurePosixPath]:
    """`fixed` holds the versions of each file that the fix changes."""
    return {
        copy: part
        for index in indexes
        for path, versions in fixed.items()
        for copy, part in index.copies(path, versions)
    }
