"""Tests whether a suite uses a case's id as more than a label, as in a prompt or a file's name."""

import asyncio
import random
from collections.abc import Sequence
from typing import Any

from tellapart.core.cases import Case
from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Message, Reply
from tellapart.core.players import PLAYER
from tellapart.core.suite import Suite
from tellapart.core.trial_context import TrialContext


class _Asked(Unmeasured):
    """Ends a play at its first question."""


class _Listener:
    async def ask(self, messages: Sequence[Message], **_: Any) -> Reply:
        raise _Asked(repr(list(messages)))


def plays_alike(suite: Suite[Any], case: Case, other_id: str) -> bool:
    other = case.model_copy(update={"id": other_id})
    if suite.played_part(case) == suite.played_part(other):
        return True
    # By default the played part is the whole case, whether or not the suite reads its id.
    if suite.agent_task and suite.agent_task.prepare:
        return False
    opening = _opening(suite, case)
    return opening is not None and opening == _opening(suite, other)


def _opening(suite: Suite[Any], case: Case) -> str | None:
    context = TrialContext(dict.fromkeys((PLAYER, *suite.roles), _Listener()), random.Random(0))
    try:
        return repr(asyncio.run(suite.play(case, context)))
    except _Asked as asked:
        return str(asked)
    except Exception:  # Such as a file that was named after the old id.
        return None
