"""Runs a program in a temporary folder, and kills every process that it leaves behind."""

import asyncio
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

import psutil

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.watchdog import MEGABYTE, kill_all, kill_group, process_tree

MAX_OUTPUT = 32 * MEGABYTE
_POLL_SECONDS = 0.25
_QUERY_TIMEOUT = 60
_WORKSPACE_VARIABLES = ("TELLAPART_WORKSPACE", "OLDPWD", "INIT_CWD")
"""Hidden from the program, since they could lead it to the cases."""


@dataclass(frozen=True)
class Launch:
    arguments: Sequence[str]
    """Never a case's or a model's text: others can list arguments, and cmd.exe interprets them."""
    stdin: str = ""
    files: Mapping[str, str] = field(default_factory=dict)
    """By path from the program's folder. Those in `..` are outside it, but are deleted too."""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Output:
    status: int | None
    """None if its time ran out."""
    stdout: str
    stderr: str


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="player-", ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "work").resolve()
        folder.mkdir()
        yield folder


def write_files(files: Mapping[str, str], folder: Path) -> None:
    for name, text in files.items():
        path = (folder / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8", "replace"))


async def run(launch: Launch, folder: Path, seconds: float) -> Output:
    write_files(launch.files, folder)
    # Files and not pipes, which a process that it leaves behind would hold open.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(launch.stdin.encode("utf-8", "replace"))
        stdin.seek(0)
        process = await asyncio.create_subprocess_exec(
            *launch.arguments,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=_environment(launch, folder),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        tree: set[psutil.Process] = set()
        deadline = time.monotonic() + seconds
        try:
            while process.returncode is None and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), _POLL_SECONDS)
                # Collected while it runs, since a child cannot be found once its parent exits.
                tree |= _running_tree(process)
                if _size(stdout) + _size(stderr) > MAX_OUTPUT:
                    raise Unmeasured(f"The program printed over {MAX_OUTPUT // MEGABYTE} MiB.")
            status = process.returncode
        finally:
            kill_all(tree | _running_tree(process))
            kill_group(process.pid)
            await process.wait()
        return Output(status, _text(stdout), _text(stderr))


def query_program(launch: Launch) -> str:
    """The stdout of a launch that calls no model. Empty if the program cannot start."""
    # A thread, since the caller may already be running an event loop.
    with temporary_folder() as folder, ThreadPoolExecutor(1) as pool, suppress(OSError, Unmeasured):
        query = run(launch, folder, _QUERY_TIMEOUT)
        return pool.submit(asyncio.run, query).result().stdout
    return ""


def _environment(launch: Launch, folder: Path) -> dict[str, str]:
    # Gemini CLI writes the prompt of a failed call to a temporary file, and never removes it.
    scratch = folder.with_name("tmp")
    scratch.mkdir()
    inherited = {
        name: text for name, text in os.environ.items() if name not in _WORKSPACE_VARIABLES
    }
    places = {"PWD": str(folder)} | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    return inherited | places | dict(launch.environment)


def _running_tree(process: asyncio.subprocess.Process) -> set[psutil.Process]:
    return set(process_tree(process.pid)) if process.returncode is None else set()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode("utf-8-sig", "replace").replace("\r\n", "\n")
