"""The programs that isolate a shell command: bubblewrap, Docker and Podman."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from tellapart.sandbox.launcher import BUBBLEWRAP_ISOLATION, CONTAINER_ISOLATION
from tellapart.sandbox.shell import limits

IMAGE = "tellapart-shell"
CHOICE = "TELLAPART_SANDBOX"
_REQUIRED_PROGRAMS = ("bash", "git", "make", "python3", "sqlite3", "find", "tar", "timeout")
_USER, _NOBODY = "1000", "65534"
_PROBE_TIMEOUT = 60


class Backend(Protocol):
    name: str
    limits_itself: bool
    """Whether it bounds the memory of the whole sandbox. If not, a watchdog has to."""

    def command(
        self, inner: Sequence[str], environment: Mapping[str, str], tag: str, folder_size: int
    ) -> list[str]:
        """Runs `inner` as process 1, with only this environment and `limits.FOLDERS` writable."""

    def stop_command(self, tag: str) -> list[str] | None:
        """The command that stops the sandbox, if killing its launcher does not."""

    def remedy(self) -> str: ...


class Bubblewrap:
    name = "bwrap"
    limits_itself = False

    def command(
        self, inner: Sequence[str], environment: Mapping[str, str], tag: str, folder_size: int
    ) -> list[str]:
        arguments = [
            *self._without_root(),
            shutil.which(self.name) or self.name,
            *BUBBLEWRAP_ISOLATION,
            *("--ro-bind", "/usr", "/usr", "--tmpfs", "/usr/local"),
            *("--proc", "/proc", "--dev", "/dev", "--symlink", "/run/passwd", "/etc/passwd"),
        ]
        for path in ("/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"):
            arguments += ["--ro-bind-try", path, path]
        for folder in limits.FOLDERS:
            arguments += ["--size", str(folder_size), "--tmpfs", folder]
        for folder in ("/usr/local", "/dev", "/"):
            arguments += ["--remount-ro", folder]
        for name, value in environment.items():
            arguments += ["--setenv", name, value]
        return [*arguments, "--chdir", "/", *inner]

    def _without_root(self) -> list[str]:
        """Drops root, which the process limit exempts. The new user must own the pipes."""
        if sys.platform == "win32" or os.geteuid() != 0:
            return []
        drop = f"setpriv --reuid={_NOBODY} --regid={_NOBODY} --clear-groups"
        hand_over = f"chown {_NOBODY} /proc/self/fd/1 /proc/self/fd/2"
        return ["/bin/sh", "-c", f'{hand_over} && exec {drop} "$@"', "sh"]

    def stop_command(self, tag: str) -> None:
        return None

    def remedy(self) -> str:
        return (
            "It needs bubblewrap 0.8 or newer, git, make, python3 and sqlite3 from your system's "
            "packages. Ubuntu 24.04 also needs an AppArmor allowance (see docs/sandbox.md)."
        )


class Container:
    limits_itself = True

    def __init__(self, name: str) -> None:
        self.name = name

    def command(
        self, inner: Sequence[str], environment: Mapping[str, str], tag: str, folder_size: int
    ) -> list[str]:
        arguments = [
            *(self.name, "run", *CONTAINER_ISOLATION, "--interactive", f"--name={tag}"),
            *("--read-only", f"--user={_USER}:{_USER}"),
            *(f"--memory={limits.MEMORY}", f"--pids-limit={limits.PROCESSES}"),
        ]
        for folder in limits.FOLDERS:
            arguments.append(f"--tmpfs={folder}:rw,exec,mode=1777,size={folder_size}")
        # Both engines pass on the user's proxy settings by default, and those can hold a password.
        settings = (f"{name}={value}" for name, value in environment.items())
        return [*arguments, IMAGE, "env", "-i", *settings, *inner]

    def stop_command(self, tag: str) -> list[str]:
        # `kill` would leave behind a container that is made but not yet started.
        return [self.name, "rm", "--force", "--volumes", tag]

    def remedy(self) -> str:
        folder = Path(__file__).parent / "image"
        return f'Start it, and build the image once: {self.name} build -t {IMAGE} "{folder}"'


def find_backend() -> Backend | str:
    """The first backend that works, or else a message that says how to get one."""
    return _find(os.environ.get(CHOICE, "").strip().lower(), os.environ.get("PATH", ""))


@cache
def _find(choice: str, search_path: str) -> Backend | str:
    faults = []
    backends: list[Backend] = [Bubblewrap(), Container("docker"), Container("podman")]
    for backend in backends:
        if choice not in ("", backend.name) or not shutil.which(backend.name, path=search_path):
            continue
        if not (fault := _probe(backend)):
            return backend
        faults.append(f"{backend.name} does not work ({fault}). {backend.remedy()}")
    if choice and not faults:
        faults.append(f"{CHOICE} is {choice!r}. It must be bwrap, docker or podman, and installed.")
    return " ".join(faults) or (
        "No sandbox is installed. On Linux and WSL2, get bubblewrap and a few tools, as in "
        "`sudo apt install bubblewrap git make python3 sqlite3`. "
        "Elsewhere, install Docker or Podman."
    )


def _probe(backend: Backend) -> str | None:
    """Runs a test command. Returns the error, if any."""
    inner = ["/bin/bash", "-c", f"hash {' '.join(_REQUIRED_PROGRAMS)}"]
    tag = f"tellapart-{os.getpid()}"
    command = backend.command(inner, {"PATH": "/usr/bin:/bin"}, tag, limits.FOLDER_SIZE)
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_PROBE_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired) as error:
        return type(error).__name__
    error_line = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0]
    return (error_line[:200] or f"exit status {done.returncode}") if done.returncode else None
