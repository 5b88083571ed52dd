"""What a reader must know before trusting a study's numbers."""

from collections import Counter
from collections.abc import Iterator

from tellapart.analysis.early_stopping import thrift
from tellapart.analysis.effort import effort_findings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.warnings.players import players_who_drafted, unequal_terms
from tellapart.analysis.warnings.scores import diagnoses
from tellapart.analysis.warnings.trials import slips
from tellapart.core.text import count


def find_warnings(summary: Summary) -> list[ResultWarning]:
    """Those that warn come first."""
    result_set = summary.result_set
    found = [
        *result_set.notes,
        *(warning for row in summary.rows for warning in _of_player(row, summary)),
    ]
    found += [*effort_findings(summary), *diagnoses(summary), *unequal_terms(summary)]
    found += players_who_drafted(summary)
    found += thrift(summary)
    if unit := summary.spec.repeat_unit:
        message = (
            f"Seeds compare two programs, not the models that wrote them. Each {unit} is one piece "
            "of evidence on its model; add more with --repeats."
        )
        found.append(ResultWarning("programs_not_models", message, warns=False))
    elif result_set.public:
        message = "These are the public samples, labelled by a model. Models may have seen them."
        found.append(ResultWarning("public_samples", message))
    if result_set.retired_trials:
        message = (
            f"Left out: {count(result_set.retired_trials, 'trial')} of cases that were since edited or "
            "removed. Add --all to report, show or export to see them."
        )
        found.append(ResultWarning("retired_cases", message))
    return sorted(found, key=lambda warning: not warning.warns)


def _of_player(row: PlayerSummary, summary: Summary) -> Iterator[ResultWarning]:
    standing = row.standing
    played, every = len({trial.id.case for trial in row.trials}), len(summary.result_set.cases)
    if not standing.complete:
        [(cause, _)] = Counter(t.reason for t in row.trials if not t.measured).most_common(1)
        message = (
            f"{row.name} is incomplete, with {standing.measured} of {standing.planned} measured, "
            "so it has no rank."
        )
        if row.info.harness not in ("table", "kaggle"):
            message += " Running it again resumes."
        yield ResultWarning("incomplete", message, f"Cause: {cause}")
    elif played < every and any(row is each for each in summary.contenders):
        message = (
            f"{row.name} played {played} of the {every} cases, so it has no rank. "
            "Its verdicts use only the cases that both players played."
        )
        yield ResultWarning("different_cases", message)
    elif summary.spec.repeat_unit and not row.is_control and standing.rank is None:
        unit = summary.spec.repeat_unit
        message = (
            f"{row.name} has fewer {unit}s than another player, so it has no rank. "
            f"A verdict uses only as many {unit}s as both players have."
        )
        yield ResultWarning("different_cases", message)
    yield from slips(row, summary)
    for role, spend in row.spend.items():
        if len(spend.model_versions) > 1:
            message = (
                f"More than one model answered as the {role} in {row.name}'s trials: "
                f"{', '.join(spend.model_versions)}."
            )
            yield ResultWarning("several_versions", message)
