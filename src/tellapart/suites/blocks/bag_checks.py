"""Level 2's tests of createBag, the submission's piece randomiser.

The fairness tests use Chernoff bounds. Together they fail a fair shuffle less than once in a
million times: the bounds add up to 5e-7, and the edge seeds add under 1e-40.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import product

from tellapart.sandbox.javascript import Script, ScriptFault
from tellapart.suites.blocks.rules import PIECES

TESTS = (
    "each bag holds every piece once",
    "a seed always gives the same pieces",
    "the smallest and largest seeds shuffle",
    "first bags are fair across seeds",
    "later bags are fair",
)
BAGS = 20_000
_LONG_RUNS = 100
_EDGE_SEEDS = (0, 1, 2**31 - 1)
_ORDERS = math.factorial(7)
# Two samples, each with 49 counts tested both ways and one count of orders: 198 tests.
_THRESHOLD = math.log(198 / 5e-7)


async def failed_bag_tests(script: Script, rng: random.Random) -> list[str]:
    seeds = rng.sample(range(2**31), BAGS + _LONG_RUNS)
    first = await _deal(script, seeds[:BAGS], 1)
    later = await _deal(script, seeds[BAGS:], BAGS // _LONG_RUNS)
    edges = [await _deal(script, [seed], 30) for seed in _EDGE_SEEDS]
    are_bags = all(sorted(bag) == sorted(PIECES) for bag in {*first, *later, *sum(edges, ())})
    passed = (
        are_bags,
        await _is_reproducible(script, seeds[BAGS], "".join(later[:4])),
        are_bags and all(len(set(bags)) > 10 for bags in edges),
        are_bags and is_fair(first),
        are_bags and is_fair(later),
    )
    return [test for test, ok in zip(TESTS, passed, strict=True) if not ok]


async def _deal(script: Script, seeds: Sequence[int], bags: int) -> tuple[str, ...]:
    calls = [{"name": "createBag", "args": [seed], "draw": 7 * bags} for seed in seeds]
    dealt = []
    for result in await script.batch(calls):
        if not isinstance(pieces := result.get("value"), list):
            raise ScriptFault("exception", str(result.get("error")))
        run = "".join(map(_letter, pieces))
        dealt += [run[start : start + 7] for start in range(0, 7 * bags, 7)]
    return tuple(dealt)


def _letter(piece: object) -> str:
    return piece if isinstance(piece, str) and len(piece) == 1 else "?"


async def _is_reproducible(script: Script, seed: int, expected: str) -> bool:
    """Draws alternately from two bags with one seed, to expose any state that they share."""
    bags = [await script.call(name="createBag", args=[seed], keep=True) for _ in range(2)]
    results = await script.batch([{"on": bag} for _ in expected for bag in bags])
    dealt = "".join(_letter(result.get("value")) for result in results)
    return dealt[::2] == dealt[1::2] == expected


def is_fair(bags: Sequence[str]) -> bool:
    """Whether each piece is equally likely in each position, and enough distinct orders occur."""
    counts = Counter(place for bag in bags for place in enumerate(bag))
    is_uneven = any(
        is_significant(counts[spot], len(bags), 1 / 7) for spot in product(range(7), PIECES)
    )
    missing, expected_share = _ORDERS - len(set(bags)), (1 - 1 / _ORDERS) ** len(bags)
    lacks_orders = missing > expected_share * _ORDERS and is_significant(
        missing, _ORDERS, expected_share
    )
    return not is_uneven and not lacks_orders


def is_significant(count: int, trials: int, rate: float) -> bool:
    """Whether the count is too far from its expected value to be chance.

    By the Chernoff bound, a false alarm has probability at most exp(-_THRESHOLD) in each direction.
    """
    pairs = ((count / trials, rate), (1 - count / trials, 1 - rate))
    divergence = sum(share * math.log(share / expected) for share, expected in pairs if share)
    return trials * divergence >= _THRESHOLD
