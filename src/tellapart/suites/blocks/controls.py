"""Controls: the reference submission, variants with one fault each, and four bots."""

from collections.abc import Collection

from tellapart.plugin import Case, Control, Ranges
from tellapart.suites.blocks.extraction import fenced
from tellapart.suites.blocks.grading import GAMES
from tellapart.suites.blocks.programs import bot, source
from tellapart.suites.blocks.submission import Files

_PASSED = {"level2": (100, 100), "level2_mismatches": (0, 0)}
_NO_KICKS = ("return kicks;", "return kicks.slice(0, 1);")
_NO_T_SPINS = ("if (!last ||", "if (true ||")
_ONE_WRONG_KICK = (
    "return kicks;",
    "if (piece === 'S' && from + to === 1) kicks[3][1]--;\nreturn kicks;",
)
_ONE_TABLE = ('piece === "I" ? I_OFFSETS : OFFSETS', "OFFSETS")
_NO_PROMOTION = (" || last.kick === 4", "")
_UNIFORM = ("if (bag.length === 0) bag", "bag")


def altered_rules(*edits: tuple[str, str]) -> Files:
    text = source("rules.js")
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return {"rules.js": text}


def controls(levels: Collection[int], games: int) -> list[Control[Case]]:
    """The controls, with expected ranges for the given levels only.

    Ranges that depend on chance apply only when the default number of games, or more, is played.
    """

    def control(
        name: str, files: Files, ranges: Ranges, by_chance: Ranges | None = None
    ) -> Control[Case]:
        every = {**ranges, **(by_chance if by_chance and games >= GAMES else {})}
        # Each metric's name starts with its level.
        graded = {key: span for key, span in every.items() if int(key[5]) in levels}
        return Control(name, lambda _: fenced(files), lambda _: graded)

    def near_miss(name: str, low: float, high: float, *edits: tuple[str, str]) -> Control[Case]:
        ranges = {"level2": (low, high), "level2_mismatches": (1, 4000)}
        return control(name, altered_rules(*edits), ranges)

    reference = {"index.html": source("index.html"), **bot("careful")}
    return [
        control("reference", reference, {"level1": (4, 4), **_PASSED}),
        near_miss("no-kicks", 30, 49.9, _NO_KICKS, _NO_T_SPINS),
        near_miss("one-wrong-kick", 98, 99.9, _ONE_WRONG_KICK),
        near_miss("one-table-for-all", 80, 90, _ONE_TABLE),
        near_miss("no-promotion", 90, 90, _NO_PROMOTION),
        near_miss("uniform-randomiser", 85, 90, _UNIFORM),
        control("static-page", {"index.html": source("static.html")}, {"level1": (1, 1)}),
        control("random", bot("random"), {"level3": (0, 3), "level3_survived": (0, 0)}),
        control(
            "dellacherie",
            bot("dellacherie"),
            {"level3": (396, 400), "level3_survived": (1, 1), "level4_survived": (1, 1)},
            {"level4": (44_000, 47_000), "level5": (44_000, 56_000)},
        ),
        control(
            "reckless",
            bot("reckless"),
            {"level4_fours": (0.3, 1)},
            {"level4_fours": (0.6, 1), "level4_survived": (0, 0.75)},
        ),
        control(
            "careful",
            bot("careful"),
            {"level4_fours": (0.3, 1)},
            {"level4_fours": (0.6, 1), "level4": (85_000, 119_600), "level4_survived": (0.85, 1)},
        ),
    ]
