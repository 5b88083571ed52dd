"""Draws a hidden rule of a given level."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import or_

from tellapart.suites.deduction.rules import (
    Group,
    Rule,
    admitted_by,
    conditions,
    is_plain,
    meeting,
    share,
)
from tellapart.suites.stable_random import StableRandom

LEAST_ADMITTED, MOST_ADMITTED = 0.25, 0.65
_MOST_TRIES_FOR_A_GROUP = 200


def least_decided(level: int) -> float:
    """The share of rolls that each condition, and each group, must decide.

    It is 1% up to level 30. Above that it falls as the queue grows, or no rule could hold so many.
    """
    return min(0.01, 0.3 / level)


def draw_rule(level: int, rng: StableRandom) -> Rule:
    while True:
        rule = _grown(_group_sizes(level, rng), least_decided(level), rng)
        if rule and share(admitted_by(rule)) >= LEAST_ADMITTED:
            return rule


def _group_sizes(level: int, rng: StableRandom) -> list[int]:
    triples = rng.choice([n for n in range(level // 3 + 1) if (level - 3 * n) % 2 == 0])
    return rng.shuffled([3] * triples + [2] * ((level - 3 * triples) // 2))


def _grown(sizes: list[int], least: float, rng: StableRandom) -> Rule | None:
    """Adds a group at a time, since few of the long rules drawn whole would qualify."""
    rule: list[Group] = []
    for number, size in enumerate(sizes, 1):
        # Leaves room for the groups to come.
        most = 1 - (1 - MOST_ADMITTED) ** min(1, 1.2 * number / len(sizes))
        so_far = admitted_by(rule)
        for _ in range(_MOST_TRIES_FOR_A_GROUP):
            group = tuple(sorted(rng.choice(_names()) for _ in range(size)))
            if (
                share(so_far | meeting(group)) <= most
                and all(decided >= least for decided in shares_decided([group, *rule]))
                and is_plain(group)
            ):
                rule.append(group)
                break
        else:
            return None
    return rule


@cache
def _names() -> list[str]:
    return list(conditions())


def shares_decided(rule: Rule) -> Iterator[float]:
    """For each group and each condition: the share of rolls that would change without it."""
    sets = list(map(meeting, rule))
    before = [0, *accumulate(sets, or_)]
    after = [*list(accumulate(reversed(sets), or_))[::-1], 0]
    for index, group in enumerate(rule):
        yield share(sets[index] & ~(before[index] | after[index + 1]))
        for dropped in group:
            yield share(meeting(each for each in group if each != dropped) & ~before[-1])
