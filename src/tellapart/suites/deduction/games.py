"""A game: a hidden rule and its guests. Only games that the reference solver wins are kept."""

import asyncio
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count, islice
from typing import Self
from weakref import WeakKeyDictionary

from pydantic import Field

from tellapart.plugin import Case, Json, TrialContext, in_thread
from tellapart.suites.deduction import solver
from tellapart.suites.deduction.random_rules import draw_rule
from tellapart.suites.deduction.rules import ROLLS, Rule, admitted_by
from tellapart.suites.stable_random import StableRandom

ROUNDS, EARLIER_GUESTS = 5, 10
GUESTS_A_LEVEL, QUESTIONS_A_LEVEL = 40, 8
MIN_LEVEL, MAX_LEVEL = 2, 85
STARTS = ("first", "second")
"""The solver must win from each of these random starts, so that few games are kept by luck."""

_GENERATING: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()


class GameCase(Case):
    """Names a game. The game itself is generated when a player first reaches it."""

    level: int = Field(ge=MIN_LEVEL, le=MAX_LEVEL)
    number: int = Field(ge=1)


@dataclass(frozen=True)
class Game:
    level: int
    rule: Rule
    earlier: tuple[int, ...]
    queue: tuple[int, ...]

    @classmethod
    def of(cls, stored: Json) -> Self:
        rule = list(map(tuple, stored["rule"]))
        return cls(stored["level"], rule, tuple(stored["earlier"]), tuple(stored["queue"]))

    @property
    def allowance(self) -> int:
        return QUESTIONS_A_LEVEL * self.level


def draw_game(level: int, seed: str) -> Game:
    rng = StableRandom(seed)
    rule = draw_rule(level, rng)
    admitted, rolls = admitted_by(rule), _distinct_rolls(rng)
    earlier = [
        roll
        for answer in (0, 1)
        for roll in islice((r for r in rolls if admitted >> r & 1 == answer), EARLIER_GUESTS // 2)
    ]
    queue = islice(rolls, GUESTS_A_LEVEL * level)
    return Game(level, rule, tuple(rng.shuffled(earlier)), tuple(queue))


def _distinct_rolls(rng: StableRandom) -> Iterator[int]:
    seen = set()
    while True:
        if (roll := rng.between(0, ROLLS - 1)) not in seen:
            seen.add(roll)
            yield roll


def solver_wins(game: Game, start: str) -> bool:
    admitted = admitted_by(game.rule)
    known = tuple((roll, bool(admitted >> roll & 1)) for roll in game.earlier)
    for rounds_left in range(ROUNDS, 0, -1):
        number = (game.allowance + EARLIER_GUESTS - len(known)) // rounds_left
        asked = solver.questions(game.level, game.queue, known, number, start)
        known += tuple((roll, bool(admitted >> roll & 1)) for roll in asked)
    return admitted_by(solver.guess(game.level, known, start)) == admitted


async def game_of(case: GameCase, context: TrialContext) -> Game:
    """The stored game, or a new one. A game that is stored never changes."""
    name = f"level {case.level}, game {case.number}"

    async def generate() -> Json:
        for draw in count(1):
            context.progress(f"generating {name}, draw {draw}")
            game = await in_thread(draw_game, case.level, f"{context.seed} {name} {draw}")
            for start in STARTS:
                if not await in_thread(solver_wins, game, start):
                    break
            else:
                break
        context.progress("")
        return asdict(game)

    # One at a time, so that players who reach a rung together do not each generate it.
    async with _GENERATING.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        return Game.of(await context.cache(name, generate))
