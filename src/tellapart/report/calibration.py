"""A calibration's result, for the terminal and as JSON."""

from rich.console import Console

from tellapart.analysis.calibration import (
    FEW_ERRORS,
    GOOD_EXACT,
    GOOD_SCORE,
    LEAST_LOW_END,
    LEAST_SCORE,
    MOST_ERRORS,
    Calibration,
    ErrorRate,
    GraderCalibration,
)
from tellapart.analysis.measures import confusion, main_cause
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say

_MOST_SHOWN = 5
_MOST_WRONG_SHOWN = 20
_PROBE_LABELS = ("asked", "expected", "answered")
_COLOURS = {"fit": "green", "weak": "yellow"}


def calibration_json(calibration: Calibration) -> Json:
    """An incomplete calibration has no figures, since partial ones would be taken as final."""
    coarse, detail = calibration.figure_names
    is_grader = isinstance(calibration, GraderCalibration)
    others = ("wrong",) if is_grader else ("confusion", "worst", "unreadable")
    figures: Json = dict.fromkeys((coarse, detail, *others))
    if calibration.fitness != "incomplete":
        low, high = calibration.interval
        figures[coarse] = {
            "accuracy": calibration.score,
            "baseline": calibration.baseline()[1],
            "low": low,
            "high": high,
        }
        if isinstance(calibration, GraderCalibration):
            figures |= _grader_figures(calibration)
        else:
            figures |= _answer_figures(calibration)
    return {
        "player": calibration.name,
        "fitness": calibration.fitness,
        "message": calibration.sentence,
        "planned": len(calibration.trials),
        "measured": len(calibration.measured),
        **figures,
    }


def _answer_figures(calibration: Calibration) -> Json:
    coarse, exact = calibration.figure_names
    return {
        exact: {"accuracy": calibration.exact, "baseline": calibration.baseline("expected")[1]},
        "confusion": confusion(calibration.measured, "expected", "answered"),
        "worst": [
            {"case": case, "probes": len(part.trials), coarse: part.score, exact: part.exact}
            for case, part in calibration.worst_cases()[:_MOST_SHOWN]
        ],
        "unreadable": calibration.unreadable.total(),
    }


def _grader_figures(calibration: GraderCalibration) -> Json:
    def figures(error: ErrorRate) -> Json:
        low, high = error.interval or (None, None)
        counts = {"made": error.made, "probes": error.probes}
        return {"rate": error.rate, "low": low, "high": high, **counts}

    errors = {each.metric.key: figures(each) for each in calibration.errors}
    return {
        calibration.figure_names[1]: errors,
        "wrong": [
            {
                "case": case,
                **{label: trial.labels[label] for label in _PROBE_LABELS},
                "errors": [name for name in errors if trial.metrics.get(name)],
            }
            for case, trial in calibration.wrong()
        ],
    }


def print_calibration(console: Console, calibration: Calibration, source: str) -> None:
    title = f"{calibration.name} as {calibration.role}: {count(len(calibration.trials), 'probe')}"
    say(console, f"\n{title} from {source}\n", "bold")
    if calibration.fitness == "incomplete":
        cause = main_cause(calibration.trials)
        say(console, f"{calibration.sentence} The same command resumes. Cause: {cause}", "yellow")
        return
    if isinstance(calibration, GraderCalibration):
        tables, rule = _grader_tables(calibration), _grader_rule(calibration.role)
    else:
        tables, rule = _answer_tables(calibration), _answer_rule(calibration.role)
    for table in tables:
        print_table(console, table)
    say(console, f"\n{calibration.sentence}", _COLOURS.get(calibration.fitness, "red"))
    say(console, rule, "dim")


def _answer_rule(role: str) -> str:
    return (
        f"The rule: the first accuracy must reach {LEAST_SCORE:.0%}, with its whole interval above "
        f"the constant answer's. Under {GOOD_SCORE:.0%}, or with the second under "
        f"{GOOD_EXACT:.0%}, a {role} is weak."
    )


def _grader_rule(role: str) -> str:
    return (
        f"The rule: the first figure must reach {LEAST_SCORE:.0%}, with its whole interval above "
        f"{LEAST_LOW_END:.0%} and the constant answer's, and no error may pass {MOST_ERRORS:.0%}. "
        f"Under {GOOD_SCORE:.0%}, or with an error over {FEW_ERRORS:.0%}, a {role} is weak."
    )


def _span(interval: tuple[float, float] | None) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}" if interval else ""


def _constant(calibration: Calibration, label: str) -> str:
    answer, share = calibration.baseline(label)
    return f"{share:.1%} ({answer})"


def _accuracies(calibration: Calibration, *more: list[str]) -> TextTable:
    score, interval = f"{calibration.score:.1%}", _span(calibration.interval)
    first = [calibration.spec.score, score, interval, _constant(calibration, "class")]
    return TextTable("", ["", "Got", "95% interval", "A constant answer gets"], [first, *more])


def _grader_tables(calibration: GraderCalibration) -> list[TextTable]:
    errors = [
        [
            each.metric.label,
            f"{each.made:,} of {each.probes:,}",
            "untested" if each.rate is None else f"{each.rate:.1%}",
            _span(each.interval),
        ]
        for each in calibration.errors
    ]
    wrong = [[case, *(t.labels[name] for name in _PROBE_LABELS)] for case, t in calibration.wrong()]
    title = f"Wrong on {count(len(wrong), 'probe')}"
    if len(wrong) > _MOST_WRONG_SHOWN:
        title += f". These are the first {_MOST_WRONG_SHOWN}, and --json lists all"
    header = ["Case", "Probe", "Right answer", "It answered"]
    return [
        _accuracies(calibration),
        TextTable(
            "Errors, on the probes that allow each", ["", "Probes", "Rate", "95% interval"], errors
        ),
        TextTable(title, header, wrong[:_MOST_WRONG_SHOWN], labels=len(header) - 1),
    ]


def _answer_tables(calibration: Calibration) -> list[TextTable]:
    exact = [calibration.spec.metrics[0].label, f"{calibration.exact:.1%}"]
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
        _accuracies(calibration, [*exact, "", _constant(calibration, "expected")]),
        TextTable("What it answered", ["Right answer", *answers], counts),
        TextTable("Worst cases", ["Case", "Probes", *titles], worst),
        TextTable(
            f"Unreadable, and counted as wrong: {count(unreadable.total(), 'probe')}",
            ["Last reply", "Probes"],
            replies,
        ),
    ]
