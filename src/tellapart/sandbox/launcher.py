"""Starts and ends the program that launches a sandbox: bwrap, docker or podman."""

import asyncio
import subprocess
from collections.abc import Sequence
from contextlib import suppress

import psutil

from tellapart.sandbox.watchdog import MEGABYTE, kill_all, kill_group, process_tree

BUBBLEWRAP_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
    *("--uid", "1000", "--gid", "1000", "--hostname", "devbox"),
)
CONTAINER_ISOLATION = (
    *("--rm", "--pull=never", "--network=none", "--cap-drop=ALL", "--log-driver=none"),
    *("--security-opt=no-new-privileges", "--hostname=devbox"),
)


async def start(
    words: Sequence[str], stop_command: Sequence[str] | None
) -> asyncio.subprocess.Process:
    pipe = asyncio.subprocess.PIPE
    starting = asyncio.ensure_future(
        asyncio.create_subprocess_exec(
            *words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    )
    try:
        # Cancelled, asyncio would kill only the parent, and wait for ever on its child's pipes.
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        process = await starting
        kill(process.pid, stop_command)
        await process.communicate()
        raise


def kill(pid: int, stop_command: Sequence[str] | None) -> None:
    """`stop_command` stops a sandbox that would outlive its launcher."""
    with suppress(psutil.Error):
        psutil.Process(pid).suspend()
    tree = process_tree(pid)
    kill_group(pid)  # A child that is too new to be listed has not yet left the group.
    kill_all(tree)
    if stop_command:  # Last, or the launcher might still start one.
        subprocess.run(stop_command, capture_output=True, check=False)


async def read_all(stream: asyncio.StreamReader, into: bytearray, limit: int) -> None:
    while chunk := await stream.read(MEGABYTE):
        if len(into) <= limit:
            into += chunk
