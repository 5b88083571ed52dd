"""What a suite is handed while it plays or examines one trial."""

import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from tellapart.core.messages import Json, Message, Reply, Tool
from tellapart.core.players import PLAYER

Work = Callable[[], Awaitable[Json]]


class Player(Protocol):
    async def ask(
        self,
        messages: Sequence[Message],
        *,
        cache: bool = False,
        readable: Callable[[Reply], object] | None = None,
        tools: Sequence[Tool] = (),
    ) -> Reply:
        """The reply, from the journal if it was ever paid for.

        Set `cache` if the conversation will grow. Give a host or judge `readable`: a reply that
        fails it is asked for again, a few times. Let `Unmeasured` pass through.
        """


@dataclass(frozen=True)
class TrialContext:
    """`player`, `roles` and `rng` are promised. The rest is provisional."""

    roles: Mapping[str, Player]
    """Whom this stage may ask, by role. An optional role that nobody fills is absent."""
    rng: random.Random
    """Seeded from the private seed, the case and the repeat: the same for every player."""
    seed: str = ""
    """Private, and the same in every trial of the suite."""
    cache: Callable[[str, Work], Awaitable[Json]] = lambda _, work: work()
    """For slow local work: returns the result stored under a name, or does the work and stores it.
    All trials of the suite share it."""
    progress: Callable[[str], None] = lambda _: None
    """Shows a few words beside the player's progress bar."""
    play_key: str = ""
    """Identifies this play, for cache entries that belong to it alone."""
    is_agent: bool = False
    """Whether the player works in a folder, with its own tools. See `AgentTask`."""

    @property
    def player(self) -> Player:
        return self.roles[PLAYER]
