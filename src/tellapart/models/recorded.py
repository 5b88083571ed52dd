"""A player that replays replies recorded elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Reply, Request
from tellapart.core.players import Model, PlayerInfo


@dataclass
class Recorded(Model):
    """Returns its replies in order, then raises the recorded error."""

    info: PlayerInfo
    replies: Iterator[Reply]
    error: str | None = None

    async def complete(self, request: Request) -> Reply:
        if reply := next(self.replies, None):
            return reply
        raise Unmeasured(self.error or "The run file lacks a turn of this case.")
