"""Compares two snapshots of the sandbox's files."""

import stat
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from fnmatch import fnmatchcase

from tellapart.plugin import valid_unicode
from tellapart.sandbox.shell import HOME, Disk, Entry
from tellapart.suites.repos.world import PROJECT, full_path
from tellapart.suites.tool_calls import shortened

_MAX_BYTES_TO_COMPARE = 50_000
_MAX_LINES_TO_COMPARE = 2000
"""difflib takes quadratic time, or worse."""
_MAX_DIFF_CHARACTERS = 50_000
_TYPE_BITS = {"file": stat.S_IFREG, "folder": stat.S_IFDIR, "link": stat.S_IFLNK}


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
    new_modes = (p for p in before.keys() & after.keys() if _has_new_mode(before[p], after[p]))
    paths = sorted(filter(is_working_file, {*differing(before, after), *new_modes}))
    parts, size = [], 0
    for number, path in enumerate(paths):
        if size > _MAX_DIFF_CHARACTERS:
            parts.append(f"[Changed files left out: {len(paths) - number:,}]")
            break
        parts.append("\n".join(_file_diff(path, before, after)))
        size += len(parts[-1])
    return shortened("\n".join(parts), _MAX_DIFF_CHARACTERS)


def _mode(entry: Entry) -> str:
    permissions = 0 if entry.kind == "link" else stat.S_IMODE(entry.mode)
    return f"{_TYPE_BITS[entry.kind] | permissions:06o}"


def _has_new_mode(old: Entry, new: Entry) -> bool:
    return _mode(old) != _mode(new)


def _is_binary_or_large(content: bytes) -> bool:
    is_long = content.count(b"\n") > _MAX_LINES_TO_COMPARE
    return is_long or len(content) > _MAX_BYTES_TO_COMPARE or b"\0" in content


def _file_diff(path: str, before: Disk, after: Disk) -> Iterator[str]:
    """In git's form, but with whole modes: git would show 600 and 644 alike."""
    sides, name = [_content(before, path), _content(after, path)], short_path(path)
    yield f"diff --git a/{name} b/{name}"
    if sides[0] is None and sides[1] is not None:
        yield f"new file mode {_mode(after[path])}"
    elif sides[0] is not None and sides[1] is None:
        yield f"deleted file mode {_mode(before[path])}"
    elif _has_new_mode(before[path], after[path]):
        yield from (f"old mode {_mode(before[path])}", f"new mode {_mode(after[path])}")
    if sides[0] == sides[1]:
        return
    yield "--- /dev/null" if sides[0] is None else f"--- a/{name}"
    yield "+++ /dev/null" if sides[1] is None else f"+++ b/{name}"
    if any(side and _is_binary_or_large(side) for side in sides):
        yield "(binary or large)"
        return
    old, new = ((side or b"").decode("utf-8", "replace").splitlines() for side in sides)
    yield from list(unified_diff(old, new, lineterm=""))[2:]
