"""A person at the terminal, as a player."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from tellapart.core.errors import PlayerStopped
from tellapart.core.messages import Message, Reply, Request, Usage
from tellapart.core.players import HUMAN, Model, PlayerInfo, Price


class Human(Model):
    price = Price(0, 0, 0, "a person")

    def __init__(self, name: str, show: Callable[[Message], None]) -> None:
        self.info = PlayerInfo(f"{HUMAN}:{name}", name, None, HUMAN, "this machine", {})
        self._show = show
        self._seen: list[Message] = []

    async def complete(self, request: Request) -> Reply:
        # A resumed game is shown from its start.
        messages = list(request.messages)
        known = len(self._seen) if messages[: len(self._seen)] == self._seen else 0
        for message in messages[known:]:
            if message.role != "system" or message not in self._seen:
                self._show(message)
        started = time.monotonic()
        text = await _typed_line()
        if text is None:
            raise PlayerStopped("You stopped. The same command resumes from here.")
        self._seen = [*messages, Message("assistant", text)]
        return Reply(text, usage=Usage(cost_usd=0.0), seconds=time.monotonic() - started)


async def _typed_line() -> str | None:
    """The next line that is not blank, or None at the end of input."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            while not (text := input("> ").strip()):
                continue
            line.set_result(text)
        except (EOFError, OSError, UnicodeError):
            line.set_result(None)

    # A daemon thread, since Ctrl-C would have to wait for one of asyncio's.
    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
