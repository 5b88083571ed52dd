"""Infers `max_turns` from a row of an old export, which has no `setup_key` or options."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import lru_cache

from tellapart.plugin import Json

_MAX_TURNS = 1000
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
    """The turn limits that are consistent with a game that ended early.

    Coverage AUC is a mean over all allowed turns. So (final coverage - AUC) * facts * limit is the
    total of the turns spent before each fact was found, and must be a whole number.
    """
    limits = fitting = frozenset(range(min(turns, _MAX_TURNS), _MAX_TURNS + 1))
    with suppress(ValueError, OverflowError):
        gap = found - float(area) * facts
        fitting = frozenset(
            limit
            for limit in limits
            if abs(gap * limit - round(gap * limit)) <= _ROUNDING
            and gap * limit <= found * (turns - 1) + _ROUNDING
        )
    return fitting or limits
