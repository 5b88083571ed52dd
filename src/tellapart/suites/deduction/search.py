"""Finds short rules that fit the known answers, for the reference solver.

Here a condition is an index into `conditions()`. A set of guests or of conditions is an int with a
bit for each.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_

from tellapart.suites.deduction.rules import conditions, members, union
from tellapart.suites.stable_random import StableRandom

Fit = list[tuple[int, ...]]
"""A rule, as groups of indexes."""

_CANDIDATES_A_GUEST = 40
_MOST_GROUPS_REPLACED = 3
_CHANCE_OF_A_LONGER_RULE = 0.3
_MOST_CONDITIONS_TRIED = 14


@lru_cache(8192)
def _met_by(roll: int) -> int:
    return sum(1 << index for index, rolls in enumerate(conditions().values()) if rolls >> roll & 1)


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """For each of the rows' bits, which rows have it."""
    digits = [format(row, f"0{width}b") for row in reversed(rows)]
    return [int("".join(column), 2) for column in zip(*digits, strict=True)][::-1]


def meeting_each_condition(guests: Sequence[int]) -> list[int]:
    return transposed(list(map(_met_by, guests)), len(conditions()))


def admitted_among(rule: Iterable[Iterable[int]], meeting: Sequence[int]) -> int:
    return union(reduce(and_, map(meeting.__getitem__, group)) for group in rule)


class Search:
    """A fitting rule is a set cover: groups that admit no refused guest, and all admitted ones."""

    def __init__(self, known: Mapping[int, bool], rng: StableRandom) -> None:
        self._rng = rng
        self._admitted = [roll for roll, is_in in known.items() if is_in]
        self._refused = [roll for roll, is_in in known.items() if not is_in]
        self._of_admitted = meeting_each_condition(self._admitted)
        self._of_refused = meeting_each_condition(self._refused)
        self._everyone = (1 << len(self._admitted)) - 1
        self._groups = self._safe_groups()
        self._candidates = self._widest_groups_of_each_guest()

    def _safe_groups(self) -> dict[int, tuple[int, ...]]:
        """By the admitted guests that they cover. A pair wins over a triple."""
        admitted, refused = self._of_admitted, self._of_refused
        met_by_refused = list(map(_met_by, self._refused))
        groups: dict[int, tuple[int, ...]] = {}
        for a, b in combinations(range(len(admitted)), 2):
            if not (covered := admitted[a] & admitted[b]):
                continue
            if not (wrongly_in := refused[a] & refused[b]):
                groups[covered] = (a, b)
                continue
            thirds = (1 << len(admitted)) - (2 << b)
            for guest in members(wrongly_in):
                if not (thirds := thirds & ~met_by_refused[guest]):
                    break
            for c in members(thirds):
                groups.setdefault(covered & admitted[c], (a, b, c))
        return groups

    def _widest_groups_of_each_guest(self) -> list[list[int]]:
        candidates: list[list[int]] = [[] for _ in self._admitted]
        wanting = self._everyone
        for covered in sorted(self._groups, key=lambda c: -c.bit_count() / len(self._groups[c])):
            for guest in members(covered & wanting):
                candidates[guest].append(covered)
                if len(candidates[guest]) == _CANDIDATES_A_GUEST:
                    wanting ^= 1 << guest
        return candidates

    def shortest(self, steps: int) -> Fit:
        """Each step drops a few groups and covers their guests anew."""
        rng = self._rng
        best = cover = self._completed([])
        for _ in range(steps):
            other = self._completed(rng.shuffled(cover)[rng.between(1, _MOST_GROUPS_REPLACED) :])
            if rng.random() < _CHANCE_OF_A_LONGER_RULE ** (self._size(other) - self._size(cover)):
                cover = other
                best = min(cover, best, key=self._size)
        return [self._groups[covered] for covered in best]

    def _size(self, cover: Iterable[int]) -> int:
        return sum(len(self._groups[covered]) for covered in cover)

    def _completed(self, cover: list[int]) -> list[int]:
        """Covers the rest greedily, with ties broken by chance, then drops idle groups."""
        groups, noise = self._groups, self._rng.random
        while left := self._everyone & ~union(cover):
            candidates = self._candidates[self._rng.choice(list(members(left)))]
            gains = [((c & left).bit_count() + noise()) / len(groups[c]) for c in candidates]
            cover.append(candidates[gains.index(max(gains))])
        once = twice = 0
        for covered in cover:
            once, twice = once | covered, twice | once & covered
        for covered in [each for each in cover if not each & ~twice]:
            cover.remove(covered)
            if union(cover) != self._everyone:
                cover.append(covered)
        return cover

    def varied(self, rule: Fit, level: int) -> Fit:
        """The rule with each group swapped for any that fits as well, within the level."""
        rng, rule = self._rng, self._rng.shuffled(rule)
        for index, group in enumerate(rule):
            others = rule[:index] + rule[index + 1 :]
            if not (own := self._everyone & ~admitted_among(others, self._of_admitted)):
                continue
            shared = members(reduce(and_, (_met_by(self._admitted[g]) for g in members(own))))
            usable = sorted({*rng.shuffled(list(shared))[:_MOST_CONDITIONS_TRIED], *group})
            has_room = len(group) == 3 or sum(map(len, rule)) < level
            by_size = (self._safe_among(usable, size) for size in ((2, 3) if has_room else (2,)))
            rule[index] = rng.choice(rng.choice([each for each in by_size if each]))
        return rule

    def _safe_among(self, usable: Sequence[int], size: int) -> Fit:
        refused = self._of_refused
        groups = combinations(usable, size)
        return [g for g in groups if not refused[g[0]] & refused[g[1]] & refused[g[-1]]]
