"""Groups positions by key once, so that many columns of values can be combined quickly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)
R = TypeVar("R")


class Grouping(Generic[K]):
    def __init__(self, keys: Iterable[K]) -> None:
        positions = defaultdict(list)
        for position, key in enumerate(keys):
            positions[key].append(position)
        self.keys = list(positions)
        """One for each group, in the order first met."""
        self._order = list(chain.from_iterable(positions.values()))
        self._ends = list(accumulate(map(len, positions.values()), initial=0))

    def combined(self, values: Sequence[V], combine: Callable[[tuple[V, ...]], R]) -> list[R]:
        """The result of each group, given a value for each position."""
        ordered = tuple([values[position] for position in self._order])
        # Scores take few values, so most groups are just like an earlier one.
        once = cache(combine)
        return [once(ordered[start:end]) for start, end in pairwise(self._ends)]
