"""What the rows of an export without `setup_key` still show of the options behind them."""

import re
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from functools import lru_cache

from tellapart.core.errors import InputError
from tellapart.files import Record

_MOST_TURNS = 1000
_GAME = re.compile(r"(\d{1,4}) of ([1-9]\d{0,3}) facts by turn (\d{1,4})\.$")
_GAMES = re.compile(r"survived \d+ of (\d{1,6})")
_ROUNDING = 0.01


def refuse_signs_of_mixed_options(records: Sequence[Record]) -> None:
    possible: dict[str, Set[object]] = {}
    for record in records:
        for option, values in _signs(record):
            possible[option] = possible.get(option, values) & values
            if not possible[option]:
                raise InputError(
                    f"{record.place}: this trial cannot have had the same {option} as those above "
                    "it, and their scores cannot be pooled. Export again, which records each "
                    "trial's setup, or keep the rows of one run."
                )


def _signs(record: Record) -> Iterator[tuple[str, Set[object]]]:
    """Options, each with the values that this trial allows."""
    fields, reason = record.fields, str(record.fields.get("reason", ""))
    if fields["suite"] == "lateral" and (game := _GAME.search(reason)):
        found, facts, turns = map(int, game.groups())
        if reason.startswith("Out of turns."):
            yield "max_turns", {turns}
        else:
            yield "max_turns", _limits(found, facts, turns, str(fields.get("metrics.coverage_auc")))
    if fields["suite"] in ("blocks", "blocks6") and (games := _GAMES.search(reason)):
        yield "number of games", {games[1]}
    if fields["suite"] == "blocks6" and (level := re.search(r"difficulty (\d+):", reason)):
        yield "difficulty", {level[1]}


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
