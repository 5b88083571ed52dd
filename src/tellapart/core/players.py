"""Who a player is, and the interface through which its model is called."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from tellapart.core import keys
from tellapart.core.messages import Json, Reply, Request

CONTROL = "control"
"""A scripted player's harness, and the prefix of its name."""

HUMAN = "human"
"""Likewise, for a person at the terminal."""

SCRIPTED = "scripted"
"""The harness of the demo's stand-ins for models, whose skill, tokens and price are made up."""

IMPORTED = ("table", "kaggle")
"""The harnesses of players whose results came from a file, and who cannot be run."""

AGENT = "agent"
"""For a player that works in a folder: the prefix of its name and the end of its harness."""

OWN_TOOLS = "own_tools"
"""In a player's settings: it may have tools that the suite did not give it."""

OWN_INSTRUCTIONS = "own_instructions"
"""In a player's settings: the name and fingerprint of a file of the user's that it reads."""

INSTRUCTIONS = "system"
"""In a player's settings: the text of its `system` or `system_file`, which is private."""

EARLIER = " (earlier, "
"""Marks an `earlier_name`."""

AGENT_SETTINGS = ("seconds", "task", OWN_TOOLS)
"""What working in a folder adds to a player's settings."""

USERS_PRICE = "tellapart.toml"
"""The source of a price that the user gave."""

PLAYER = "player"
"""The role of the model under test. A suite may add others, such as a host."""


def earlier_name(name: str, key: str) -> str:
    """For a player whose name has passed to one with other settings."""
    return f"{name}{EARLIER}{key[:4]})"


@dataclass(frozen=True, slots=True)
class PlayerInfo:
    """Who a player is. It is stored, so it never holds a key."""

    name: str
    """As typed after -m, effort included."""
    model: str
    effort: str | None
    harness: str
    """How the model is reached: such as api, local, codex or control."""
    provider: str
    """Who sees the cases: a provider's name, or a server's host and port."""
    settings: Json
    """Everything else that can change an answer. A change makes a new player."""
    stored_key: str | None = None
    """Its key, if that is not the one that its name of today would give."""

    @property
    def is_agent(self) -> bool:
        return self.harness.endswith(f" {AGENT}")

    @property
    def is_control(self) -> bool:
        return self.harness == CONTROL

    @property
    def is_scripted(self) -> bool:
        return self.harness in (CONTROL, SCRIPTED)

    @property
    def is_model(self) -> bool:
        """Neither a control nor a person. The demo's stand-ins are compared as models are."""
        return self.harness not in (CONTROL, HUMAN)

    @property
    def instructions(self) -> str | None:
        """Stored whole, so that a replay has them after their file has changed."""
        return self.settings.get(INSTRUCTIONS)

    @property
    def key(self) -> str:
        return self.stored_key or keys.player(
            self.name, self.model, self.effort, self.harness, self.settings
        )

    def instructed(self, text: str | None) -> "PlayerInfo":
        return replace(self, settings=self.settings | {INSTRUCTIONS: text}) if text else self

    def with_key(self, key: str) -> "PlayerInfo":
        plain = replace(self, stored_key=None)
        return plain if plain.key == key else replace(self, stored_key=key)


@dataclass(frozen=True, slots=True)
class Price:
    """USD a million tokens."""

    input: float
    cached: float
    output: float
    source: str
    """Where it came from: tellapart.toml, or the entry of the price table that matched."""

    @property
    def is_users(self) -> bool:
        return self.source == USERS_PRICE


class Model(ABC):
    """A way to reach a language model. The runner adds the journal, retries and the budget."""

    info: PlayerInfo
    price: Price | None = None
    concurrency = 1
    """How many calls its provider takes at once, unless --concurrency says otherwise."""
    retries = 0
    """How many times the runner repeats a call after a TransientError."""
    takes_tools = False
    """Whether it has native tool calls. If not, the runner puts them in plain text."""

    @abstractmethod
    async def complete(self, request: Request) -> Reply:
        """One attempt. Raises only TransientError, PlayerStopped or Unmeasured."""

    async def close(self) -> None:  # noqa: B027
        """Releases whatever the calls opened."""
