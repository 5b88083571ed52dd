"""The settings that `mine` gives all its cases, from its arguments."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from tellapart.plugin import (
    CommandContext,
    InputError,
    with_home,
)
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import absolute

SUITE = "fixes"


def template_case(
    context: CommandContext,
    repo: Path,
    test: str,
    tests: Sequence[str],
    mounts: Sequence[Path],
    image: str | None,
    timeout: int,
) -> Bug:
    """The fields that all its cases share, as a case of no commit."""
    if re.match(r"(https?|ssh|git):/|git@", repo.as_posix()):
        raise InputError("REPO is a folder. Clone the repository first, and name the clone.")
    folder, repo = context.cases_folder(SUITE).resolve(), with_home(repo).resolve()
    if unknown := re.findall(r"(?<!\$)\{(?!junit\}|tests\})(?i:junit|tests?|files)\}", test):
        raise InputError(f"--test holds {unknown[0]}. Write {{tests}} or {{junit}}.")
    # A workspace on another drive has no relative path to it.
    path = Path(os.path.relpath(repo, folder)) if repo.anchor == folder.anchor else repo
    fields = {
        "id": "-",
        "base": "0" * 7,
        "fix": "0" * 7,
        "task": "-",
        "repo": path.as_posix(),
        "test": test,
        "tests": tests,
        "image": image,
        "mounts": [_as_stored(with_home(each), repo) for each in mounts],
        "seconds": timeout,
    }
    try:
        return Bug.model_validate(fields, context={"folder": folder})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"--{first['loc'][0]} {first['msg'].removeprefix('Value error, ')}."
        ) from None


def _as_stored(mount: Path, repo: Path) -> str:
    """A mount is looked for in the current folder, and then in the repository."""
    path = absolute(mount if mount.exists() or not (repo / mount).exists() else repo / mount)
    for each in (path, path.parent.resolve() / path.name):
        if each.is_relative_to(repo):
            return each.relative_to(repo).as_posix()
    return path.as_posix()


def settings_of(case: Bug) -> object:
    return case.test, case.tests, case.mounts, case.image
