"""Finds copies of the project's own code in its environment, as `pip install .` leaves one.

Such a copy is newer than the bug. The tests might run it, and the player could read the fix in it.
"""

import csv
import json
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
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

    def python_packages(self, checkout: Path, copies: Collection[Path]) -> Iterator[Path]:
        """All that pip installed along with one of the copies, or from the checkout."""
        for entries, origin in self._distributions:
            if f"{origin}/".startswith(f"{checkout.as_uri()}/") or any(
                entry in copies for entry in entries
            ):
                yield from entries

    @cached_property
    def _distributions(self) -> list[tuple[set[Path], str]]:
        """The top files and folders of each that is not editable, and where it came from."""
        found = []
        for info in map(Path, self._folders.get("RECORD", ())):
            with suppress(OSError, ValueError, AttributeError, csv.Error):
                url = info / "direct_url.json"
                origin = json.loads(url.read_bytes()) if url.exists() else {}
                if origin.get("dir_info", {}).get("editable"):
                    continue
                rows = csv.reader((info / "RECORD").read_text(encoding="utf-8").splitlines())
                names = {re.sub(r"(?<!^__pycache__)/.*", "", row[0]) for row in rows if row}
                entries = {info.parent / name for name in names - {"..", "", info.name}}
                found.append((set(filter(Path.exists, entries)), origin.get("url", "")))
        return found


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
    indexes: Sequence[InstalledFiles],
    fixed: Mapping[str, Sequence[str]],
    checkout: Path,
    files: Sequence[str],
) -> dict[Path, PurePosixPath]:
    """`fixed` holds the versions of each file that the fix changes, and `files` are all of them.

    What the project does not have at this commit gets a part that does not exist.
    """
    copies = {
        copy: part
        for index in indexes
        for path, versions in fixed.items()
        for copy, part in index.copies(path, versions)
    }
    entries = [each for index in indexes for each in index.python_packages(checkout, copies)]
    for entry in entries:
        parts = (part for path in map(PurePosixPath, files) for part in (path, *path.parents))
        alike = (part for part in parts if part.name == entry.name)
        absent = PurePosixPath(".git/absent", entry.name)
        copies.setdefault(entry, min(alike, key=lambda part: len(part.parts), default=absent))
    return copies
