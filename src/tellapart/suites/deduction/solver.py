"""The reference solver. It sees the guests and the answers, and never the rule.

It finds many short rules that fit the answers, and asks about the guests on whom they disagree.
Each move depends only on what it is given, so a control can make it from the prompts.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tellapart.suites.deduction.rules import Rule, admitted_by, conditions
from tellapart.suites.deduction.search import (
    Search,
    admitted_among,
    meeting_each_condition,
    transposed,
)
from tellapart.suites.stable_random import StableRandom

Known = tuple[tuple[int, bool], ...]
"""Rolls, each with whether it is admitted."""

_TOO_FEW_TO_GO_BY = 10
_SEARCHES, _STEPS_A_LEVEL, _VARIANTS = 16, 3, 4
_LAST_SEARCHES, _LAST_STEPS_A_LEVEL, _LAST_VARIANTS = 4, 24, 12
# The control repeats moves that were just made to keep its game.
_MOVES_REMEMBERED = 256


@lru_cache(_MOVES_REMEMBERED)
def questions(level: int, queue: Sequence[int], known: Known, number: int, start: str) -> list[int]:
    """The rolls of the queue to ask about."""
    rng, answers = StableRandom(f"{start} {len(known)}"), dict(known)
    unknown = rng.shuffled([roll for roll in queue if roll not in answers])
    if len(known) <= _TOO_FEW_TO_GO_BY:
        return unknown[:number]
    search, meeting = Search(answers, rng), meeting_each_condition(unknown)
    found = [search.shortest(_STEPS_A_LEVEL * level) for _ in range(_SEARCHES)]
    rules = [search.varied(rule, level) for rule in found for _ in range(_VARIANTS)]
    votes = transposed([admitted_among(rule, meeting) for rule in rules], len(unknown))
    return _most_disputed(dict(zip(unknown, votes, strict=True)), len(rules), number)


def _most_disputed(votes: dict[int, int], voters: int, number: int) -> list[int]:
    """A guest is worth less for each chosen one that splits the rules in a like way.

    When no dispute is left come those whom all the rules refuse: they may show a missing group.
    """
    yes = {guest: vote.bit_count() for guest, vote in votes.items()}
    spread = {guest: n * (voters - n) for guest, n in yes.items() if 0 < n < voters}
    worth = {guest: spread.get(guest, 0) + 0.02 * (voters - n) for guest, n in yes.items()}
    chosen = []
    for _ in range(number):
        chosen.append(best := max(worth, key=worth.__getitem__))
        del worth[best]
        if own_spread := spread.pop(best, 0):
            for guest in spread:
                both = (votes[guest] & votes[best]).bit_count()
                covariance = voters * both - yes[guest] * yes[best]
                worth[guest] *= 1 - covariance**2 / (own_spread * spread[guest])
    return chosen


@lru_cache(_MOVES_REMEMBERED)
def guess(level: int, known: Known, start: str) -> Rule:
    """The most usual variant of the shortest rule that it finds."""
    search, names = Search(dict(known), StableRandom(f"{start} guess")), list(conditions())
    found = (search.shortest(_LAST_STEPS_A_LEVEL * level) for _ in range(_LAST_SEARCHES))
    shortest = min(found, key=lambda rule: sum(map(len, rule)))
    variants = [
        [tuple(names[index] for index in group) for group in search.varied(shortest, level)]
        for _ in range(_LAST_VARIANTS)
    ]
    times = Counter(map(admitted_by, variants))
    return max(variants, key=lambda rule: times[admitted_by(rule)])
