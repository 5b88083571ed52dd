"""Runs one command in a folder, within limits of time, memory, processes and disk."""

import asyncio
import os
import shlex
import shutil
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from tellapart.core.errors import Unmeasured
from tellapart.sandbox import launcher
from tellapart.sandbox.folder.engines import MEMORY, PROCESSES, Engine
from tellapart.sandbox.folder.layout import SCRIPT, Layout
from tellapart.sandbox.watchdog import MEGABYTE, Watchdog, memory_used, process_tree

CORES = os.cpu_count() or 1
_STARTED = b"started\n"
_KEPT_OUTPUT = MEGABYTE // 2
"""Of each end."""
_LEAST_FREE_DISK = 200 * MEGABYTE
_SECONDS_BETWEEN_CHECKS = 0.25
_SECONDS_TO_START = 60
_VARIABLES = {"USER": "dev", "LANG": "C.UTF-8", "TERM": "dumb", "PAGER": "cat", "EDITOR": "true"}
# A container engine passes on the user's proxy settings, and those can hold a password.
_PROXIES = [f"{name}_proxy" for name in ("http", "https", "ftp", "all", "no")]
_slots: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


@dataclass(frozen=True)
class Ran:
    status: int | None
    """None if a limit stopped it. The output's last line then names the limit."""
    output: str
    seconds: float
    bytes_dropped: int = 0
    """From the middle of the output."""


async def run_in_folder(engine: Engine, layout: Layout, command: str, seconds: float) -> Ran:
    """One command a core runs at a time, so that others do not use up its seconds."""
    async with _slots.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(CORES)):
        tag = f"tellapart-{uuid.uuid4().hex}"
        try:
            layout.script.write_bytes(command.encode("utf-8", "replace"))
            words = engine.command(layout, ["/bin/sh", "-c", _entry(layout)], tag)
            process = await launcher.start(words, engine.stop_command(tag))
        except OSError as error:
            raise Unmeasured(f"The sandbox ({engine.name}) could not start: {error}.") from None
        return await _watch(process, engine, layout, tag, seconds)


def _entry(layout: Layout) -> str:
    """The sandbox's process 1. When it ends, so does all that the command left running."""
    variables = {**_VARIABLES, "HOME": str(layout.home), **layout.variables}
    programs = shlex.quote("".join(f"{folder}:" for folder in layout.programs))
    return "\n".join(
        [
            f"unset {' '.join(_PROXIES)} {' '.join(_PROXIES).upper()}",
            *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
            f'export PATH={programs}"$PATH"',
            f"cd {shlex.quote(str(layout.place))} || exit",
            # bash and dash name the limit on processes differently.
            f"{{ ulimit -c 0; ulimit -u {PROCESSES} || ulimit -p {PROCESSES}; }} 2>/dev/null",
            f"echo {_STARTED.decode().strip()}",
            f"$(command -v bash || echo sh) {SCRIPT} </dev/null 2>&1",
            "exit $?",
        ]
    )


async def _watch(
    process: asyncio.subprocess.Process, engine: Engine, layout: Layout, tag: str, seconds: float
) -> Ran:
    assert process.stdin and process.stdout and process.stderr
    process.stdin.close()
    kill = partial(launcher.kill, process.pid, engine.stop_command(tag))
    limits = _Limits(process.pid, layout)
    watchdog, output, errors = Watchdog(limits.exceeded, kill), _Ends(), bytearray()
    reading_errors = asyncio.ensure_future(launcher.read_all(process.stderr, errors, MEGABYTE))
    has_started, started, cause = False, time.monotonic(), None
    try:
        async with asyncio.timeout(_SECONDS_TO_START):
            has_started = await process.stdout.readline() == _STARTED
        started = time.monotonic()
        async with asyncio.timeout(seconds):
            await output.read(process.stdout)
            await process.wait()
    except TimeoutError:
        cause = f"it ran for over {seconds:g} seconds"
    finally:
        watchdog.stop()
        if process.returncode is None:
            kill()
        await output.read(process.stdout)
        await reading_errors
        await process.wait()
    if limits.is_disk_full:
        raise Unmeasured(f"The disk of {layout.scratch.parent} is nearly full. Make room on it.")
    cause = watchdog.cause or cause
    # A negative status is a signal to the launcher itself, which nothing inside can send.
    if not has_started or (not cause and (process.returncode or 0) < 0):
        said = errors.decode("utf-8", "replace").strip()[-300:]
        raise Unmeasured(f"The sandbox ({engine.name}) did not run the command: {said!r}")
    text = f"{output.text}\n[Stopped: {cause}.]" if cause else output.text
    return Ran(None if cause else process.returncode, text, time.monotonic() - started, output.lost)


class _Ends:
    """The start and the end of any amount of output."""

    def __init__(self) -> None:
        self._data, self.lost = bytearray(), 0

    async def read(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(MEGABYTE):
            self._data += chunk
            excess = max(len(self._data) - 2 * _KEPT_OUTPUT, 0)
            del self._data[_KEPT_OUTPUT : _KEPT_OUTPUT + excess]
            self.lost += excess

    @property
    def text(self) -> str:
        return self._data.decode("utf-8", "replace")


class _Limits:
    """A container's processes are not the launcher's children, and its engine limits them."""

    def __init__(self, pid: int, layout: Layout) -> None:
        self._pid, self._scratch, self._waited = pid, layout.scratch, 0.0
        self.is_disk_full = False

    def exceeded(self, seconds: float) -> str | None:
        self._waited += seconds
        if self._waited < _SECONDS_BETWEEN_CHECKS:
            return None
        self._waited = 0
        with suppress(OSError):
            self.is_disk_full = shutil.disk_usage(self._scratch).free < _LEAST_FREE_DISK
        if self.is_disk_full:
            return "the disk is full"
        # `ulimit` does not bind a sandbox that root started.
        if len(tree := process_tree(self._pid)) > PROCESSES // 4:
            return f"it started over {PROCESSES // 4:,} processes"
        if memory_used(tree) > MEMORY:
            return f"it used over {MEMORY // MEGABYTE:,} MB of memory"
        return None
