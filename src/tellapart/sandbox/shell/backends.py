"""The programs that can confine a command, behind one interface."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from tellapart.sandbox.shell import limits

IMAGE = "tellapart-shell"
CHOICE = "TELLAPART_SANDBOX"
_NEEDED = ("bash", "git", "make", "python3", "sqlite3", "find", "tar", "timeout")
_USER, _NOBODY = "1000", "65534"
_SECONDS_TO_ANSWER = 60


class Backend(Protocol):
    name: str
    limits_itself: bool
    """Whether it bounds the memory of the whole sandbox. If not, a watchdog has to."""

    def command(
        self, inner: Sequence[str], environment: Mapping[str, str], tag: str, folder_size: int
    ) -> list[str]:
        """Runs `inner` as process 1, with only this environment and `limits.FOLDERS` writable."""

    def stopper(self, tag: str) -> list[str] | None:
        """What ends the sandbox, if killing the process that started it does not."""

    def remedy(self) -> str: ...


class Bubblewrap:
    name = "bwrap"
    limits_itself = False

    def command(
        self, inner: Sequence[str], environment: Mapping[str, str], tag: str, folder_size: int
    ) -> list[str]:
        words = [
            *self._without_root(),
            shutil.which(self.name) or self.name,
            *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
            *("--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
            *("--uid", _USER, "--gid", _USER, "--hostname", "devbox"),
            *("--ro-bind", "/usr", "/usr", "--tmpfs", "/usr/local"),
            *("--proc", "/proc", "--dev", "/dev", "--symlink", "/run/passwd", "/etc/passwd"),
        ]
        for path in ("/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"):
            words += ["--ro-bind-try", path, path]
        for folder in limits.FOLDERS:
            words += ["--size", str(folder_size), "--tmpfs", folder]
        for folder in ("/usr/local", "/dev", "/"):
            words += ["--remount-ro", folder]
        for name, value in environment.items():
            words += ["--setenv", name, value]
        return [*words, "--chdir", "/", *inner]

    def _without_root(self) -> list[str]:
        """Root is exempt from the limit on processes. Its pipes are handed over, to be reopened."""
        if sys.platform == "win32" or os.geteuid() != 0:
            return []
        drop = f"setpriv --reuid={_NOBODY} --regid={_NOBODY} --clear-groups"
        hand_over = f"chown {_NOBODY} /proc/self/fd/1 /proc/self/fd/2"
        return ["/bin/sh", "-c", f'{hand_over} && exec {drop} "$@"', "sh"]

    def stopper(self, tag: str) -> None:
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
        words = [
            *(self.name, "run", "--rm", "--interactive", "--pull=never", f"--name={tag}"),
            *("--network=none", "--read-only", "--cap-drop=ALL", "--log-driver=none"),
            *("--security-opt=no-new-privileges", f"--user={_USER}:{_USER}", "--hostname=devbox"),
            *(f"--memory={limits.MEMORY}", f"--pids-limit={limits.PROCESSES}"),
        ]
        for folder in limits.FOLDERS:
            words.append(f"--tmpfs={folder}:rw,exec,mode=1777,size={folder_size}")
        # Both engines pass on the user's proxy settings unasked, and those can hold a password.
        settings = (f"{name}={value}" for name, value in environment.items())
        return [*words, IMAGE, "env", "-i", *settings, *inner]

    def stopper(self, tag: str) -> list[str]:
        return [self.name, "kill", tag]

    def remedy(self) -> str:
        folder = Path(__file__).parent / "image"
        return f'Start it, and build the image once: {self.name} build -t {IMAGE} "{folder}"'


def find_backend() -> Backend | str:
    """The first that works or, failing that, how to get one."""
    return _find(os.environ.get(CHOICE, "").strip().lower(), os.environ.get("PATH", ""))


@cache
def _find(choice: str, search_path: str) -> Backend | str:
    faults = []
    for backend in _installed(choice, search_path):
        if not (fault := _fault(backend)):
            return backend
        faults.append(f"{backend.name} does not work ({fault}). {backend.remedy()}")
    if choice and not faults:
        faults.append(f"{CHOICE} is {choice!r}. It must be bwrap, docker or podman, and installed.")
    return " ".join(faults) or (
        "No sandbox is installed. On Linux and WSL2, get bubblewrap and a few tools, as in "
        "`sudo apt install bubblewrap git make python3 sqlite3`. "
        "Elsewhere, install Docker or Podman."
    )


def _installed(choice: str, search_path: str) -> Iterator[Backend]:
    backends: list[Backend] = [Bubblewrap(), Container("docker"), Container("podman")]
    for backend in backends:
        if choice in ("", backend.name) and shutil.which(backend.name, path=search_path):
            yield backend


def _fault(backend: Backend) -> str | None:
    inner = ["/bin/bash", "-c", f"hash {' '.join(_NEEDED)}"]
    tag = f"tellapart-{os.getpid()}"
    command = backend.command(inner, {"PATH": "/usr/bin:/bin"}, tag, limits.FOLDER_SIZE)
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_SECONDS_TO_ANSWER)
    except (OSError, subprocess.TimeoutExpired) as error:
        return type(error).__name__
    said = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0]
    return (said[:200] or f"exit status {done.returncode}") if done.returncode else None
