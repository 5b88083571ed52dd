"""The `Player` that a suite is handed: one role in one stage of one trial."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from tellapart.core import keys
from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Message, Reply, Request, Tool, failure_of
from tellapart.core.tool_text import shown
from tellapart.core.trials import Line, Spend
from tellapart.models.instructions import with_instructions

MAX_UNREADABLE = 3


class CallKeys(NamedTuple):
    messages: str
    """A fingerprint of the conversation so far."""
    tools: Sequence[Tool]
    times_asked: int

    @property
    def plain(self) -> str:
        return keys.call(self.messages, self.times_asked)

    @property
    def with_tools(self) -> str:
        request = keys.request_with_tools(self.messages, [asdict(tool) for tool in self.tools])
        return keys.call(request, self.times_asked)


Source = Callable[[CallKeys, Request], Awaitable[tuple[Reply, bool]]]
"""Given a call's keys and its request: the reply, and whether it was made just now."""


@dataclass
class Conversation:
    role: str
    title: str
    """What a fault calls the speaker. A judge that is being checked has the player's role."""
    key: str
    """A fingerprint of who is asked, in which trial."""
    source: Source
    transcript: list[Line]
    """Shared by the roles of a stage, so that their lines stay in order."""
    instructions: str | None = None
    """The speaker's own. Its model adds them to a request, and the transcript shows them."""
    note_reading: Callable[[str | None], None] = lambda _: None
    """Is told None of a reply that passed `readable`, or the fault once the tries are used up."""
    spends: list[Spend] = field(default_factory=list)
    _messages: list[Message] = field(default_factory=list)
    _hashes: list[str] = field(default_factory=list)
    _times_asked: Counter[str] = field(default_factory=Counter)

    async def ask(
        self,
        messages: Sequence[Message],
        *,
        cache: bool = False,
        readable: Callable[[Reply], object] | None = None,
        tools: Sequence[Tool] = (),
    ) -> Reply:
        request_hash = self._record_request(with_instructions(messages, self.instructions))
        # Only new replies count, or a trial that failed once would replay its failure for ever.
        unreadable = 0
        while unreadable < MAX_UNREADABLE:
            call = CallKeys(request_hash, tools, self._times_asked[request_hash])
            self._times_asked[request_hash] += 1
            reply, is_new = await self.source(call, Request(list(messages), cache, tools))
            self.spends.append(Spend.of(reply))
            self.transcript.append(Line(self.role, "assistant", shown(reply)))
            if readable is None:
                return reply
            if readable(reply):
                self.note_reading(None)
                return reply
            unreadable += is_new
        fault = (
            f"The {self.title}'s reply was unreadable {MAX_UNREADABLE} times: {reply.text[:80]!r}"
        )
        if failure := failure_of(reply):
            fault = f"The {self.title} failed {MAX_UNREADABLE} times. {failure[1]}"
        self.note_reading(fault)
        raise Unmeasured(fault)

    def _record_request(self, messages: list[Message]) -> str:
        """Hashes and records only what the last request lacked, so a long game stays linear."""
        known = len(self._messages)
        continues = messages[:known] == self._messages
        if not continues:
            pairs = zip(messages, self._messages, strict=False)
            known = next((n for n, (new, old) in enumerate(pairs) if new != old), len(messages))
        del self._hashes[known:]
        for index, message in enumerate(messages[known:], known):
            before = self._hashes[-1] if self._hashes else self.key
            self._hashes.append(keys.message(before, message.role, message.native or message.text))
            is_last_reply = continues and index == known > 0 and message.role == "assistant"
            if not is_last_reply:
                self.transcript.append(Line(self.role, message.role, message.text))
        self._messages = messages
        return self._hashes[-1]
