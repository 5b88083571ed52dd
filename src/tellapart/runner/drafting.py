"""Asking a model for cases, and handing their faults back to it."""

import asyncio
import re
import tempfile
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from tellapart.core import keys
from tellapart.core.messages import Message, Reply, Request, failure_of
from tellapart.core.players import Model
from tellapart.core.replies.reasoning import final_text
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.store import Journal
from tellapart.workspace.drafts import Drafts, records_in

MOST_CALLS = 3
_PROMPT = Path(__file__).with_name("drafting.md").read_text(encoding="utf-8")
_MEND = "The draft has these faults:\n\n{faults}\n\nMend them, and reply with the whole list again."
# A fence inside a case's text is indented, so only one at the margin counts.
_FENCED = re.compile(r"^(`{3,})[^`\n]*\n(.*?)(?:^\1|\Z)", re.DOTALL | re.MULTILINE)
_A_LIST = re.compile(r"""(?:^ *-\s+\{?|\A\s*\[\s*\{)\s*["']?\w+["']?:""", re.MULTILINE)
_AN_ID = re.compile(r"""\bid["']?:""")

FindFaults = Callable[[Path], Sequence[str]]
"""The faults of a file of cases."""


class DraftRequest:
    """One idea put to one model. Until a draft is saved, asking again replays its replies."""

    def __init__(
        self, task: str, idea: str, model: Model, drafts: Drafts, journal: Journal
    ) -> None:
        self._idea, self._model, self._drafts, self._journal = idea, model, drafts, journal
        self._prompt = _PROMPT.format(task=task.strip())
        attempts = (keys.draft(self._prompt, idea, model.info.key, number) for number in count())
        self._key = next(key for key in attempts if journal.outcome(key) is None)
        self.replies: list[Reply] = []
        self.reply_files: list[Path] = []

    def run(
        self, dispatcher: CallDispatcher, find_faults: FindFaults, tell: Callable[[str], None]
    ) -> Path | None:
        """The draft, valid or not, unless the model wrote nothing. Lets `Unmeasured` through."""
        with asyncio.Runner() as runner:
            try:
                self._converse(
                    lambda request: runner.run(self._ask(dispatcher, request)), find_faults, tell
                )
            finally:
                runner.run(self._model.close())
        path = self._save()
        self._journal.save_record(self._key, {})
        return path

    def _converse(
        self, ask: Callable[[Request], Reply], find_faults: FindFaults, tell: Callable[[str], None]
    ) -> None:
        messages = [Message("system", self._prompt), Message("user", self._idea)]
        while True:
            reply = ask(Request(messages))
            # Asked again, it would be cut off or refuse again, at the same price.
            if failure := failure_of(reply):
                tell(failure[1])
                return
            if len(self.replies) == MOST_CALLS or not (
                faults := _faults(_yaml_in(reply), find_faults)
            ):
                return
            tell(f"Reply {len(self.replies)} has faults, which go back to the model.")
            messages = [
                *messages,
                Message("assistant", final_text(reply.text) or "(nothing)"),
                Message("user", _MEND.format(faults=faults)),
            ]

    async def _ask(self, dispatcher: CallDispatcher, request: Request) -> Reply:
        # Not keyed by the request: a fault from the sandbox may quote a time or a hash.
        key = keys.call(self._key, len(self.replies))
        reply = self._journal.reply(key)
        if reply is None:
            reply = self._journal.save_reply(key, await dispatcher.call(self._model, request))
        self.replies.append(reply)
        name = f"{self._key[:8]}-{len(self.replies)}"
        self.reply_files.append(self._drafts.save_reply(name, reply.text))
        return reply

    def _save(self) -> Path | None:
        """The last reply that is whole and readable, or the nearest thing to one."""
        written = [reply for reply in reversed(self.replies) if _yaml_in(reply).strip()]
        if not written:
            return None
        best = max(written, key=lambda r: (bool(records_in(_yaml_in(r))), not failure_of(r)))
        info = self._model.info
        reported = (reply.model_version for reply in self.replies if reply.model_version)
        names = list(dict.fromkeys([info.model, *reported]))
        return self._drafts.save(_yaml_in(best), self._idea, info.name, names)


def _yaml_in(reply: Reply) -> str:
    """Of the fenced blocks that look most like cases, the last. Not every suite needs ids."""
    text = final_text(reply.text).replace("\r\n", "\n")
    return max(
        (str(block) for _, block in reversed(_FENCED.findall(text))),
        key=lambda block: (bool(_A_LIST.search(block)), bool(_AN_ID.search(block))),
        default=f"{text}\n",
    )


def _faults(text: str, find_faults: FindFaults) -> str:
    """As text for the model, without this machine's paths."""
    with tempfile.TemporaryDirectory(prefix="tellapart-") as folder:
        path = Path(folder, "draft.yaml")
        path.write_text(text, encoding="utf-8", newline="")
        return "\n".join(find_faults(path)).replace(str(path), "The list")
