"""The output of `diff`, for the terminal and as JSON."""

from collections.abc import Sequence

from rich.console import Console

from tellapart.analysis.diff import Diff, SuiteDiff, Win
from tellapart.analysis.main_sets import conditions
from tellapart.core.messages import Json
from tellapart.core.text import count, listed
from tellapart.report.commands import command_line
from tellapart.report.terminal import say


def diff_json(found: Diff) -> Json:
    suites = [
        {
            "suite": each.summary.result_set.setup.suite,
            "source": each.summary.result_set.source,
            "verdict": each.verdict.verdict,
            "low": each.verdict.low,
            "high": each.verdict.high,
            "cases": each.verdict.cases,
            "a_wins": [win.case for win in each.a_wins],
            "b_wins": [win.case for win in each.b_wins],
            "complete": not each.gaps,
            "warnings": [{"kind": w.kind, "message": w.in_full} for w in each.warnings],
        }
        for each in found.suites
    ]
    return {
        "a": found.a,
        "b": found.b,
        "suites": suites,
        "only_a": found.only_a,
        "only_b": found.only_b,
    }


def print_diff(console: Console, found: Diff, flags: Sequence[str]) -> None:
    """`flags` go in each command that it prints."""
    for each in found.suites:
        say(console, f"\n{each.title}: {conditions(each.summary.result_set)}", "bold")
        say(console, each.verdict.sentence)
        for gap in each.gaps:
            say(console, f"Incomplete: {gap}", "yellow")
        _print_wins(console, each, each.b_wins, found.b, found.a, flags)
        _print_wins(console, each, each.a_wins, found.a, found.b, flags)
        if kinds := list(dict.fromkeys(warning.kind for warning in each.warnings)):
            say(console, f"\nWarnings, in `tellapart report`: {', '.join(kinds)}.", "yellow")
    for name, titles in ((found.a, found.only_b), (found.b, found.only_a)):
        if titles:
            say(console, f"\nNot compared, since {name} has no results there: {listed(titles)}.")


def _print_wins(
    console: Console,
    each: SuiteDiff,
    wins: Sequence[Win],
    winner: str,
    loser: str,
    flags: Sequence[str],
) -> None:
    if not wins:
        return
    show, suite = each.summary.scale.show, each.summary.result_set.setup.suite
    say(console, f"\n{winner} did better on {count(len(wins), 'case')}:")
    for case, won, lost in wins:
        options = ["-m", loser, *flags]
        # An id that starts with a dash would be read as an option.
        rest = [*options, "--", case] if case.startswith("-") else [case, *options]
        scores = f"{show(won)} against {show(lost)}"
        say(console, f"  {scores:<21}  {command_line(['tellapart', 'show', suite, *rest])}")
