"""The commands with which the user grades: review and overrule."""

from pathlib import Path
from typing import TYPE_CHECKING

from typer import Argument, Option

from tellapart.cli import options, terminal
from tellapart.cli.report import print_summaries
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.core.trials import JudgedReply

_SAMPLE = 30


def review(
    suite: str = options.SUITE,
    sample: int | None = Option(
        None,
        min=1,
        metavar="N",
        help=f"Ungraded replies to draw for each player. By default {_SAMPLE}.",
    ),
    players: list[str] | None = Option(
        None, "--model", "-m", metavar="PLAYER", help="Only these players, such as a new one."
    ),
    out: Path | None = Option(
        None, metavar="FILE", help="Write them as a CSV, in place of asking in the terminal."
    ),
    sheet: Path | None = Option(
        None, "--in", metavar="FILE", help="Store the grades in that file's column `pass`."
    ),
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Grade a random, blind sample of judged replies, so that the report corrects the judge."""
    from tellapart.actions import review as action

    if sheet and (out or sample or players):
        raise InputError("--in only reads grades. Leave out --out, --sample and -m.")
    home, draw = (
        options.find_workspace(workspace),
        action.Draw(suite, sample or _SAMPLE, players or ()),
    )
    if sheet:
        print_summaries(action.from_sheet(home, suite, sheet, terminal))
    elif out:
        action.to_sheet(home, draw, out, terminal)
    else:
        print_summaries(action.in_terminal(home, draw, _ask, terminal))


def _ask(judged: "JudgedReply", position: str) -> bool | None:
    from tellapart.actions.review import Stopped
    from tellapart.exchange.review_sheet import grade_in

    terminal.say(f"\n--- {position} ---", "bold")
    for title, text in (
        ("Prompt", judged.prompt),
        ("Reply", judged.reply),
        ("Rubric", judged.rubric),
    ):
        terminal.say(f"\n{title}:", "bold cyan")
        terminal.say(text)
    while True:
        try:
            typed = input("\nDoes the reply meet the rubric? [y]es, [n]o, [s]kip, [q]uit: ")
        except (EOFError, UnicodeError):
            raise Stopped from None
        if (word := typed.strip().lower()) in ("q", "ｑ", "quit"):
            raise Stopped
        if (grade := grade_in(word)) is not None or word in ("s", "ｓ", "skip"):
            return grade


def overrule(
    suite: str = options.SUITE,
    case: str = Argument(..., metavar="CASE", help="A case's id."),
    player: str = Option(..., "--model", "-m", metavar="PLAYER", help="Whose grade."),
    repeat: int | None = Option(None, min=1, metavar="N", help="Which repeat, if it has several."),
    score: float | None = Option(None, metavar="X", help="Your score, such as 1 or 0."),
    why: str | None = Option(None, metavar="TEXT", help="Your reason, which the report shows."),
    undo: bool = Option(False, "--undo", help="Restore the grader's score."),
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Replace one grade with your own, visibly and reversibly."""
    from tellapart.actions import overrule as action

    home, target = options.find_workspace(workspace), action.Target(suite, case, player, repeat)
    if undo:
        action.undo(home, target, terminal)
    elif score is None or not (why and why.strip()):
        raise InputError("Give your score and its reason: --score X --why TEXT. Or give --undo.")
    else:
        action.overrule(home, target, score, why, terminal)
