"""Runs git so that no setting, hook or filter of the user's, or of a player's, takes part."""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tellapart.plugin import Unmeasured

MISSING_GIT = "It needs git, which is not on PATH. Install it."
_SECONDS = 600
_HAS_MODES = str(sys.platform != "win32").lower()
_CONFIG = """\
[core]
    repositoryformatversion = {version}
    filemode = {modes}
    symlinks = {modes}
    longpaths = true
    quotepath = false
    logallrefupdates = false
    checkstat = minimal
[user]
    name = Developer
    email = dev@example.com
"""
# Files are written and read byte for byte, whatever .gitattributes says.
_ATTRIBUTES = "* -text -filter -ident !eol !diff !working-tree-encoding\n"
_NO_USER_SETTINGS = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ATTR_NOSYSTEM": "1",
    "XDG_CONFIG_HOME": os.devnull,
    "GIT_LITERAL_PATHSPECS": "1",
}


class GitError(Unmeasured):
    pass


def run_git(
    *arguments: str,
    folder: Path,
    given: bytes = b"",
    variables: Mapping[str, str] | None = None,
    may_find_nothing: bool = False,
) -> bytes:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(("GIT_CONFIG", "GIT_EXEC"))
    }
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            input=given,
            env=inherited | {"LC_ALL": "C"} | dict(variables or {}),
            capture_output=True,
            timeout=_SECONDS,
            start_new_session=True,  # Killed by Ctrl-C, it would look like a broken commit.
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git did not run: {error}.") from None
    if done.returncode and not (may_find_nothing and done.returncode == 1):
        said = " ".join(done.stderr.decode("utf-8", "replace").split())[-300:]
        raise GitError(f"git failed: {said}")
    return done.stdout


@dataclass(frozen=True)
class GitDirectory:
    """One that tellapart made, and no player can reach."""

    path: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def create(cls, path: Path, object_format: str, ignored: str = "") -> "GitDirectory":
        config = _CONFIG.format(version=int(object_format != "sha1"), modes=_HAS_MODES)
        if object_format != "sha1":
            config += f"[extensions]\n    objectformat = {object_format}\n"
        for name in ("objects/pack", "refs/heads", "info"):
            (path / name).mkdir(parents=True)
        files = {
            "HEAD": "ref: refs/heads/main\n",
            "config": config,
            "info/attributes": _ATTRIBUTES,
            "info/exclude": ignored,
        }
        for name, text in files.items():
            (path / name).write_bytes(os.fsencode(text))
        return cls(path)

    def borrowing(self, objects: Path) -> "GitDirectory":
        """For reading only: git touches a borrowed file if it is asked to store the same object."""
        escaped = str(objects).replace("\\", "\\\\").replace('"', '\\"')
        return self.with_variables(GIT_ALTERNATE_OBJECT_DIRECTORIES=f'"{escaped}"')

    def with_variables(self, **variables: str) -> "GitDirectory":
        return GitDirectory(self.path, {**self.variables, **variables})

    def __call__(
        self, *arguments: str, given: bytes = b"", may_find_nothing: bool = False
    ) -> bytes:
        variables = {**_NO_USER_SETTINGS, "GIT_CONFIG_COUNT": "0", "GIT_CONFIG_PARAMETERS": ""}
        variables |= {"GIT_DIR": str(self.path), **self.variables}
        return run_git(
            *arguments,
            folder=Path(variables.get("GIT_WORK_TREE", self.path)),
            given=given,
            variables=variables,
            may_find_nothing=may_find_nothing,
        )


def paths_in(listing: bytes) -> list[str]:
    """For the output of a command that was given -z."""
    return [path.decode("utf-8", "surrogateescape") for path in listing.split(b"\0") if path]
