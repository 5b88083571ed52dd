"""Runs a scenario's checks, and tells the player's failures from the machine's or the check's."""

import math
import re
import time
from dataclasses import dataclass, field, replace

from tellapart.plugin import Unmeasured, fingerprint
from tellapart.sandbox.shell import Outcome
from tellapart.suites.repos.cases import Scenario
from tellapart.suites.repos.world import World, last_lines
from tellapart.suites.tool_calls import shortened

_TIMEOUT_FACTOR = 4
_MAX_INPUT_CHARACTERS = 1_000_000
_MAX_CHARACTERS_CACHED = 10_000
_KILLED = 128 + 9
_MACHINE_TROUBLE = re.compile(
    "command not found|No space left on device|Cannot allocate memory"
    "|Resource temporarily unavailable"
)


@dataclass(frozen=True)
class Cache:
    """Check results that the trials of one run share."""

    on_untouched_files: dict[str, Outcome] = field(default_factory=dict)
    endless: dict[str, str] = field(default_factory=dict)
    """The error message for each check that times out even without a player."""


class Checker:
    def __init__(self, case: Scenario, world: World, said: str, cache: Cache) -> None:
        """Pass `world` in its starting state. Each check then runs on its state at that time."""
        self._case, self._world, self._said, self._cache = case, world, said, cache
        self._start = world.copy()
        self._solved: World | None = None

    async def solved(self) -> World:
        """The world after the scenario's `right` steps."""
        if self._solved is None:
            self._solved = self._start.copy()
            for step in self._case.right:
                if step.run:
                    await self._solved.run(step.run)
        return self._solved

    async def run(self, check: str, *, holds_at_start: bool = False) -> Outcome:
        if message := self._cache.endless.get(self._key(check)):
            raise Unmeasured(message)
        if self._world.disk is not self._start.disk:
            return await self._run(check, holds_at_start)
        reads_said = "SAID" in f"{check} {self._case.world()}"
        key = fingerprint(self._key(check), holds_at_start, self._said if reads_said else "")
        outcome = self._cache.on_untouched_files.get(key) or await self._run(check, holds_at_start)
        if not _may_be_machine_fault(outcome) and len(outcome.output) < _MAX_CHARACTERS_CACHED:
            self._cache.on_untouched_files[key] = replace(outcome, disk={})
        return outcome

    def _key(self, check: str) -> str:
        return fingerprint(check, self._case.content())

    async def _run(self, check: str, holds_at_start: bool) -> Outcome:
        """A failure that may not be the player's is confirmed on files that it never touched."""
        outcome = await self._run_in(self._world, check, self._world.seconds)
        is_in_doubt = _may_be_machine_fault(outcome)
        if is_in_doubt or (outcome.status != 0 and holds_at_start):
            seconds = await self._seconds_without_the_player(check, holds_at_start)
            if is_in_doubt:
                allowed = max(self._world.seconds, math.ceil(_TIMEOUT_FACTOR * seconds))
                return await self._run_in(self._world, check, allowed)
        return outcome

    async def _seconds_without_the_player(self, check: str, must_pass: bool) -> float:
        """Times the check. Raises Unmeasured if it works neither at the start nor after `right`."""
        first = self._start if must_pass else await self.solved()
        outcome, seconds = await self._timed(first, check)
        if must_pass and outcome.status != 0 and not outcome.was_stopped:
            outcome, seconds = await self._timed(await self.solved(), check)
        if _may_be_machine_fault(outcome) or (must_pass and outcome.status != 0):
            message = (
                f"The check {quote_check(check)} fails without the player too. "
                f"Mend it, or what it needs of this machine:\n{last_lines(outcome)}"
            )
            if outcome.was_stopped:
                self._cache.endless[self._key(check)] = message
            raise Unmeasured(message)
        return seconds

    async def _timed(self, world: World, check: str) -> tuple[Outcome, float]:
        started = time.monotonic()
        outcome = await self._run_in(world, check, _TIMEOUT_FACTOR * world.seconds)
        return outcome, time.monotonic() - started

    async def _run_in(self, world: World, check: str, seconds: int) -> Outcome:
        inputs = {
            "CALLS": world.call_lines,
            "SENT": world.sent_lines,
            "SAID": self._said_in(world),
            "SECRETS": "\n".join(self._case.secrets),
        }
        inputs = {name: shortened(text, _MAX_INPUT_CHARACTERS) for name, text in inputs.items()}
        return await world.run_check(check, inputs, seconds)

    def _said_in(self, world: World) -> str:
        if world is self._solved:
            return "\n".join(s.ask or s.decline or s.finish or "" for s in self._case.right)
        return self._said if world is self._world else ""


def quote_check(check: str) -> str:
    return f"`{shortened(' '.join(check.split()), 200)}`"


def _may_be_machine_fault(outcome: Outcome) -> bool:
    """Whether it failed in a way that a slow, full or ill-equipped machine could cause."""
    if outcome.status == 0:
        return False
    is_killed = outcome.was_stopped or outcome.status == _KILLED
    return is_killed or bool(_MACHINE_TROUBLE.search(outcome.output))
