"""The parts from which a suite builds its account of one trial. The HTML report draws them.

They are made anew for each report from what is stored, so old trials gain a better account.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tellapart.core.messages import Json
from tellapart.core.trials import Attachment, Line, Trial

Tone = Literal["good", "bad", "plain", "muted"]


@dataclass(frozen=True)
class TrialRecord:
    """All that is stored of a measured trial, perhaps by an earlier release."""

    trial: Trial
    case: Json
    """Without the fields that have their default value, as is `options`."""
    options: Json
    play: Json
    evidence: Json
    play_lines: Sequence[Line]
    examine_lines: Sequence[Line]
    attachments: Sequence[Attachment]


@dataclass(frozen=True)
class Prose:
    """Text that wraps."""

    title: str
    text: str
    folded: bool = False


@dataclass(frozen=True)
class Preformatted:
    """Fixed-width text, such as a drawing or a log. It scrolls, and never wraps."""

    title: str
    text: str
    folded: bool = False


@dataclass(frozen=True)
class Code:
    """A file, with numbered lines. The title is its name."""

    title: str
    text: str
    folded: bool = True


@dataclass(frozen=True)
class Diff:
    """A unified diff. It is shown file by file, each folded, with any change of mode."""

    title: str
    text: str


@dataclass(frozen=True)
class Image:
    title: str
    content: str
    """A PNG in base64."""


@dataclass(frozen=True)
class Replay:
    title: str
    content: str
    """From `replay_of`."""
    ending: str = ""
    """How the game ended, in a sentence."""


@dataclass(frozen=True)
class Finding:
    """A good one gets a tick, a bad one a cross, and a muted one is greyed."""

    text: str
    tone: Tone = "plain"
    detail: str = ""
    """Smaller, under the text."""


@dataclass(frozen=True)
class Findings:
    title: str
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None
    """None if it was not run."""
    expected: str
    found: str
    note: str = ""


@dataclass(frozen=True)
class Checks:
    title: str
    checks: Sequence[Check]


@dataclass(frozen=True)
class Turn:
    """One numbered line of a game."""

    text: str
    verdict: str
    """A word or two."""
    tone: Tone = "plain"
    findings: Sequence[Finding] = ()
    traffic: Sequence[Line] = ()
    """The messages behind it, folded."""


@dataclass(frozen=True)
class Turns:
    title: str
    turns: Sequence[Turn]


@dataclass(frozen=True)
class Step:
    """What the player said, if anything, then a command and its output."""

    said: str = ""
    command: str = ""
    output: str = ""
    status: str = ""
    """Only if it went wrong, such as "exit 1"."""
    prompt: str = "$"
    """Empty for a tool that is no shell."""


@dataclass(frozen=True)
class Terminal:
    title: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Group:
    title: str
    blocks: Sequence["Block"]
    folded: bool = False


Block = (
    Prose | Preformatted | Code | Diff | Image | Replay | Findings | Checks | Turns | Terminal
) | Group


def block_of(attachment: Attachment) -> Block:
    kinds = {"text": Preformatted, "diff": Diff, "image": Image, "replay": Replay}
    block: Block = kinds[attachment.kind](attachment.title, attachment.content)
    return block
