"""The last screen of `run all`: is the newcomer better, where, and is it worth its price?"""

from collections import defaultdict
from collections.abc import Sequence

from rich.console import Console

from tellapart.analysis.overview import Overview
from tellapart.analysis.warnings import find_warnings
from tellapart.core.text import count, listed
from tellapart.report.terminal import print_overview, say

_MOST_PLAYERS = 10
_MOST_IN_FULL = 4
# The rest are only named, so that the screen stays one screen.
_IN_FULL = ("drift", "incomplete", "other_model", "sittings", "wider_intervals")


def print_last_screen(
    console: Console,
    overview: Overview,
    newcomers: Sequence[str],
    not_run: Sequence[tuple[str, str]],
    bill: str,
) -> None:
    everyone = overview.players(newcomers)
    shown = _worth_a_row(overview, everyone, newcomers)
    print_overview(console, overview, shown)
    if left_out := len(everyone) - len(shown):
        say(console, f"`tellapart report` has {count(left_out, 'more player')}.", "dim")
    for name in newcomers:
        say(console, f"\nIs it better? {overview.is_it_better(name)}", "bold")
        for column in overview.columns:
            say(console, f"  {column.title}: {column.standing(name)}.")
    worth = " ".join(map(overview.is_it_worth_it, newcomers))
    say(console, f"\nIs it worth its price? {worth}", "bold")
    for column in overview.columns:
        if column.pick:
            say(console, f"  {column.title}: {column.pick.reason}")
    console.print()
    for suite, reason in not_run:
        say(console, f"Not run: {suite}. {reason}", "yellow")
    _print_warnings(console, overview, newcomers)
    if found := overview.next_step(newcomers):
        say(console, f"Next, in {found[0]}: {found[1].message}")
    say(console, f"This run: {bill}.")


def _worth_a_row(overview: Overview, everyone: Sequence[str], first: Sequence[str]) -> list[str]:
    """Where there are too many, each suite's best and its pick stay."""
    wanted = [*first]
    for column in overview.columns:
        wanted += [*list(column.rows)[:1], *([column.pick.row.name] if column.pick else [])]
    kept = list(dict.fromkeys([*wanted, *everyone]))[: max(_MOST_PLAYERS, len(first))]
    return [name for name in everyone if name in kept]


def _print_warnings(console: Console, overview: Overview, newcomers: Sequence[str]) -> None:
    in_full: dict[tuple[int, bool, str], list[str]] = defaultdict(list)
    named: dict[str, dict[str, None]] = defaultdict(dict)
    for column in overview.columns:
        for each in find_warnings(column.summary):
            if each.kind in _IN_FULL and any(name in newcomers for name in each.players):
                in_full[_IN_FULL.index(each.kind), each.warns, each.in_full].append(column.title)
            elif each.warns:
                named[each.kind][column.title] = None
    for position, ((kind, warns, text), suites) in enumerate(sorted(in_full.items())):
        if position < _MOST_IN_FULL:
            where = "" if len(suites) == len(overview.columns) else f" on {listed(suites)}"
            say(console, f"Note{where}: {text}", "yellow" if warns else "dim")
        elif warns:
            named[_IN_FULL[kind]] |= dict.fromkeys(suites)
    if named:
        kinds = ", ".join(f"{kind} ({', '.join(suites)})" for kind, suites in named.items())
        say(console, f"Warnings, in `tellapart report`: {kinds}.", "yellow")
