"""A player whose one reply was made elsewhere, and is handed in."""

from tellapart.core.messages import Reply, Request
from tellapart.core.players import PlayerInfo, Price


class Filed:
    price: Price | None = None
    concurrency = 1
    retries = 0
    takes_tools = False

    def __init__(self, name: str, text: str) -> None:
        self.info = PlayerInfo(name, name, None, "filed", "a tool of your own", {})
        self._text = text

    async def complete(self, request: Request) -> Reply:
        return Reply(self._text)

    async def close(self) -> None:
        """Nothing was opened."""
