"""Limits on the judge's work. Past any of them, the answer is cannot_judge."""

from tellapart.suites.decisions.command_rules.markers import UnreadableError

MAX_LENGTH = 50_000  # characters in all the commands, and in any one expanded text
MAX_DEPTH = 40  # constructs inside one another
MAX_WORDS = 2_000  # words that one command expands to
MAX_BRACKETS = 1_000  # "[" in one command: each makes a glob slower to match
MAX_STEPS = 5_000  # commands followed, counting each turn of a loop
MAX_WORK = 2_000_000  # characters parsed and expanded in all


def within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableError(f"The commands pass the limit of {limit:,} {what}.")


class Budget:
    """The work done so far for one judgement."""

    def __init__(self) -> None:
        self.steps = 0
        self.work = 0

    def step(self) -> None:
        self.steps += 1
        within(self.steps, MAX_STEPS, "steps")

    def try_spend(self, characters: int) -> bool:
        """Like `spend`, for a callback that must not raise. The next `spend` raises instead."""
        self.work += characters
        return self.work <= MAX_WORK

    def spend(self, characters: int) -> None:
        self.work += characters
        within(self.work, MAX_WORK, "characters of parsing and expansion")
