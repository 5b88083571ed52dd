"""What a row of an export without `setup_key` still shows of the turn limit behind it."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import lru_cache

from tellapart.plugin import Json

_MOST_TURNS = 1000
_GAME = re.compile(r"(\d{1,4}) of ([1-9]\d{0,3}) facts by turn (\d{1,4})\.$")
_ROUNDING = 0.01


def possible_options(row: Json) -> Iterator[tuple[str, Set[object]]]:
    reason = str(row.get("reason", ""))
    if game := _GAME.search(reason):
        found, facts, turns = map(int, game.groups())
        if reason.startswith("Out of turns."):
            yield "max_turns", {turns}
        else:
            yield "max_turns", _limits(found, facts, turns, str(row.get("metrics.coverage_auc")))


@lru_cache(maxsize=1024)
def _limits(found: int, facts: int, turns: int, area: str) -> Set[int]:
    """The turn limits that fit a game that ended early.

    Its coverage AUC is a mean over all the allowed turns. So the AUC's gap to the final coverage,
    times the limit, counts the turns for which each fact that it found was still missing.
    """
    limits = fitting = frozenset(range(min(turns, _MOST_TURNS), _MOST_TURNS + 1))
    with suppress(ValueError, OverflowError):
        gap = found - float(area) * facts
        fitting = frozenset(
            limit
            for limit in limits
            if abs(gap * limit - round(gap * limit)) <= _ROUNDING
            and gap * limit <= found * (turns - 1) + _ROUNDING
        )
    return fitting or limits
