"""The colour and mark that stand for a player in every view and chart of a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase

from tellapart.core.players import SCRIPTED, PlayerInfo

# Each is a colour and that of a letter on it. They hold on a light page and on a dark one.
# The first seven follow Okabe and Ito, and stay distinct under the common colour blindnesses.
PALETTE = (
    ("#1478bd", "#ffffff"),
    ("#e69f00", "#000000"),
    ("#009e73", "#000000"),
    ("#cc79a7", "#000000"),
    ("#56b4e9", "#000000"),
    ("#d55e00", "#000000"),
    ("#b3a512", "#000000"),
    ("#8460d0", "#ffffff"),
)
GREY = "#858c96"


@dataclass(frozen=True)
class Badge:
    name: str
    number: int
    """Its place among the players of the report, from 0."""
    is_control: bool
    """Then it is hollow."""
    is_scripted: bool
    is_grey: bool
    shortfall: str = ""
    """What its run of one suite lacks, if that is unfinished."""

    @property
    def letter(self) -> str:
        """It tells players apart where colour cannot."""
        lap, place = divmod(self.number, len(ascii_uppercase))
        return f"{ascii_uppercase[place]}{lap + 1 if lap else ''}"

    @property
    def needs_tag(self) -> bool:
        """Whether it is scripted, and its name does not say so."""
        return self.is_scripted and not self.name.startswith(f"{SCRIPTED}:")

    @property
    def is_square(self) -> bool:
        """The shape changes when the colours start again."""
        return self.number // len(PALETTE) % 2 == 1

    @property
    def colour(self) -> str:
        return GREY if self.is_grey else PALETTE[self.number % len(PALETTE)][0]

    @property
    def letter_colour(self) -> str:
        """For a filled badge."""
        return PALETTE[self.number % len(PALETTE)][1]


def badges_of(players: Iterable[PlayerInfo], late: Iterable[PlayerInfo] = ()) -> dict[str, Badge]:
    """In order of name, so that new scores move none. Controls follow, grey beside models.

    Those that are only among the `late` come last.
    """
    infos: dict[str, PlayerInfo] = {}
    for group in (players, late):
        for info in sorted(
            group, key=lambda each: (each.is_control, each.name.casefold(), each.name)
        ):
            infos.setdefault(info.name, info)
    has_models = not all(info.is_control for info in infos.values())
    return {
        p.name: Badge(p.name, number, p.is_control, p.is_scripted, p.is_control and has_models)
        for number, p in enumerate(infos.values())
    }
