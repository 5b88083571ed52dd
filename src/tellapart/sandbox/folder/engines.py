"""The arguments with which bubblewrap, Docker and Podman run a command in a folder."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.folder.layout import Layout
from tellapart.sandbox.launcher import BUBBLEWRAP_ISOLATION, CONTAINER_ISOLATION
from tellapart.sandbox.shell.backends import CHOICE, IMAGE, Bubblewrap, find_backend

MEMORY = psutil.virtual_memory().total // 2
PROCESSES = 4096
"""Threads count too."""
_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# The rest of /etc may hold passwords.
_ETC = (
    *("alternatives", "ld.so.*", "ssl/certs", "ssl/openssl.cnf", "os-release", "mime.types"),
    *("protocols", "services", "fonts", "java*", "maven/m2.conf", "maven/logging", "php"),
)
_PATH = "/usr/local/bin:/usr/bin:/bin"
_PROBE_TIMEOUT = 60


@dataclass(frozen=True)
class Engine:
    name: str
    image: str | None = None
    """None for bubblewrap, which shows this machine's own programs."""
    working_folder: str | None = None
    """Where the image keeps its code, if it says."""

    def command(self, layout: Layout, inner: list[str], tag: str) -> list[str]:
        if self.image is None:
            return [*self._bubblewrap(layout), *inner]
        return [*self._container(layout, tag), f"--entrypoint={inner[0]}", self.image, *inner[1:]]

    def stop_command(self, tag: str) -> list[str] | None:
        return [self.name, "kill", tag] if self.image else None

    def _bubblewrap(self, layout: Layout) -> list[str]:
        arguments = [shutil.which(self.name) or self.name, *BUBBLEWRAP_ISOLATION]
        for path in (*(Path("/", name) for name in _SYSTEM), *_settings()):
            arguments += ["--ro-bind-try", str(path), str(path)]
        arguments += ["--proc", "/proc", "--dev", "/dev", "--size", str(MEMORY // 4)]
        arguments += ["--tmpfs", "/dev/shm"]
        own = {
            "passwd": f"dev:x:1000:1000::{layout.home}:/bin/bash\n",
            "group": "dev:x:1000:\n",
            "hosts": "127.0.0.1 localhost devbox\n::1 localhost\n",
        }
        for name, text in own.items():
            (layout.scratch / name).write_text(text, encoding="utf-8")
            arguments += ["--ro-bind", str(layout.scratch / name), f"/etc/{name}"]
        for source, target, is_writable in layout.prepared_mounts():
            arguments += ["--bind" if is_writable else "--ro-bind", str(source), str(target)]
        return [*arguments, "--remount-ro", "/dev", "--remount-ro", "/", "--setenv", "PATH", _PATH]

    def _container(self, layout: Layout, tag: str) -> list[str]:
        arguments = [
            *(self.name, "run", *CONTAINER_ISOLATION, f"--name={tag}"),
            *(f"--memory={MEMORY}", f"--pids-limit={PROCESSES}", "--security-opt=label=disable"),
        ]
        if sys.platform != "win32":  # The files that it writes must be the user's.
            arguments.append(f"--user={os.getuid()}:{os.getgid()}")
            if self.name == "podman" and os.getuid():
                arguments.append("--userns=keep-id")
        for source, target, is_writable in layout.prepared_mounts():
            fields = ["type=bind", f"source={source}", f"target={target}"]
            quoted = ['"{}"'.format(field.replace('"', '""')) for field in fields]
            arguments.append(
                "--mount=" + ",".join(quoted if is_writable else [*quoted, "readonly"])
            )
        return arguments


@cache
def _settings() -> list[Path]:
    return [path for pattern in _ETC for path in Path("/etc").glob(pattern)]


def find_engine(image: str | None) -> Engine:
    """For the user's image or, without one, the shell sandbox's backend. Raises Unmeasured."""
    if image is None:
        if isinstance(backend := find_backend(), str):
            raise Unmeasured(backend)
        return Engine(backend.name, None if backend.name == Bubblewrap.name else IMAGE)
    for name in _container_programs():
        folder = _answer(name, "image", "inspect", "--format={{.Config.WorkingDir}}", image)
        if folder is not None:
            return Engine(name, image, folder if folder.strip("/") else None)
    raise Unmeasured(
        f"Neither Docker nor Podman has the image {image}. Start one, and build or pull the image."
    )


def missing_engine() -> str | None:
    """How to get a sandbox, if there is none even for an image of the user's."""
    if not isinstance(backend := find_backend(), str):
        return None
    return None if any(_answer(name, "info") for name in _container_programs()) else backend


def _container_programs() -> list[str]:
    choice = os.environ.get(CHOICE, "").strip().lower()
    return [name for name in ("docker", "podman") if choice in ("", name) and shutil.which(name)]


def _answer(*command: str) -> str | None:
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_PROBE_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode("utf-8", "replace").strip()
