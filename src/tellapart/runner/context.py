"""The context that a suite is handed, with its cache in the journal."""

import random
from collections.abc import Callable

from tellapart.core import keys
from tellapart.core.context import TrialContext, Work
from tellapart.core.messages import Json
from tellapart.store import Journal


def local_context(
    suite: str, seed: str, journal: Journal, progress: Callable[[str], None]
) -> TrialContext:
    """With nobody to ask. A trial adds its players and its own random numbers."""
    own_seed = keys.suite_seed(seed, suite)

    async def cache(name: str, work: Work) -> Json:
        key = keys.cache_entry(own_seed, name)
        while not (stored := journal.outcome(key)):
            journal.save_record(key, await work())
        return stored[0]

    return TrialContext({}, random.Random(own_seed), own_seed, cache, progress)
