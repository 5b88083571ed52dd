"""Runs an untrusted ES module in Deno: no network, environment, programs or outside files."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Json, valid_unicode
from tellapart.sandbox.runtimes import HOW_TO_GET_DENO, find_deno, missing_deno
from tellapart.sandbox.watchdog import MEGABYTE, Watchdog, cpu_seconds, kill_all

MEMORY_MB = 512
MAX_OUTPUT_MB = 16
_MAX_ERROR_LENGTH = 400
# The process's CPU time includes passing messages, which should not count against the module.
_CPU_ALLOWANCE = 1.05
_HOST = Path(__file__).with_name("host.mjs")
_FLAGS = (
    *("run", "-q", "--no-prompt", "--no-remote", "--no-npm", "--no-config", "--no-lock"),
    *("--deny-import", "--unstable-detect-cjs"),
    # Parallel garbage collection would spend CPU time that a module cannot see on its clock.
    f"--v8-flags=--max-old-space-size={MEMORY_MB},--single-threaded-gc",
)
_V8_OUT_OF_MEMORY = (-5, -6, 133, 134, 0x80000003)  # The last is Windows'.
_REASONS = {
    "out of time": "It used up its CPU time.",
    "out of memory": f"It used more than {MEMORY_MB} MB.",
    "stalled": "It waited without working for as long as its CPU time lasts.",
    "output flood": f"It wrote more than {MAX_OUTPUT_MB} MB.",
    "crashed": "Its process ended.",
}


class ScriptFault(Exception):
    """A failure that is the module's own fault."""

    def __init__(self, kind: str, reason: str = "") -> None:
        super().__init__(reason or _REASONS[kind])
        self.kind = kind


class Script:
    """A loaded module. A call is {"name": function, "args": [...]}, and may add:

    - "keep": true, to get a handle to the result instead of its value;
    - "on": handle, to call that object's method or, without a name, the object itself;
    - "draw": n, to call the returned function n times and get the list of results.
    """

    def __init__(self, child: asyncio.subprocess.Process, tag: bytes, cpu_limit: float) -> None:
        self._child, self._tag, self._cpu_limit = child, tag, cpu_limit * _CPU_ALLOWANCE
        self._watchdog: Watchdog | None = None
        self._stray_bytes = 0
        self._is_awaited = False
        self._idle_seconds = 0.0
        self.cpu_seconds = 0.0

    async def call(self, **call: object) -> Any:
        [result] = await self.batch([call])
        if "error" in result:
            raise ScriptFault("exception", result["error"])
        return result.get("value")

    async def batch(self, calls: Sequence[Json]) -> list[Json]:
        """For each call, its "value" or its "error"."""
        assert self._child.stdin
        self._child.stdin.write(json.dumps(calls, separators=(",", ":")).encode() + b"\n")
        results = await self._receive()
        if len(results) != len(calls):
            raise ScriptFault("crashed", "It tampered with its host.")
        return results

    async def _load(self, name: str) -> None:
        try:
            await self._receive()
        except ScriptFault:
            raise Unmeasured(f"Deno did not start. {HOW_TO_GET_DENO}") from None
        self._process = process = psutil.Process(self._child.pid)
        self._cpu_before, self._memory_before = cpu_seconds(process), process.memory_info().rss
        if sys.platform == "linux":  # It ends even if we are killed first.
            process.rlimit(psutil.RLIMIT_CPU, (int(self._cpu_limit) + 10,) * 2)
            process.rlimit(psutil.RLIMIT_CORE, (0, 0))
        self._watchdog = Watchdog(self._exceeded_limit, lambda: kill_all([process]))
        [result] = await self.batch([{}])
        if "error" in result:
            raise ScriptFault("does not load", f"{name}: {result['error']}")

    async def _receive(self) -> list[Json]:
        assert self._child.stdout
        self._is_awaited = True
        try:
            while line := await self._child.stdout.readline():
                if line.startswith(self._tag):
                    return _results(line.removeprefix(self._tag))
                # Each line costs us far more than its bytes.
                self._stray_bytes += len(line) + 64
                if self._stray_bytes > MAX_OUTPUT_MB * MEGABYTE:
                    raise ScriptFault("output flood")
        except ValueError:
            raise ScriptFault("output flood") from None
        finally:
            self._is_awaited = False
        status = await self._child.wait()
        cause = self._watchdog.cause if self._watchdog else None
        raise ScriptFault(cause or ("out of memory" if status in _V8_OUT_OF_MEMORY else "crashed"))

    def _exceeded_limit(self, elapsed: float) -> str | None:
        used = cpu_seconds(self._process) - self._cpu_before
        # A process that a busy machine keeps waiting is "running", not idle.
        is_asleep = sys.platform != "linux" or self._process.status() == psutil.STATUS_SLEEPING
        if self._is_awaited and used == self.cpu_seconds and is_asleep:
            self._idle_seconds += elapsed
        self.cpu_seconds = used
        if self._process.memory_info().rss - self._memory_before > MEMORY_MB * MEGABYTE:
            return "out of memory"
        if used > self._cpu_limit:
            return "out of time"
        return "stalled" if self._idle_seconds > self._cpu_limit else None

    async def _close(self) -> None:
        if self._watchdog:
            self._watchdog.stop()
        with suppress(ProcessLookupError):
            self._child.kill()
        await self._child.communicate()


def _results(line: bytes) -> list[Json]:
    with suppress(ValueError, RecursionError):
        results = json.loads(line)
        if isinstance(results, list) and all(isinstance(each, dict) for each in results):
            return [_as_error(each["error"]) if "error" in each else each for each in results]
    raise ScriptFault("crashed", "Its answer cannot be read.")


def _as_error(error: object) -> Json:
    return {"error": valid_unicode(str(error)[:_MAX_ERROR_LENGTH])}


@asynccontextmanager
async def load_script(
    files: Mapping[str, str], name: str, cpu_limit: float
) -> AsyncIterator[Script]:
    """Loads the module `name` in a new process. The names in `files` must be safe paths."""
    if name not in files:
        raise ScriptFault("missing", f"There is no {name}.")
    if (deno := find_deno()) is None:
        raise Unmeasured(missing_deno())
    with tempfile.TemporaryDirectory(prefix="tellapart-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve() / "submission"
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8", errors="replace", newline="")
        tag = secrets.token_hex(8)
        child = await asyncio.create_subprocess_exec(
            deno,
            *(*_FLAGS, "--allow-read=.", _HOST, tag, (folder / name).as_uri()),
            cwd=folder,
            env=_environment(folder / name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            limit=MAX_OUTPUT_MB * MEGABYTE,
            # Ctrl-C must reach us alone, or it would look like the module crashing.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        script = Script(child, tag.encode(), cpu_limit)
        try:
            await script._load(name)
            yield script
        finally:
            await script._close()


def _environment(a_file: Path) -> dict[str, str]:
    """Deno's caches point beneath a file, where nothing can be written."""
    nowhere = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), str(a_file / "none"))
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    quiet = dict.fromkeys(("DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"), "1")
    return nowhere | needed | quiet
