"""Opens and checks each case once in a run, however many players meet it."""

import asyncio
from collections import defaultdict
from weakref import WeakKeyDictionary

from tellapart.plugin import Unmeasured, fingerprint, in_thread
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.grading import Grader
from tellapart.suites.fixes.project import Project


class Graders:
    """Nothing here is stored, since the environment may have changed by the next run."""

    def __init__(self) -> None:
        self._environments: dict[str, Environment] = {}
        self._graders: dict[str, Grader | Unmeasured] = {}
        self._locks: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[str, asyncio.Lock]]
        self._locks = WeakKeyDictionary()

    async def of(self, case: Bug) -> Grader:
        """Raises Unmeasured."""
        key = _key(case)
        locks = self._locks.setdefault(asyncio.get_running_loop(), defaultdict(asyncio.Lock))
        async with locks[key]:
            if key not in self._graders:
                try:
                    self._graders[key] = await Grader.checked(await in_thread(self._open, case))
                except Unmeasured as fault:
                    self._graders[key] = fault
        return self.ready(case)

    def ready(self, case: Bug) -> Grader:
        """For a case that `of` has been awaited for."""
        if isinstance(found := self._graders[_key(case)], Unmeasured):
            raise found
        return found

    def _open(self, case: Bug) -> Project:
        key = fingerprint(str(case.repository_path), case.mounts, case.image)
        if key not in self._environments:
            self._environments[key] = Environment(case)
        return Project(case, self._environments[key])


def _key(case: Bug) -> str:
    return fingerprint(case.content(), str(case.repository_path))
