"""A model that a suite's own command asks about cases. Its calls are stored and budgeted."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.core import keys
from tellapart.core.messages import Message, Reply, Request
from tellapart.core.players import Model, PlayerInfo
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.store import Journal


@dataclass(frozen=True)
class JournaledWriter:
    suite: str
    model: Model
    dispatcher: CallDispatcher
    journal: Journal

    @property
    def info(self) -> PlayerInfo:
        return self.model.info

    async def ask(self, case_id: str, messages: Sequence[Message]) -> Reply:
        texts = [(message.role, message.text) for message in messages]
        key = keys.writer_call(self.suite, self.info.key, texts)
        if stored := self.journal.reply(key):
            return stored
        self.dispatcher.refuse_if_stopped(self.model)
        self.journal.save_exposure(self.suite, case_id, self.info.provider)
        reply = await self.dispatcher.call(self.model, Request(messages))
        return self.journal.save_reply(key, reply)
