"""A calibration's result, for the terminal and as JSON."""

from rich.console import Console

from tellapart.analysis.calibration import GOOD_EXACT, GOOD_SCORE, LEAST_SCORE, Calibration
from tellapart.analysis.measures import confusion, main_cause
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say

_MOST_SHOWN = 5
_COLOURS = {"fit": "green", "weak": "yellow"}


def calibration_json(calibration: Calibration) -> Json:
    """An incomplete calibration has no figures, since partial ones would be taken as final."""
    coarse, exact = calibration.figure_names
    figures: Json = dict.fromkeys((coarse, exact, "confusion", "worst", "unreadable"))
    if calibration.fitness != "incomplete":
        low, high = calibration.interval
        figures = {
            coarse: {
                "accuracy": calibration.score,
                "baseline": calibration.baseline()[1],
                "low": low,
                "high": high,
            },
            exact: {
                "accuracy": calibration.exact,
                "baseline": calibration.baseline("expected")[1],
            },
            "confusion": confusion(calibration.measured, "expected", "answered"),
            "worst": [
                {"case": case, "probes": len(part.trials), coarse: part.score, exact: part.exact}
                for case, part in calibration.worst_cases()[:_MOST_SHOWN]
            ],
            "unreadable": calibration.unreadable.total(),
        }
    return {
        "player": calibration.name,
        "fitness": calibration.fitness,
        "message": calibration.sentence,
        "planned": len(calibration.trials),
        "measured": len(calibration.measured),
        **figures,
    }


def print_calibration(console: Console, calibration: Calibration, source: str) -> None:
    title = f"{calibration.name} as {calibration.role}: {count(len(calibration.trials), 'probe')}"
    say(console, f"\n{title} from {source}\n", "bold")
    if calibration.fitness == "incomplete":
        cause = main_cause(calibration.trials)
        say(console, f"{calibration.sentence} The same command resumes. Cause: {cause}", "yellow")
        return
    for table in _tables(calibration):
        print_table(console, table)
    say(console, f"\n{calibration.sentence}", _COLOURS.get(calibration.fitness, "red"))
    rule = (
        f"The rule: the first accuracy must reach {LEAST_SCORE:.0%}, with its whole interval above "
        f"the constant answer's. Under {GOOD_SCORE:.0%}, or with the second under "
        f"{GOOD_EXACT:.0%}, a {calibration.role} is weak."
    )
    say(console, rule, "dim")


def _tables(calibration: Calibration) -> list[TextTable]:
    def constant(label: str) -> str:
        answer, share = calibration.baseline(label)
        return f"{share:.1%} ({answer})"

    spec, (low, high) = calibration.spec, calibration.interval
    accuracies = [
        [spec.score, f"{calibration.score:.1%}", f"{low:.1%} to {high:.1%}", constant("class")],
        [spec.metrics[0].label, f"{calibration.exact:.1%}", "", constant("expected")],
    ]
    titles = [name.replace("_", "-").capitalize() for name in calibration.figure_names]
    matrix = confusion(calibration.measured, "expected", "answered")
    answers = list(next(iter(matrix.values())))
    counts = [[label, *(f"{n:,}" for n in row.values())] for label, row in matrix.items()]
    worst = [
        [case, f"{len(part.trials):,}", f"{part.score:.1%}", f"{part.exact:.1%}"]
        for case, part in calibration.worst_cases()[:_MOST_SHOWN]
    ]
    unreadable = calibration.unreadable
    replies = [[reply, f"{times:,}"] for reply, times in unreadable.most_common(_MOST_SHOWN)]
    return [
        TextTable("", ["", "Got", "95% interval", "A constant answer gets"], accuracies),
        TextTable("What it answered", ["Right answer", *answers], counts),
        TextTable("Worst cases", ["Case", "Probes", *titles], worst),
        TextTable(
            f"Unreadable, and counted as wrong: {count(unreadable.total(), 'probe')}",
            ["Last reply", "Probes"],
            replies,
        ),
    ]
