"""The host. It is a script, so it is exact and free."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tellapart.plugin import count, listed
from tellapart.suites.deduction.games import ROUNDS, Game
from tellapart.suites.deduction.notation import StatedRule, Unreadable
from tellapart.suites.deduction.replies import guests_asked, rule_stated
from tellapart.suites.deduction.rules import DICE, admitted_by, dice_of

PROMPT = Path(__file__).with_name("prompt.md").read_text(encoding="utf-8").format(rounds=ROUNDS)
MOST_SLIPS = 3
"""After so many in a row, the questions end, or the game if it is the rule that is unreadable."""

_HOW_TO_ASK = "To ask, end your reply with ASK: and numbers from the queue."
_HOW_TO_STATE = "To state the rule, end your reply with RULE: and the whole rule on one line."
_NOW_STATE = "There are no more questions. State the rule."


class Doorman:
    def __init__(self, game: Game) -> None:
        self._game, self._admitted = game, admitted_by(game.rule)
        self._slips_in_a_row, self._may_ask = 0, True
        self.rounds: list[list[int]] = []
        """The guests that it answered for in each."""
        self.slips = 0
        self.guess: StatedRule | None = None

    @property
    def is_over(self) -> bool:
        return self.guess is not None or self._slips_in_a_row == MOST_SLIPS

    def opening(self) -> str:
        game, order = self._game, " ".join(DICE)
        queue = (f"{number}: {_dice(roll)}" for number, roll in enumerate(game.queue, 1))
        return _paragraphs(
            f"The rule has at most {game.level} conditions.",
            "\n".join([f"Earlier guests ({order}):", *map(self._answer_for, game.earlier)]),
            "\n".join([f"The queue ({order}):", *queue]),
            self._what_next(),
        )

    def respond(self, reply: str) -> str:
        """Takes the player's turn. Questions come first, since a rule beside them is a draft."""
        notes: list[str] = []
        try:
            wanted = guests_asked(reply) if self._may_ask else None
            if wanted and (guests := self._answerable(wanted, notes)):
                return self._answer(guests, notes)
            if not wanted:
                self.guess = rule_stated(reply, could_ask=self._may_ask)
        except Unreadable as fault:
            notes.append(f"That was not understood. {fault}")
        return "" if self.guess else self._ask_again(notes)

    def _answerable(self, wanted: Sequence[int], notes: list[str]) -> list[int]:
        asked, left = {guest for each in self.rounds for guest in each}, self._questions_left()
        strangers = [guest for guest in wanted if not 1 <= guest <= len(self._game.queue)]
        new = [g for g in wanted if 1 <= g <= len(self._game.queue) and g not in asked]
        skipped = {
            "not in the queue": strangers,
            "already answered": [guest for guest in wanted if guest in asked],
            "past your limit": new[left:],
        }
        notes += [f"Skipped, {why}: {_named(who)}." for why, who in skipped.items() if who]
        return new[:left]

    def _answer(self, guests: list[int], notes: list[str]) -> str:
        self.rounds.append(guests)
        self._slips_in_a_row = 0
        self._may_ask = len(self.rounds) < ROUNDS and self._questions_left() > 0
        lines = (f"{guest}: {self._answer_for(self._game.queue[guest - 1])}" for guest in guests)
        return _paragraphs("\n".join(lines), *notes, self._what_next())

    def _ask_again(self, notes: list[str]) -> str:
        self.slips += 1
        self._slips_in_a_row += 1
        if self._may_ask and self._slips_in_a_row == MOST_SLIPS:
            self._may_ask, self._slips_in_a_row = False, 0
        how = f"{_HOW_TO_ASK} {_HOW_TO_STATE}" if self._may_ask else _HOW_TO_STATE
        return _paragraphs(*notes, how, self._what_next())

    def _what_next(self) -> str:
        if not self._may_ask:
            return _NOW_STATE
        left = count(self._questions_left(), "guest")
        return (
            f"Round {len(self.rounds) + 1} of {ROUNDS}. "
            f"In the rest of the game you may ask about {left}."
        )

    def _questions_left(self) -> int:
        return self._game.allowance - sum(map(len, self.rounds))

    def _answer_for(self, roll: int) -> str:
        return f"{_dice(roll)} {'in' if self._admitted >> roll & 1 else 'out'}"


def _dice(roll: int) -> str:
    return " ".join(map(str, dice_of(roll)))


def _named(guests: Iterable[int]) -> str:
    return listed(list(map(str, guests)), most=20)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)
