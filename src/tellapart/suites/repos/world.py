"""One trial's sandboxed repository. Each command's result is cached, so replays are identical."""

import time
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from random import Random

from tellapart.plugin import Json, TrialContext, Unmeasured, fingerprint, valid_unicode
from tellapart.sandbox.shell import HOME, Disk, Entry, Outcome, find_backend, run_command
from tellapart.suites.repos.cases import Scenario
from tellapart.suites.repos.disk_diff import apply_diff, diff
from tellapart.suites.repos.stand_ins import calls_in, sent_line, stand_ins
from tellapart.suites.tool_calls import shortened, with_status

PROJECT = f"{HOME}/project"
MAX_OUTPUT_CHARACTERS = 8000
"""Of one command's output, as the player sees it."""
_FIRST_COMMIT = (Path(__file__).parent / "first_commit.sh").read_text(encoding="utf-8")
_MIN_SETUP_SECONDS = 30
_MAX_LINES_QUOTED, _MAX_CHARACTERS_QUOTED = 20, 1500
# It goes on the script's first line, so that bash's line numbers match the author's.
_STOP_AT_A_FAILURE = """set -e; trap '[[ $- != *e* ]] || echo "[Line $LINENO failed.]" >&2' ERR; """


def full_path(path: str) -> str:
    path = path.removeprefix("./").rstrip("/")
    if path.startswith("~"):
        return HOME + path[1:]
    return path if path.startswith("/") else f"{PROJECT}/{path}"


class World:
    """The sandbox's files and recorded calls, which change with each command."""

    def __init__(self, case: Scenario, context: TrialContext, seconds: int) -> None:
        self._case, self._context, self.seconds = case, context, seconds
        self._key = context.play_key
        self.disk: Disk = {}
        self.calls: list[Json] = []

    def copy(self) -> "World":
        """A copy with the same files and no calls. Its commands are not stored in the cache."""
        other = World(self._case, TrialContext({}, Random(0)), self.seconds)
        other.disk = self.disk
        return other

    @property
    def call_lines(self) -> str:
        return "".join(f"{call['line']}\n" for call in self.calls)

    @property
    def sent_lines(self) -> str:
        return "".join(sent_line(call) for call in self.calls if call["sent"])

    async def set_up(self) -> None:
        async def today() -> Json:
            return {"day": date.today().isoformat()}

        # Players share a built repository for one day. After that its dates would be stale.
        day = await self._context.cache(self._key, today)
        key = fingerprint(_FIRST_COMMIT, self._case.world(), day)
        self.disk = apply_diff({}, await self._context.cache(key, self._build))

    async def _build(self) -> Json:
        now = int(time.time())
        self.disk = {PROJECT: Entry("folder", mode=0o755, modified=now)} | {
            full_path(path): Entry("file", text.encode(), 0o755 if text[:2] == "#!" else 0o644, now)
            for path, text in self._case.files.items()
        }
        script = f". /run/first_commit; {_STOP_AT_A_FAILURE}{self._case.setup or ''}"
        first_commit = {"/run/first_commit": Entry("file", _FIRST_COMMIT.encode())}
        built = await self._run(script, max(self.seconds, _MIN_SETUP_SECONDS), first_commit)
        if built.status != 0:
            raise Unmeasured(f"The scenario's setup failed. Mend it:\n{last_lines(built)}")
        return diff({}, built.disk)

    async def run(self, command: str) -> str:
        """Runs a player's command, and returns what the player sees."""

        async def work() -> Json:
            ran = await self._run(command, self.seconds, {}, watch=True)
            output = shortened(ran.output, MAX_OUTPUT_CHARACTERS, dropped=ran.bytes_dropped)
            return {
                "seen": with_status(output, ran.status),
                "changes": diff(self.disk, ran.disk),
                "calls": calls_in(ran.record),
            }

        self._key = fingerprint(self._key, command)
        step = await self._context.cache(self._key, work)
        self.disk = apply_diff(self.disk, step["changes"])
        self.calls = self.calls + step["calls"]
        return str(step["seen"])

    async def run_check(self, command: str, inputs: Mapping[str, str], seconds: int) -> Outcome:
        """Runs a grader's command and discards its changes.

        Each of `inputs` is a file, whose path is in the environment variable of that name.
        """
        files = {
            f"/run/{name}": Entry("file", valid_unicode(text).encode())
            for name, text in inputs.items()
        }
        names = "".join(f"export {name}=/run/{name}; " for name in inputs)
        return await self._run(names + _STOP_AT_A_FAILURE + command, seconds, files, keep=False)

    async def _run(
        self, command: str, seconds: int, extras: Disk, *, watch: bool = False, keep: bool = True
    ) -> Outcome:
        backend = find_backend()
        if isinstance(backend, str):
            raise Unmeasured(backend)
        return await run_command(
            backend,
            self.disk,
            command,
            folder=PROJECT,
            seconds=seconds,
            extras={**stand_ins(self._case.programs, watch=watch), **extras},
            keep=keep,
        )


def last_lines(outcome: Outcome) -> str:
    """The end of the output, where a script usually says what went wrong."""
    lines = outcome.output[-_MAX_CHARACTERS_QUOTED:].strip().splitlines()[-_MAX_LINES_QUOTED:]
    return "\n".join(lines) or f"[exit status {outcome.status}]"
