"""What a suite is handed while it plays or examines one trial."""

import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from tellapart.core.messages import Json, Message, Reply, Tool
from tellapart.core.players import PLAYER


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


async def _just_do(_: str, work: Callable[[], Awaitable[Json]]) -> Json:
    return await work()


@dataclass(frozen=True)
class Desk:
    """What long work that is not a call needs."""

    seed: str = ""
    """Private, and the same in every trial of the suite."""
    remember: Callable[[str, Callable[[], Awaitable[Json]]], Awaitable[Json]] = _just_do
    """The result kept under a key, from any trial. Failing that, does the work and keeps it."""
    progress: Callable[[str], None] = lambda _: None
    trial: str = ""
    """Names this play, for what is remembered of it alone."""


@dataclass(frozen=True)
class Table:
    """What a suite is handed for one stage of one trial."""

    players: Mapping[str, Player]
    rng: random.Random
    """Seeded from the private seed, the case and the repeat: the same for every player."""
    desk: Desk = Desk()

    @property
    def player(self) -> Player:
        return self.players[PLAYER]
