"""Rolls of six dice, and the rules that admit them.

A roll is a number below 46,656. A set of rolls is an int with a bit for each, so that "and", "or"
and "not" over every roll are one operation.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, permutations
from operator import and_, eq, gt, or_

DICE = "abcdef"
FACES = range(1, 7)
ROLLS: int = len(FACES) ** len(DICE)
EVERYONE = (1 << ROLLS) - 1

Group = tuple[str, ...]
"""Conditions that must all hold, each as it is written."""
Rule = Sequence[Group]


def dice_of(roll: int) -> list[int]:
    return [roll // 6**place % 6 + 1 for place in range(len(DICE))]


def roll_of(dice: Iterable[int]) -> int:
    return sum((face - 1) * int(6**place) for place, face in enumerate(dice))


def written_roll(roll: int) -> str:
    return " ".join(f"{die}={face}" for die, face in zip(DICE, dice_of(roll), strict=True))


def written_rule(rule: Rule) -> str:
    return " or ".join(f"({' and '.join(group)})" for group in rule)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def share(rolls: int) -> float:
    return rolls.bit_count() / ROLLS


@cache
def showing(die: str, face: int) -> int:
    """The rolls in which a die shows this face."""
    run = 6 ** DICE.index(die)
    period = "0" * run * (6 - face) + "1" * run + "0" * run * (face - 1)
    return int(period * (ROLLS // len(period)), 2)


@cache
def conditions() -> dict[str, int]:
    """Every condition that a hidden rule may have, with the rolls that meet it."""

    def one_die(die: str, faces: Iterable[int]) -> int:
        return union(showing(die, face) for face in faces)

    def two_dice(x: str, y: str, holds: Callable[[int, int], bool]) -> int:
        return union(showing(x, i) & showing(y, j) for i in FACES for j in FACES if holds(i, j))

    found: dict[str, int] = {}
    for x in DICE:
        found |= {f"{x}>={k}": one_die(x, range(k, 7)) for k in FACES[1:]}
        found |= {f"{x}<={k}": one_die(x, range(1, k + 1)) for k in FACES[:-1]}
        found |= {f"{x} odd": one_die(x, (1, 3, 5)), f"{x} even": one_die(x, (2, 4, 6))}
    found |= {f"{x}>{y}": two_dice(x, y, gt) for x, y in permutations(DICE, 2)}
    return found | {f"{x}={y}": two_dice(x, y, eq) for x, y in combinations(DICE, 2)}


def meeting(group: Iterable[str]) -> int:
    return reduce(and_, map(conditions().__getitem__, group), EVERYONE)


def admitted_by(rule: Rule) -> int:
    return union(map(meeting, rule))


def size_of(rule: Rule) -> int:
    return sum(map(len, rule))


@cache
def is_plain(group: Group) -> bool:
    """Whether it admits someone, and fewer conditions could not say the same."""
    rolls = meeting(group)
    implied = [each for each in conditions().values() if each & rolls == rolls]
    shorter = (part for size in range(1, len(group)) for part in combinations(implied, size))
    return bool(rolls) and all(reduce(and_, part) != rolls for part in shorter)
