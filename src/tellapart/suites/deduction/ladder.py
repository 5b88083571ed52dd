"""The rungs, their games, and how far a player climbs."""

from collections.abc import Sequence

from tellapart.suites.deduction.games import GameCase

LEVELS = (2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 64, 85)
DEFAULT_TOP, DEFAULT_GAMES = 27, 4
# After one such rung, luck would end too many climbs, and so crown false winners.
_RUNGS_WITHOUT_A_WIN = 2


def ladder(top_level: int, games: int) -> list[GameCase]:
    """A game depends only on its level and number, so a longer ladder holds the shorter ones."""
    return [
        GameCase.model_validate({"id": f"level-{level}-{number}", "level": level, "number": number})
        for level in LEVELS
        if level <= top_level
        for number in range(1, games + 1)
    ]


def next_rung(left: Sequence[GameCase], played: Sequence[tuple[GameCase, float]]) -> list[GameCase]:
    last_win = max((case.level for case, score in played if score), default=0)
    if len({case.level for case, _ in played if case.level > last_win}) >= _RUNGS_WITHOUT_A_WIN:
        return []
    lowest = min(case.level for case in left)
    return [case for case in left if case.level == lowest]
