"""Runs one shell command in a new sandbox, and returns its output and files."""

import asyncio
import os
import sys
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tellapart.core.errors import Unmeasured
from tellapart.sandbox import launcher
from tellapart.sandbox.shell import limits
from tellapart.sandbox.shell.backends import Backend
from tellapart.sandbox.shell.disk import Disk, Entry, check_fits, pack, unpack
from tellapart.sandbox.shell.output import Received
from tellapart.sandbox.watchdog import MEGABYTE, Pauses, Watchdog, memory_used, process_tree

HOME = limits.KEPT_FOLDERS[0]
RECORD_PATH = "/proc/1/fd/3"
"""What is written here reaches `Outcome.record` at once, and cannot be taken back."""
_ENTRY = (Path(__file__).parent / "entry.sh").read_text(encoding="utf-8")
_TIMED_OUT = 124
_SECONDS_TO_START_AND_PACK = 60
_SHORTEST_PAUSE = 2
_ENVIRONMENT = {
    "HOME": HOME,
    "USER": "dev",
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "TERM": "dumb",
    "PAGER": "cat",
    "EDITOR": "true",
    "PYTHONDONTWRITEBYTECODE": "1",
}
_PASSWD = Entry("file", f"dev:x:1000:1000::{HOME}:/bin/bash\n".encode())


@dataclass(frozen=True)
class Outcome:
    status: int | None
    """None if it exceeded a limit that ended the whole sandbox. Its changes are then lost."""
    output: str
    disk: Disk
    record: bytes
    was_stopped: bool = False
    """By any limit, including the timeout."""
    bytes_dropped: int = 0
    """From the middle of the output."""


class _LimitExceeded(Exception):
    pass


async def run_command(
    backend: Backend,
    disk: Disk,
    command: str,
    *,
    folder: str,
    seconds: int,
    extras: Disk,
    keep: bool = True,
) -> Outcome:
    """`extras` are files for this command alone. Without `keep`, its changes are thrown away."""
    script = Entry("file", command.encode("utf-8", "replace"))
    archive = pack({**disk, **extras, "/run/command": script, "/run/passwd": _PASSWD})
    arguments = (seconds, limits.MEMORY, limits.PROCESSES, folder)
    kept = limits.KEPT_FOLDERS if keep else ()
    inner = ["/bin/bash", "-c", _ENTRY, "init", *map(str, arguments), *kept]
    size = limits.FOLDER_SIZE if keep else limits.UNKEPT_FOLDER_SIZE
    record, pauses = bytearray(), Pauses()
    try:
        received = await _run_sandbox(backend, inner, size, archive, record, seconds)
        status, after = _parse_result(bytes(received.files or b""), None if keep else disk)
    except (_LimitExceeded, ValueError) as cause:
        said = f"[Stopped, and its changes undone: {cause}.]"
        return Outcome(None, said, disk, bytes(record), was_stopped=True)
    finally:
        pauses.stop()
    output, timed_out = received.output, status is None
    if timed_out:
        if pauses.longest > max(seconds / 2, _SHORTEST_PAUSE):
            raise Unmeasured("This machine paused while a command ran, which used up its time.")
        status, output = _TIMED_OUT, f"{output}\n[Stopped after {seconds} seconds.]"
    return Outcome(status, output, after, bytes(record), timed_out, received.bytes_dropped)


def _parse_result(sent_back: bytes, unchanged: Disk | None) -> tuple[int | None, Disk]:
    """The exit status (None after a timeout) and the files. See entry.sh for the format."""
    fields, _, archive = sent_back.partition(b"\0\0")
    status, timed_out, *saved_modes = fields.decode("utf-8", "surrogateescape").split("\0")
    exit_status = None if int(timed_out) else int(status)
    if unchanged is not None:
        return exit_status, unchanged
    disk = unpack(archive)
    for mode, _, path in (field.partition(" ") for field in saved_modes):
        if path in disk:
            disk[path] = disk[path]._replace(mode=int(mode, 8))
    check_fits(disk)
    return exit_status, disk


async def _run_sandbox(
    backend: Backend, inner: list[str], size: int, archive: bytes, record: bytearray, seconds: int
) -> Received:
    tag = f"tellapart-{uuid.uuid4().hex}"
    stop_command = backend.stop_command(tag)
    process = await launcher.start(backend.command(inner, _ENVIRONMENT, tag, size), stop_command)
    assert process.stdin and process.stdout and process.stderr
    kill = partial(launcher.kill, process.pid, stop_command)
    watchdog = Watchdog(
        lambda _: None if backend.limits_itself else _exceeded_limit(process.pid), kill
    )
    received, is_too_large = Received(), False
    try:
        async with asyncio.timeout(seconds + _SECONDS_TO_START_AND_PACK):
            process.stdin.write(archive)
            process.stdin.close()
            async with asyncio.TaskGroup() as readers:
                readers.create_task(launcher.read_all(process.stderr, record, limits.RECORD))
                while not is_too_large and (chunk := await process.stdout.read(MEGABYTE)):
                    received.add(chunk)
                    is_too_large = len(received.files or b"") > limits.ARCHIVE
                if is_too_large:
                    kill()
                    await launcher.read_all(process.stdout, bytearray(), 0)
            await process.wait()
    except TimeoutError:
        raise Unmeasured(f"The sandbox ({backend.name}) stopped answering.") from None
    finally:
        watchdog.stop()
        if process.returncode is None:
            kill()
            await process.communicate()  # Waiting alone hangs on a pipe that is still full.
    if watchdog.cause:
        raise _LimitExceeded(watchdog.cause)
    if is_too_large:
        raise _LimitExceeded("it left too much on the disk")
    # Half an archive would read as files that the command removed.
    if process.returncode or received.files is None:
        said = record.decode("utf-8", "replace").strip()[-200:]
        raise Unmeasured(f"The sandbox ({backend.name}) did not run to its end: {said!r}")
    return received


def _exceeded_limit(pid: int) -> str | None:
    """`ulimit` bounds each process's memory, and this their sum."""
    tree = process_tree(pid)
    if memory_used(tree) > limits.MEMORY:
        return f"it used over {limits.MEMORY // MEGABYTE:,} MB of memory"
    # Until the command has started, a process may still see the system's own folders.
    if sys.platform == "linux" and len(tree) > 3:
        with suppress(OSError):
            folders = [os.statvfs(f"/proc/{tree[1].pid}/root{name}") for name in limits.FOLDERS]
            if sum(each.f_files - each.f_ffree for each in folders) > limits.FILES_WHILE_RUNNING:
                return f"it made more than {limits.FILES:,} files"
    return None
