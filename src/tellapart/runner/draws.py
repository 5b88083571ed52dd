"""A stage's context, which notes whether the stage draws from the private seed.

What drew is stored under a key that holds the seed, and the rest survives the loss of it.
"""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tellapart.core import keys
from tellapart.core.messages import Json
from tellapart.core.trial_context import Player, TrialContext, Work
from tellapart.core.trials import Stage
from tellapart.store import Journal


@dataclass(frozen=True)
class _WatchedContext(TrialContext):
    on_draw: Callable[[], None] = lambda: None

    def __getattribute__(self, name: str) -> Any:
        # Looking counts as drawing. A false alarm costs only a replay from the journal.
        if name in ("rng", "seed"):
            self.on_draw()
        return super().__getattribute__(name)


class Draws:
    """For one stage of one trial."""

    def __init__(self, suite: str, seed: str, journal: Journal) -> None:
        self._suite, self._seed, self._journal = suite, keys.suite_seed(seed, suite), journal
        self.happened = False

    def note(self) -> None:
        self.happened = True

    def context(
        self,
        progress: Callable[[str], None],
        roles: Mapping[str, Player] | None = None,
        rng: random.Random | None = None,
        play_key: str = "",
        is_agent: bool = False,
    ) -> TrialContext:
        """Without `roles`, it has a cache and nobody to ask."""
        rng = rng or random.Random(self._seed)
        return _WatchedContext(
            roles or {}, rng, self._seed, self._cache, progress, play_key, is_agent, self.note
        )

    async def _cache(self, name: str, work: Work) -> Json:
        with_seed = keys.cache_entry(self._seed, name)
        without = keys.cache_entry_without_seed(self._suite, name)
        while True:
            for key in (with_seed,) if self.happened else (without, with_seed):
                if stored := self._journal.outcome(key):
                    self.happened |= bool(self._journal.drew(key))
                    return stored[0]
            stage = Stage(await work(), [], {}, self.happened)
            self._journal.save_stage(with_seed if stage.drew else without, stage)
