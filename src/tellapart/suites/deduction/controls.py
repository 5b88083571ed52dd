"""Scripted players. Only the reference solver plays by the prompts; the rest ask nothing."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean

from tellapart.plugin import Control, ControlInput, Ranges, in_thread
from tellapart.suites.deduction import solver
from tellapart.suites.deduction.games import STARTS, GameCase, game_of
from tellapart.suites.deduction.random_rules import LEAST_ADMITTED, MOST_ADMITTED, draw_rule
from tellapart.suites.deduction.rules import (
    Rule,
    admitted_by,
    conditions,
    roll_of,
    written_rule,
)
from tellapart.suites.stable_random import StableRandom

_DICE = r"([1-6](?: [1-6]){5})"
_ANSWER = re.compile(rf"{_DICE} (in|out)$", re.MULTILINE)
_IN_THE_QUEUE = re.compile(rf"^\d+: {_DICE}$", re.MULTILINE)
_LEVEL = re.compile(r"at most (\d+) conditions")
_ROUND = re.compile(r"Round (\d+) of (\d+)\.\D+(\d+)")
_BREAKS_AT = re.compile(r"breaks-at-([1-9][0-9]{0,3})")

_Seen = ControlInput[GameCase]


def _roll(dice: str) -> int:
    return roll_of(map(int, dice.split()))


def solver_reply(told: Sequence[str]) -> str:
    """From the doorman's messages alone, which shows that they hold all that a player needs."""
    level = int(_LEVEL.findall(told[0])[0])
    known = tuple((_roll(dice), word == "in") for m in told for dice, word in _ANSWER.findall(m))
    if not (turn := _ROUND.search(told[-1])):
        return _stating(solver.guess(level, known, STARTS[0]))
    number, rounds, left = map(int, turn.groups())
    queue = tuple(map(_roll, _IN_THE_QUEUE.findall(told[0])))
    asked = solver.questions(level, queue, known, left // (rounds - number + 1), STARTS[0])
    return "ASK: " + ", ".join(str(queue.index(roll) + 1) for roll in asked)


async def _reference(seen: _Seen) -> str:
    return await in_thread(solver_reply, [m.text for m in seen.messages if m.role == "user"])


def _stating(rule: Rule) -> str:
    return f"RULE: {written_rule(rule)}"


def _random(seen: _Seen) -> str:
    return _stating(draw_rule(seen.case.level, StableRandom(str(seen.rng.random()))))


def nearest_miss(rule: Rule) -> Rule:
    """The rule with its first condition swapped for the one that changes the fewest rolls."""
    (_, *kept), *others = rule
    truth = admitted_by(rule)
    swapped = ([(other, *kept), *others] for other in conditions())
    misses = {(admitted_by(each) ^ truth).bit_count(): each for each in swapped}
    return misses[min(misses.keys() - {0})]


def _knowing(name: str, wins: Callable[[GameCase], bool], more: Ranges) -> Control[GameCase]:
    """It is told the rule, and loses by a single condition."""

    async def answer(seen: _Seen) -> str:
        rule = (await game_of(seen.case, seen.context)).rule
        return _stating(rule if wins(seen.case) else nearest_miss(rule))

    return Control(name, answer, lambda cases: {"score": (fmean(map(wins, cases)),) * 2, **more})


def _breaking_at(level: int) -> Control[GameCase]:
    return _knowing(f"breaks-at-{level}", lambda case: case.level < level, {})


def breaks_at(name: str) -> Control[GameCase] | None:
    found = _BREAKS_AT.fullmatch(name)
    return _breaking_at(int(found[1])) if found else None


_WINS_ALL: Ranges = {"score": (1, 1), "agreement": (1, 1), "contradicts": (0, 0), "slips": (0, 0)}
_ADMITS_ALL: Ranges = {
    "score": (0, 0),
    "agreement": (LEAST_ADMITTED, MOST_ADMITTED),
    "contradicts": (1, 1),
}
CONTROLS: Sequence[Control[GameCase]] = (
    Control("reference", _reference, lambda _: _WINS_ALL),
    _breaking_at(6),
    _knowing("one-wrong", lambda _: False, {"agreement": (0.85, 0.99999)}),
    Control("random", _random, lambda _: {"score": (0, 0), "agreement": (0.2, 0.85)}),
    Control("everyone", lambda _: "RULE: everyone", lambda _: _ADMITS_ALL),
)
