"""An audition's result, for the terminal and as JSON."""

from collections import Counter
from dataclasses import replace

from rich.console import Console

from tellapart.analysis.calibration import FLOOR, GOOD_EXACT, GOOD_SCORE, Calibration
from tellapart.analysis.measures import confusion
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say

_MOST_SHOWN = 5
_COLOURS = {"fit": "green", "weak": "yellow"}


def calibration_json(calibration: Calibration) -> Json:
    """An incomplete audition has no figures: a part's would be taken for the whole's."""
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
            "worst": _worst(calibration),
            "unreadable": _unreadable(calibration).total(),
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
        causes = Counter(trial.reason for trial in calibration.trials if not trial.measured)
        [(cause, _)] = causes.most_common(1)
        say(console, f"{calibration.sentence} The same command resumes. Cause: {cause}", "yellow")
        return
    for table in _tables(calibration):
        print_table(console, table)
    say(console, f"\n{calibration.sentence}", _COLOURS.get(calibration.fitness, "red"))
    rule = (
        f"The rule: the first accuracy must reach {FLOOR:.0%}, with its whole interval above the "
        f"constant answer's. Under {GOOD_SCORE:.0%}, or with the second under {GOOD_EXACT:.0%}, "
        f"a {calibration.role} is weak."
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
    coarse, exact = calibration.figure_names
    titles = [name.replace("_", "-").capitalize() for name in (coarse, exact)]
    matrix = confusion(calibration.measured, "expected", "answered")
    answers = list(next(iter(matrix.values())))
    counts = [[label, *(f"{n:,}" for n in row.values())] for label, row in matrix.items()]
    worst = [
        [each["case"], f"{each['probes']:,}", f"{each[coarse]:.1%}", f"{each[exact]:.1%}"]
        for each in _worst(calibration)
    ]
    unreadable = _unreadable(calibration)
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


def _worst(calibration: Calibration) -> list[Json]:
    coarse, exact = calibration.figure_names
    cases: list[Json] = []
    for case, trials in calibration.by_parent().items():
        part = replace(calibration, trials=trials)
        if part.exact < 1:
            cases.append(
                {"case": case, "probes": len(trials), coarse: part.score, exact: part.exact}
            )
    cases.sort(key=lambda each: (each[coarse], each[exact], each["case"]))
    return cases[:_MOST_SHOWN]


def _unreadable(calibration: Calibration) -> Counter[str]:
    return Counter(trial.reason for trial in calibration.trials if trial.failure)
