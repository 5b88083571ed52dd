"""The demo's stand-ins for models. Their skills, token counts and prices are all made up."""

import os
from contextvars import ContextVar
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tellapart.core.controls import Control, ControlInput
from tellapart.core.messages import Reply, Request, Usage
from tellapart.core.players import SCRIPTED, Model, PlayerInfo, Price
from tellapart.core.suite import rough_tokens
from tellapart.core.tool_text import with_calls
from tellapart.models.prices import Pricing, priced

_PRICES = {"small": Price(0.25, 0.025, 2.0, "made up"), "large": Price(3.0, 0.3, 15.0, "made up")}
_SKILLS = {"small": 0.45, "large": 0.6}
_GAINS = {"low": 0.0, "medium": 0.13, "high": 0.33}
"""What effort adds to skill."""
_THINKING = {"low": 0.6, "medium": 2.0, "high": 5.0}
"""Reasoning tokens, as a multiple of the output that a suite expects of one call."""


@dataclass(frozen=True)
class StandIn:
    size: str
    effort: str

    @property
    def info(self) -> PlayerInfo:
        model = f"{SCRIPTED}:{self.size}"
        return PlayerInfo(f"{model}@{self.effort}", model, self.effort, SCRIPTED, "", {})

    def skill(self, seed: str) -> float:
        """The difficulty at which it gets half the cases right, in the suite with this seed.

        As with real models, some suites suit it, and effort helps more in some than in others.
        """
        knack = Random(f"{seed} {self.size}").uniform(-0.15, 0.15)
        worth_of_effort = Random(f"{seed} effort").uniform(0.4, 1.4)
        return _SKILLS[self.size] + knack + worth_of_effort * _GAINS[self.effort]


STAND_INS = (
    StandIn("small", "low"),
    StandIn("small", "high"),
    StandIn("large", "low"),
    StandIn("large", "medium"),
    StandIn("large", "high"),
)


@dataclass(frozen=True)
class Script:
    """What a stand-in does in one trial."""

    control: Control[Any]
    seen: ControlInput[Any]
    """What that control sees, but for the messages."""
    expected_output: float
    """Tokens a call."""
    luck: Random


class StandInModel(Model):
    """Gives a control's replies, and charges for them."""

    takes_tools = True

    def __init__(self, stand_in: StandIn) -> None:
        self.info, self.price = stand_in.info, _PRICES[stand_in.size]
        self.concurrency = os.cpu_count() or 1
        self._thinking = _THINKING[stand_in.effort]
        self._script: ContextVar[Script] = ContextVar("script")

    def follow(self, script: Script) -> None:
        """For the trial that this task is playing. A request does not say which that is."""
        self._script.set(script)

    async def complete(self, request: Request) -> Reply:
        script = self._script.get()
        answer = script.control.answer(replace(script.seen, messages=request.messages))
        text = answer if isinstance(answer, str) else await answer
        reasoning = round(
            self._thinking * script.expected_output * script.luck.lognormvariate(0, 0.3)
        )
        reply = priced(Reply(text, usage=_usage(request, text, reasoning)), Pricing(self.price))
        return with_calls(reply) if request.tools else reply


def _usage(request: Request, text: str, reasoning: int) -> Usage:
    sizes = [round(rough_tokens(message.text)) for message in request.messages]
    # All but the last reply and the answer to it was sent before.
    cached = sum(sizes[:-2]) if request.cache else 0
    return Usage(sum(sizes), cached, round(rough_tokens(text)) + reasoning, reasoning)
