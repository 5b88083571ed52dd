"""The arguments with which bubblewrap, Docker and Podman run a command in a folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

import psutil

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.folder.layout import Layout, Mount
from tellapart.sandbox.launcher import BUBBLEWRAP_ISOLATION, CONTAINER_ISOLATION
from tellapart.sandbox.shell.backends import CHOICE, IMAGE, Bubblewrap, Container, find_backend

MEMORY = psutil.virtual_memory().total // 2
PROCESSES = 4096
"""Threads count too."""
_SHARED_MEMORY = MEMORY // 4
_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# The rest of /etc may hold passwords.
_ETC = (
    *("alternatives", "ld.so.*", "ssl/certs", "ssl/openssl.cnf", "os-release", "mime.types"),
    *("protocols", "services", "fonts", "java*", "maven/m2.conf", "maven/logging", "php"),
)
_HIDDEN = ("/usr/local/etc", "/usr/src", "/usr/local/src")
"""They may hold a registry's token, or the user's own code."""
_PATH = "/usr/local/bin:/usr/bin:/bin"
_PROBE_TIMEOUT = 60


@dataclass(frozen=True)
class Engine:
    name: str
    image: str | None = None
    """None for bubblewrap, which shows this machine's own programs."""
    working_folder: str | None = None
    """Where the image keeps its code, if it says."""
    volumes: tuple[str, ...] = ()
    """Those that the image declares."""

    def command(self, layout: Layout, inner: list[str], tag: str) -> list[str]:
        if self.image is None:
            return [*self._bubblewrap(layout), *inner]
        return [*self._container(layout, tag), f"--entrypoint={inner[0]}", self.image, *inner[1:]]

    def stop_command(self, tag: str) -> list[str] | None:
        return Container(self.name).stop_command(tag) if self.image else None

    def _bubblewrap(self, layout: Layout) -> list[str]:
        arguments = [shutil.which(self.name) or self.name, *BUBBLEWRAP_ISOLATION]
        for path in (*(Path("/", name) for name in _SYSTEM), *_settings()):
            arguments += ["--ro-bind-try", str(path), str(path)]
        arguments += ["--proc", "/proc", "--dev", "/dev"]
        for folder in ("/dev/shm", *filter(os.path.isdir, _HIDDEN)):
            arguments += ["--size", str(_SHARED_MEMORY), "--tmpfs", folder]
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
            *(f"--shm-size={_SHARED_MEMORY}", "--stop-timeout=0", "--no-healthcheck"),
            *_as_user(self.name),
        ]
        own = [*layout.read_only, *self._over_volumes(layout)]
        for source, target, is_writable in replace(layout, read_only=own).prepared_mounts():
            fields = ["type=bind", f"source={source}", f"target={target}"]
            fields += [] if is_writable else ["readonly"]
            arguments.append("--mount=" + ",".join(map(_as_csv, fields)))
        return arguments

    def _over_volumes(self, layout: Layout) -> list[Mount]:
        """A volume inside the folder would show the image's files in place of the folder's."""
        mounts, taken = [], [each.target for each in layout.read_only]
        for volume in map(PurePosixPath, self.volumes):
            if layout.place in volume.parents and not any(map(volume.is_relative_to, taken)):
                source = layout.folder / (part := volume.relative_to(layout.place))
                with suppress(OSError, RuntimeError):
                    if source.resolve() == layout.folder.resolve() / part:  # Behind no link.
                        source.mkdir(parents=True, exist_ok=True)
                mounts.append(Mount(source, volume, is_writable=True))
        return mounts


def _as_csv(field: str) -> str:
    return '"{}"'.format(field.replace('"', '""')) if re.search('[,"\n]', field) else field


@cache
def _as_user(program: str) -> list[str]:
    """The files that a container writes must be the user's."""
    if sys.platform == "win32":
        return []
    user = f"--user={os.getuid()}:{os.getgid()}"
    if program == "podman":
        return [user, "--userns=keep-id"] if os.getuid() else [user]
    # Rootless, the user is the container's root. The second form is Podman's, run as `docker`.
    is_rootless = re.search(r"^\s*rootless(: true)?$", _answer(program, "info") or "", re.M)
    return ["--user=0:0" if is_rootless else user]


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
        if described := _answer(name, "image", "inspect", "--format={{json .Config}}", image):
            config = json.loads(described) or {}
            volumes = tuple(config.get("Volumes") or ())
            return Engine(name, image, _code_folder(config.get("WorkingDir") or "/"), volumes)
    raise Unmeasured(
        f"Neither Docker nor Podman has the image {image}. Start one, and build or pull the image."
    )


def _code_folder(folder: str) -> str | None:
    """The sandbox has its own /tmp and HOME, and two mounts cannot share a place."""
    taken = ("/", "/tmp", Path.home().as_posix())
    return None if PurePosixPath(folder).as_posix() in taken else folder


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
