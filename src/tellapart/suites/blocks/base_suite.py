"""The base class of blocks and blocks6, whose single task is to submit a program."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import ClassVar

from pydantic import Field

from tellapart.plugin import (
    PLAYER,
    Case,
    Estimate,
    Json,
    Message,
    Options,
    Suite,
    TrialContext,
    failure_of,
    rough_tokens,
)
from tellapart.sandbox.runtimes import missing_deno
from tellapart.suites.blocks.extraction import extract
from tellapart.suites.blocks.grading import GAMES

MAX_GAMES = 1000
_OPTION_PATTERNS = {
    "number of games": r"survived \d+ of (\d{1,6})",
    "difficulty": r"difficulty (\d+):",
}


class GameOptions(Options):
    games: int = Field(GAMES, ge=1, le=MAX_GAMES)


class SubmissionSuite(Suite[Case]):
    case_type = Case
    prompt: ClassVar[str]
    tokens_per_submission: ClassVar[int]

    def missing_requirement(self) -> str | None:
        return missing_deno()

    def estimate(self, case: Case) -> Mapping[str, Estimate]:
        return {PLAYER: Estimate(1, rough_tokens(self.prompt), self.tokens_per_submission)}

    def case_faults(self, cases: Sequence[Case]) -> list[tuple[Case, str]]:
        return [(case, "blocks has one task; use --repeats for more") for case in cases[1:]]

    @classmethod
    def options_in_export(cls, row: Json) -> Iterator[tuple[str, Set[object]]]:
        for option, pattern in _OPTION_PATTERNS.items():
            if found := re.search(pattern, str(row.get("reason", ""))):
                yield option, {found[1]}

    async def play(self, case: Case, context: TrialContext) -> Json:
        reply = await context.player.ask([Message("user", self.prompt)])
        found = extract(reply.text)
        failure = failure_of(reply)
        if not failure and not found.files:
            failure = ("no files", " ".join(["The reply holds no usable file.", *found.refusals]))
        return {"files": found.files, "refusals": found.refusals, "failure": failure}
