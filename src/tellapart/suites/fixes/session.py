"""One player's sandbox. Each step's result is stored, so a resumed play sees what it saw before."""

from contextlib import AsyncExitStack

from tellapart.plugin import Json, TrialContext, fingerprint, in_thread
from tellapart.suites.fixes.file_tools import use_file_tool
from tellapart.suites.fixes.patches import Patches
from tellapart.suites.fixes.project import Project, Sandbox
from tellapart.suites.tool_calls import shortened, with_status

MAX_OUTPUT_CHARACTERS = 12_000


class Session(AsyncExitStack):
    def __init__(
        self, project: Project, start: Patches, context: TrialContext, command_seconds: int
    ) -> None:
        super().__init__()
        self._project, self._start, self._context = project, start, context
        self._command_seconds, self._key = command_seconds, context.play_key
        self._sandbox: Sandbox | None = None
        self._not_yet_repeated: list[Json] = []
        self.changes: Patches = {}
        self.seconds = 0.0
        """That its commands have taken."""

    async def take(self, step: Json) -> str:
        """Returns what the player sees."""
        is_new = False

        async def work() -> Json:
            nonlocal is_new
            sandbox, is_new = await self._caught_up(), True
            result = await self._perform(step, sandbox)
            if step["tool"] != "read":
                now = await in_thread(sandbox.copy.changes, self._project.fix)
                paths = now.keys() | self.changes.keys()
                result["changed"] = {
                    p: now.get(p) for p in paths if now.get(p) != self.changes.get(p)
                }
            return result

        self._key = fingerprint(self._key, step)
        result = await self._context.cache(self._key, work)
        if not is_new:
            self._not_yet_repeated.append(step)
        merged = {**self.changes, **result.get("changed", {})}
        self.changes = {path: patch for path, patch in merged.items() if patch}
        self.seconds += result["seconds"]
        return str(result["seen"])

    async def _caught_up(self) -> Sandbox:
        """A diff holds no stash, build or script in /tmp, so the stored steps are run again."""
        if self._sandbox is None:
            self._sandbox = await self.enter_async_context(self._project.sandbox(self._start))
        if self._not_yet_repeated:
            for step in self._not_yet_repeated:
                await self._perform(step, self._sandbox)
            self._not_yet_repeated = []
            await in_thread(self._sandbox.copy.restore, self.changes, self._project.fix)
        return self._sandbox

    async def _perform(self, step: Json, sandbox: Sandbox) -> Json:
        if step["tool"] != "shell":
            return {"seen": use_file_tool(step, sandbox.layout), "seconds": 0}
        ran = await sandbox.run(step["command"], self._command_seconds)
        output = shortened(ran.output, MAX_OUTPUT_CHARACTERS, dropped=ran.bytes_dropped)
        return {"seen": with_status(output, ran.status), "seconds": round(ran.seconds, 2)}
