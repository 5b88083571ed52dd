"""The stored records: a trial, its stages and transcript, and the setup that it ran under."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tellapart.core.messages import Json, PricedBy, Reply, Usage
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import ScoreSpec

Status = Literal["scored", "failed", "unmeasured"]
NOT_RUN = "Not run yet."
EDITED = "The case was edited after this player played it."
OTHER_SEED = (
    "It was measured under another private seed. Restore the file `seed`, or run the player again."
)

# Case selections: ways in which a player plays only some cases. Verdicts must allow for them.
UNTIL_CLEAR, SEPARATING_ONLY = "until-clear", "separating-only"


@dataclass(frozen=True, slots=True)
class Spend:
    """The calls, tokens and time that one role used."""

    calls: int = 0
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    model_versions: tuple[str, ...] = ()
    priced_by: tuple[PricedBy, ...] = ()
    """Where its costs came from. Format 1 did not store this, nor the fields below."""
    stated_calls: int = 0
    stated: Usage = field(default_factory=Usage)
    """The part of `usage` whose charge the provider stated. No price changes that."""
    cache_write_tokens: int = 0
    """Of the other calls."""

    @classmethod
    def of(cls, reply: Reply) -> "Spend":
        versions = (reply.model_version,) if reply.model_version else ()
        priced_by = (reply.priced_by,) if reply.priced_by else ()
        common = (1, reply.usage, reply.seconds, versions, priced_by)
        if reply.priced_by == "provider":
            return cls(*common, stated_calls=1, stated=reply.usage)
        return cls(*common, cache_write_tokens=reply.cache_write_tokens)

    @classmethod
    def total(cls, spends: Iterable["Spend"]) -> "Spend":
        parts = [spend for spend in spends if spend.calls]
        return cls(
            calls=sum(part.calls for part in parts),
            usage=Usage.total(part.usage for part in parts),
            seconds=round(sum(part.seconds for part in parts), 3),
            model_versions=tuple(sorted({v for part in parts for v in part.model_versions})),
            priced_by=tuple(sorted({each for part in parts for each in part.priced_by})),
            stated_calls=sum(part.stated_calls for part in parts),
            stated=Usage.total(part.stated for part in parts if part.stated_calls),
            cache_write_tokens=sum(part.cache_write_tokens for part in parts),
        )


class Line(NamedTuple):
    """One message of a transcript."""

    role: str
    """Whose conversation it is in: the player's, the host's, the judge's."""
    speaker: str
    text: str


@dataclass(frozen=True)
class Attachment:
    """Evidence that is shown beside a transcript. An image is a PNG in base64."""

    kind: Literal["text", "diff", "image", "replay"]
    title: str
    content: str
    shows_failure: bool = False
    """`check` prints it for a control that left its range."""


@dataclass(frozen=True)
class JudgedReply:
    """What a judge was asked about, and what the user is shown in a review."""

    prompt: str
    reply: str
    rubric: str


Frame = tuple[int, Sequence[int], Sequence[int], int, int | None]
"""A colour, cells to fill, rows to take out, the score, and the hole of a row that then rises."""


def replay_of(width: int, height: int, frames: Sequence[Frame]) -> str:
    """The content of a replay attachment, which the report plays back on a grid."""
    replay = json.dumps({"width": width, "height": height, "frames": frames}, separators=(",", ":"))
    return base64.b64encode(zlib.compress(replay.encode())).decode()


@dataclass(frozen=True)
class Stage:
    """The stored result of the play or the examine stage."""

    record: Json
    transcript: Sequence[Line]
    spend: Mapping[str, Spend]
    drew: bool = False
    """Whether it drew from the private seed."""


@dataclass(frozen=True)
class StoredSetup:
    """The conditions of a run. Trials are pooled and paired only within one setup."""

    key: str
    suite: str
    play_key: str
    """Setups that share it differ only in how the same plays are graded."""
    examine_key: str
    options: Json
    roles: Mapping[str, Json]
    """The host, judge and so on by role, each a PlayerInfo."""
    spec: ScoreSpec
    calibrated: Sequence[str] | None = None
    """The roles that `check` can measure. None in a setup from before suites declared this."""
    seed: str | None = None
    """A fingerprint of the private seed. None in format 1."""

    @property
    def role_keys(self) -> dict[str, str]:
        return {role: PlayerInfo(**info).key for role, info in self.roles.items()}


@dataclass(frozen=True)
class StoredCase:
    key: str
    content: Json
    renamed_from: str | None = None

    @property
    def id(self) -> str:
        return str(self.content["id"])

    @property
    def first_id(self) -> str:
        return self.renamed_from or self.id

    def with_id(self, id: str) -> "StoredCase":
        if id == self.id:
            return self
        return StoredCase(self.key, self.content | {"id": id}, self.first_id)

    @property
    def twin(self) -> str | None:
        return self.content.get("twin")


@dataclass(frozen=True)
class StoredSet:
    """The cases that a file or folder held when it was last run."""

    source: str
    public: bool
    case_keys: Sequence[str]
    ids: Sequence[str] = ()
    """What this set calls each case. Another set may hold one under another id."""
    digest: str | None = None
    """See `CaseSet.digest`."""


class TrialId(NamedTuple):
    """Which trial: a player's key, a case's key and a repeat, counted from 1."""

    player: str
    case: str
    repeat: int


@dataclass(frozen=True, slots=True)
class EarlierPlay:
    """How a trial had ended before `--redo` played it again."""

    status: Status
    score: float | None
    failure: str | None
    reason: str
    stages: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Overruled:
    """The grade that the user replaced, and why."""

    score: float
    failure: str | None
    why: str


@dataclass(frozen=True, slots=True)
class Trial:
    id: TrialId
    setup: str
    status: Status
    score: float | None = None
    reason: str = ""
    failure: str | None = None
    metrics: Mapping[str, float | None] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    series: Mapping[str, Sequence[float]] = field(default_factory=dict)
    attachments: int | None = None
    """Their id in the journal. They are stored apart, since they can be large."""
    spend: Mapping[str, Spend] = field(default_factory=dict)
    stages: tuple[str, ...] = ()
    """The keys of its play and its examination, as far as it got."""
    played_at: str | None = None
    earlier: tuple[EarlierPlay, ...] = ()
    """Oldest first."""
    attempted: bool = False
    """It is unmeasured although it was tried. The next run leaves these until last."""
    skipped: bool = False
    """The suite's schedule stopped before it, so it has the worst score without being played."""
    judged: int | None = None
    """The id of its JudgedReply in the journal, if a judge decided its score."""

    # The user's own grades are stored apart, and added when results are loaded.
    overruled: Overruled | None = None
    reviewed: bool | None = None
    """Whether the user passed the reply in a review."""
    is_sampled: bool = False
    """It is part of the random sample by which its judge is corrected, graded or not."""

    @property
    def measured(self) -> bool:
        return self.status != "unmeasured"

    @property
    def best_known_score(self) -> float | None:
        """The user's grade from a review, where there is one."""
        return self.score if self.overruled or self.reviewed is None else float(self.reviewed)

    @property
    def graders_score(self) -> float | None:
        return self.overruled.score if self.overruled else self.score
