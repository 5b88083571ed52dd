"""A suite's desk, on the journal."""

from collections.abc import Awaitable, Callable

from tellapart.core import keys
from tellapart.core.context import Desk
from tellapart.core.messages import Json
from tellapart.core.trials import Stage
from tellapart.store import Journal


def desk_for(
    suite: str, seed: str, journal: Journal, progress: Callable[[str], None], trial: str = ""
) -> Desk:
    own_seed = keys.suite_seed(seed, suite)

    async def remember(name: str, work: Callable[[], Awaitable[Json]]) -> Json:
        key = keys.cache_entry(own_seed, name)
        while not (kept := journal.outcome(key)):
            journal.save_stage(key, Stage(await work(), [], {}))
        return kept[0]

    return Desk(own_seed, remember, progress, trial)
