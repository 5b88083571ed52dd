"""Running a program in a fresh folder, and leaving none of its processes behind."""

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
from tellapart.sandbox.watchdog import MEGABYTE, family_of, kill_all, kill_group

MAX_OUTPUT = 32 * MEGABYTE
_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_FOR_A_QUESTION = 60
_LEADS_TO_THE_CASES = ("TELLAPART_WORKSPACE", "OLDPWD", "INIT_CWD")


@dataclass(frozen=True)
class Launch:
    arguments: Sequence[str]
    """Never a case's or a model's text: others can list arguments, and cmd.exe acts on them."""
    stdin: str = ""
    files: Mapping[str, str] = field(default_factory=dict)
    """By path from the program's folder. Those in `..` are beside it, and go with it."""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Output:
    status: int | None
    """None if its time ran out."""
    stdout: str
    stderr: str


@contextmanager
def fresh_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="player-", ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "work").resolve()
        folder.mkdir()
        yield folder


async def run(launch: Launch, folder: Path, seconds: float) -> Output:
    for name, text in launch.files.items():
        path = (folder / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8", "replace"))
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
        family: set[psutil.Process] = set()
        deadline = time.monotonic() + seconds
        try:
            while process.returncode is None and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), _SECONDS_BETWEEN_LOOKS)
                # Listed as it goes, since nothing leads to a child once its parent has ended.
                family |= _family(process)
                if _size(stdout) + _size(stderr) > MAX_OUTPUT:
                    raise Unmeasured(f"The program printed over {MAX_OUTPUT // MEGABYTE} MiB.")
            status = process.returncode
        finally:
            kill_all(family | _family(process))
            kill_group(process.pid)
            await process.wait()
        return Output(status, _text(stdout), _text(stderr))


def ask_about_itself(launch: Launch) -> str:
    """What the program prints for a question that calls no model. Nothing, if it cannot start."""
    # A thread, because the caller's may have an event loop of its own.
    with fresh_folder() as folder, ThreadPoolExecutor(1) as pool, suppress(OSError, Unmeasured):
        asking = run(launch, folder, _SECONDS_FOR_A_QUESTION)
        return pool.submit(asyncio.run, asking).result().stdout
    return ""


def _environment(launch: Launch, folder: Path) -> dict[str, str]:
    # Gemini CLI writes the prompt of a failed call to a temporary file, and never removes it.
    scratch = folder.with_name("tmp")
    scratch.mkdir()
    inherited = {name: text for name, text in os.environ.items() if name not in _LEADS_TO_THE_CASES}
    places = {"PWD": str(folder)} | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    return inherited | places | dict(launch.environment)


def _family(process: asyncio.subprocess.Process) -> set[psutil.Process]:
    return set(family_of(process.pid)) if process.returncode is None else set()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode("utf-8-sig", "replace").replace("\r\n", "\n")
