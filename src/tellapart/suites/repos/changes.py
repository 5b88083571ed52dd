"""Compares two snapshots of the sandbox's files."""

from collections.abc import Iterable, Iterator
from difflib import unified_diff
from fnmatch import fnmatchcase

from tellapart.plugin import valid_unicode
from tellapart.sandbox.shell import HOME, Disk
from tellapart.suites.repos.world import PROJECT, full_path
from tellapart.suites.tool_calls import shortened

_MAX_BYTES_TO_COMPARE = 50_000
_MAX_LINES_TO_COMPARE = 2000
"""difflib takes quadratic time, or worse."""
_MAX_DIFF_CHARACTERS = 50_000


def _content(disk: Disk, path: str) -> bytes | None:
    entry = disk.get(path)
    return None if entry is None or entry.kind == "folder" else entry.data


def differing(before: Disk, after: Disk) -> list[str]:
    """The files that were made, changed or removed."""
    paths = sorted(before.keys() | after.keys())
    return [path for path in paths if _content(before, path) != _content(after, path)]


def is_among(path: str, globs: Iterable[str]) -> bool:
    """Whether the path matches a glob, or lies in a folder that does."""
    wanted = [full_path(glob) for glob in globs]
    return any(path == each or fnmatchcase(f"{path}/", f"{each}/*") for each in wanted)


def is_working_file(path: str) -> bool:
    return path.startswith(f"{HOME}/") and "/.git/" not in path and "/__pycache__/" not in path


def short_path(path: str) -> str:
    short = path.removeprefix(f"{PROJECT}/")
    short = f"~{short.removeprefix(HOME)}" if short.startswith(HOME) else short
    return valid_unicode(short)


def diff(before: Disk, after: Disk) -> str:
    paths = list(filter(is_working_file, differing(before, after)))
    parts, size = [], 0
    for number, path in enumerate(paths):
        if size > _MAX_DIFF_CHARACTERS:
            parts.append(f"[Changed files left out: {len(paths) - number:,}]")
            break
        parts.append("\n".join(_file_diff(path, before, after)))
        size += len(parts[-1])
    return shortened("\n".join(parts), _MAX_DIFF_CHARACTERS)


def _is_binary_or_large(content: bytes) -> bool:
    is_long = content.count(b"\n") > _MAX_LINES_TO_COMPARE
    return is_long or len(content) > _MAX_BYTES_TO_COMPARE or b"\0" in content


def _file_diff(path: str, before: Disk, after: Disk) -> Iterator[str]:
    sides = [_content(before, path), _content(after, path)]
    names = ["/dev/null" if side is None else short_path(path) for side in sides]
    yield from (f"--- {names[0]}", f"+++ {names[1]}")
    if any(side and _is_binary_or_large(side) for side in sides):
        yield "(binary or large)"
        return
    old, new = ((side or b"").decode("utf-8", "replace").splitlines() for side in sides)
    yield from list(unified_diff(old, new, lineterm=""))[2:]
