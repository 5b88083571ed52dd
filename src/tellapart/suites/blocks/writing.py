"""What the suites share whose one task is to write a program."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import Field

from tellapart.core.cases import Case
from tellapart.core.context import Table
from tellapart.core.messages import Json, Message
from tellapart.core.players import PLAYER
from tellapart.core.replies import failure_of
from tellapart.core.suite import Estimate, Options, Suite, rough_tokens
from tellapart.sandbox.runtimes import missing_deno
from tellapart.suites.blocks.extraction import extract
from tellapart.suites.blocks.grading import GAMES

MOST_GAMES = 1000


class GameOptions(Options):
    games: int = Field(GAMES, ge=1, le=MOST_GAMES)


class Writing(Suite[Case]):
    case_type = Case
    prompt: ClassVar[str]
    tokens_a_submission: ClassVar[int]

    def missing_requirement(self) -> str | None:
        return missing_deno()

    def estimate(self, case: Case) -> Mapping[str, Estimate]:
        return {PLAYER: Estimate(1, rough_tokens(self.prompt), self.tokens_a_submission)}

    def faults(self, cases: Sequence[Case]) -> list[tuple[Case, str]]:
        return [(case, "blocks has one task; use --repeats for more") for case in cases[1:]]

    async def play(self, case: Case, table: Table) -> Json:
        reply = await table.player.ask([Message("user", self.prompt)])
        found = extract(reply.text)
        failure = failure_of(reply)
        if not failure and not found.files:
            failure = ("no files", " ".join(["The reply holds no usable file.", *found.refusals]))
        return {"files": found.files, "refusals": found.refusals, "failure": failure}
