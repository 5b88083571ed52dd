"""A player's own instructions, added to whatever it is asked, in any harness."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tellapart.core.messages import Message, Reply, Request
from tellapart.core.players import Model


def with_instructions(messages: Sequence[Message], instructions: str | None) -> list[Message]:
    """They end the opening system prompt, as one message: many chat templates take no second."""
    if not instructions:
        return list(messages)
    opening = [each.text for each in takewhile(lambda each: each.role == "system", messages)]
    system = "\n\n".join(filter(None, [*opening, instructions]))
    return [Message("system", system), *messages[len(opening) :]]


class Instructed(Model):
    def __init__(self, model: Model, instructions: str) -> None:
        self._model = model
        self.info = model.info.instructed(instructions)
        self.price, self.concurrency = model.price, model.concurrency
        self.retries, self.takes_tools = model.retries, model.takes_tools

    async def complete(self, request: Request) -> Reply:
        messages = with_instructions(request.messages, self.info.instructions)
        return await self._model.complete(replace(request, messages=messages))

    async def close(self) -> None:
        await self._model.close()
