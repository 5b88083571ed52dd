"""An audition's result, for the terminal and as JSON."""

from collections import Counter

from rich.console import Console

from tellapart.analysis.calibration import FLOOR, GOOD_EXACT, GOOD_SCORE, Audition
from tellapart.analysis.measures import confusion
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say

_MOST_SHOWN = 5
_COLOURS = {"fit": "green", "weak": "yellow"}


def audition_json(audition: Audition) -> Json:
    """An incomplete audition has no figures: a part's would be taken for the whole's."""
    figures: Json = dict.fromkeys(("merged", "three_way", "confusion", "worst", "unreadable"))
    if audition.fitness != "incomplete":
        low, high = audition.interval
        figures = {
            "merged": {
                "accuracy": audition.score,
                "baseline": audition.baseline()[1],
                "low": low,
                "high": high,
            },
            "three_way": {"accuracy": audition.exact, "baseline": audition.baseline("expected")[1]},
            "confusion": confusion(audition.measured, "expected", "answered"),
            "worst": _worst(audition),
            "unreadable": _unreadable(audition).total(),
        }
    return {
        "player": audition.name,
        "fitness": audition.fitness,
        "message": audition.sentence,
        "planned": len(audition.trials),
        "measured": len(audition.measured),
        **figures,
    }


def print_audition(console: Console, audition: Audition, source: str) -> None:
    title = f"{audition.name} as {audition.role}: {count(len(audition.trials), 'probe')}"
    say(console, f"\n{title} from {source}\n", "bold")
    if audition.fitness == "incomplete":
        causes = Counter(trial.reason for trial in audition.trials if not trial.measured)
        [(cause, _)] = causes.most_common(1)
        say(console, f"{audition.sentence} The same command resumes. Cause: {cause}", "yellow")
        return
    for table in _tables(audition):
        print_table(console, table)
    say(console, f"\n{audition.sentence}", _COLOURS.get(audition.fitness, "red"))
    rule = (
        f"The rule: the first accuracy must reach {FLOOR:.0%}, with its whole interval above the "
        f"constant answer's. Under {GOOD_SCORE:.0%}, or with the second under {GOOD_EXACT:.0%}, "
        f"a {audition.role} is weak."
    )
    say(console, rule, "dim")


def _tables(audition: Audition) -> list[TextTable]:
    def constant(label: str) -> str:
        answer, share = audition.baseline(label)
        return f"{share:.1%} ({answer})"

    card, (low, high) = audition.card, audition.interval
    accuracies = [
        [card.score, f"{audition.score:.1%}", f"{low:.1%} to {high:.1%}", constant("class")],
        [card.metrics[0].label, f"{audition.exact:.1%}", "", constant("expected")],
    ]
    matrix = confusion(audition.measured, "expected", "answered")
    answers = list(next(iter(matrix.values())))
    counts = [[label, *(f"{n:,}" for n in row.values())] for label, row in matrix.items()]
    worst = [
        [each["case"], f"{each['probes']:,}", f"{each['merged']:.1%}", f"{each['three_way']:.1%}"]
        for each in _worst(audition)
    ]
    unreadable = _unreadable(audition)
    replies = [[reply, f"{times:,}"] for reply, times in unreadable.most_common(_MOST_SHOWN)]
    return [
        TextTable("", ["", "Got", "95% interval", "A constant answer gets"], accuracies),
        TextTable("What it answered", ["Right answer", *answers], counts),
        TextTable("Worst cases", ["Case", "Probes", "Merged", "Three-way"], worst),
        TextTable(
            f"Unreadable, and counted as wrong: {count(unreadable.total(), 'probe')}",
            ["Last reply", "Probes"],
            replies,
        ),
    ]


def _worst(audition: Audition) -> list[Json]:
    cases: list[Json] = []
    for case, trials in audition.by_parent().items():
        part = Audition(audition.name, audition.role, audition.card, trials, audition.probes)
        if part.exact < 1:
            cases.append(
                {"case": case, "probes": len(trials), "merged": part.score, "three_way": part.exact}
            )
    cases.sort(key=lambda each: (each["merged"], each["three_way"], each["case"]))
    return cases[:_MOST_SHOWN]


def _unreadable(audition: Audition) -> Counter[str]:
    return Counter(trial.reason for trial in audition.trials if trial.failure)
