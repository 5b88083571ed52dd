"""A change as one git patch for each file, in a form that can be stored as JSON."""

import base64
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from tellapart.plugin import valid_unicode
from tellapart.suites.fixes.git import GitDirectory, paths_in

Patches = Mapping[str, str]
"""By path. A patch that is not UTF-8, as of a file in Shift JIS, is in base64."""

SUBMODULE = "160000"
_HEADER = "diff --git "
_OPTIONS = ("-r", "--no-renames")


class Change(NamedTuple):
    path: str
    is_submodule: bool


def changes_in(fields: list[str]) -> Iterator[Change]:
    """From the raw format of a diff, in which each path follows its modes."""
    for modes, path in zip(fields[::2], fields[1::2], strict=True):
        yield Change(path, SUBMODULE in modes.lstrip(":").split()[:2])


def diff(git: GitDirectory, old: str, new: str) -> dict[str, str]:
    """From one tree to another, without submodules."""
    changes = changes_in(paths_in(git("diff-tree", *_OPTIONS, "-z", old, new)))
    whole = git("diff-tree", *_OPTIONS, "--patch", "--binary", "--full-index", old, new)
    parts = re.split(rb"(?m)^(?=diff --git )", whole)[1:]
    # A file that becomes a link has two parts under the same header.
    patches = (b"".join(own) for _, own in groupby(parts, lambda part: part.partition(b"\n")[0]))
    return {
        valid_unicode(change.path): _as_text(patch)
        for change, patch in zip(changes, patches, strict=True)
        if not change.is_submodule
    }


def _as_text(patch: bytes) -> str:
    try:
        return patch.decode()
    except UnicodeDecodeError:
        return base64.b64encode(patch).decode()


def as_bytes(patches: Patches) -> bytes:
    return b"".join(
        patch.encode() if patch.startswith(_HEADER) else base64.b64decode(patch)
        for _, patch in sorted(patches.items())
    )


def readable(patches: Patches) -> str:
    text = as_bytes(patches).decode("utf-8", "replace")
    text = re.sub(r"(?ms)^GIT binary patch$.*?(?=^diff --git |\Z)", "[binary]\n", text)
    return re.sub(r"(?m)^index \w+\.\.\w+.*\n", "", text)


def new_files(patches: Patches) -> list[str]:
    return [
        path
        for path, patch in patches.items()
        if re.match(rb".*\nnew file mode 100", as_bytes({path: patch}))
    ]


def is_new_and_empty(patch: str) -> bool:
    return bool(re.fullmatch(r".*\nnew file mode .*\nindex .*\n", patch))


def added_lines(patches: Patches) -> list[str]:
    return [
        line.rstrip("\r")
        for path, patch in patches.items()
        for line in re.findall(r"(?m)^\+(.*)", readable({path: patch}).partition("\n@@ ")[2])
    ]
