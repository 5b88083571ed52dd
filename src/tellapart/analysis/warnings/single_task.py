"""Warnings for a suite of a single task, in which each repeat is a program that a model wrote."""

from collections.abc import Iterator
from statistics import median

from tellapart.analysis.program_comparison import programs
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.core.text import count, plain_number
from tellapart.stats.medians import often_dies


def deaths(summary: Summary) -> Iterator[ResultWarning]:
    if not summary.is_single_task:
        return
    for name, trial in programs(summary.complete_contenders):
        hidden = []
        for series, title in summary.spec.paired_series.items():
            scores = trial.series.get(series)
            share = trial.metrics.get(summary.spec.survival.get(series, ""))
            if scores and median(scores) and share is not None and often_dies(share):
                hidden.append(
                    f"{title}: median {plain_number(median(scores))}, yet it died in "
                    f"{round((1 - share) * len(scores))} of {count(len(scores), 'game')}."
                )
        if hidden:
            message = " ".join([f"The median of {name} hides failures.", *hidden])
            yield ResultWarning("median_hides_failures", message)


def programs_not_models(summary: Summary) -> Iterator[ResultWarning]:
    if not summary.is_single_task:
        return
    finding = (
        f"Seeds compare two programs, not the models that wrote them. Each {summary.scale.unit} is "
        "one piece of evidence on its model"
    )
    message = f"{finding}; add more with --repeats."
    yield ResultWarning("programs_not_models", message, warns=False, for_readers=f"{finding}.")
