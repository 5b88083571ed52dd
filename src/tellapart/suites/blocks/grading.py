"""Grades a submission on levels 1 to 5."""

import asyncio
from collections.abc import Awaitable, Collection
from functools import partial

from tellapart.plugin import Json, TrialContext, Unmeasured, fingerprint
from tellapart.suites.blocks import games, level2
from tellapart.suites.blocks.grading_steps import GradingSteps
from tellapart.suites.blocks.programs import bot
from tellapart.suites.blocks.submission import Files

# Raise it when the same files would be graded differently.
GRADER_VERSION = 1
LEVELS = (1, 2, 3, 4, 5)
GAMES = 15


class Grading:
    def __init__(self, files: Files, context: TrialContext, game_count: int = GAMES) -> None:
        self._files, self._context, self._game_count = files, context, game_count

    async def levels(self, wanted: Collection[int]) -> dict[str, Json]:
        graded = {}
        count = sum(1 if level < 3 else self._game_count for level in set(wanted))
        self._steps = GradingSteps(self._context, GRADER_VERSION, self._files, count)
        # The page runs in real time, so it is graded first, before the games start.
        if 1 in wanted:
            graded["1"] = await self._page()
        rest = sorted(set(wanted) - {1})
        results = await asyncio.gather(*map(self._level, rest))
        return graded | dict(zip(map(str, rest), results, strict=True))

    async def _page(self) -> Json:
        from tellapart.suites.blocks.level1 import grade_page

        try:
            return await self._steps.run(self._files, "page", partial(grade_page, self._files))
        except Unmeasured as error:
            return {"score": None, "unmeasured": str(error)}

    async def _level(self, level: int) -> Json:
        if level == 2:
            work = partial(level2.grade_rules, self._files, self._context.seed)
            return await self._steps.run(self._files, "rules", work)
        own = await self._games(self._files, level)
        has_scored = any(game["score"] for game in own)
        baseline = await self._games(bot("dellacherie"), level) if has_scored else []
        return games.summarise(level, own, baseline)

    async def _games(self, files: Files, level: int) -> list[Json]:
        def game(number: int) -> Awaitable[Json]:
            work = partial(games.play_game, files, level, fingerprint(self._context.seed, number))
            return self._steps.run(files, f"level {level}, game {number + 1}", work)

        return await asyncio.gather(*map(game, range(self._game_count)))
