"""Groups positions by key once, so that many columns of values can be combined quickly."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)
R = TypeVar("R")


class Grouping(Generic[K]):
    def __init__(self, keys: Iterable[K]) -> None:
        numbers: dict[K, int] = {}
        groups = [numbers.setdefault(key, len(numbers)) for key in keys]
        self.keys = list(numbers)
        """One for each group, in the order first met."""
        self._order = sorted(range(len(groups)), key=groups.__getitem__)
        self._ends = list(accumulate(Counter(groups).values(), initial=0))

    def combined(self, values: Sequence[V], combine: Callable[[tuple[V, ...]], R]) -> list[R]:
        """The result of each group, given a value for each position."""
        # Scores take few values, so most groups are just like an earlier one.
        if len(self.keys) == len(values):
            return list(map(cache(lambda value: combine((value,))), values))
        once = cache(combine)
        ordered = tuple([values[position] for position in self._order])
        return [once(ordered[start:end]) for start, end in pairwise(self._ends)]
