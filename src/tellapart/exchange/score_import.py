"""Turns score files from any tool into a ResultSet, so that verdicts and reports apply."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tellapart.analysis.effort import split_effort
from tellapart.analysis.result_set import ResultSet, by_player, without_outdated
from tellapart.analysis.result_warning import ResultWarning, finding_and_advice
from tellapart.core.errors import InputError
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import EDITED, StoredCase, StoredSetup, Trial, TrialId
from tellapart.exchange.mixed_setups import check_conditions
from tellapart.exchange.score_files import Layout, read_tables
from tellapart.exchange.score_rows import ScoreRow, rows_of
from tellapart.files.record import quoted

Bounds = tuple[float, float]

SUITE = "compare"


def read_scores(
    paths: Sequence[Path],
    column: str | Sequence[str],
    bounds: Bounds | None,
    *,
    higher_is_better: bool,
    where: Sequence[str] = (),
    player: Sequence[str] = (),
    case: Sequence[str] = (),
    wide: bool = False,
) -> ResultSet:
    """`column` names the score, or one for each kind of task, or none to take the only one."""
    if bounds and not 0 < bounds[1] - bounds[0] < math.inf:
        raise InputError("--bounds takes two finite numbers, the lower first: --bounds 0 100.")
    layout = Layout([column] if isinstance(column, str) else column, player, case, wide, where)
    tables, label, notes = read_tables(paths, layout, higher_is_better=higher_is_better)
    notes += check_conditions([record for table in tables for record in table.records])
    rows = rows_of(tables, out_of_100=bounds == (0, 100))
    del tables  # A million records take more memory than all that follows.
    players = _players(rows)
    if bounds:
        _check_bounds(rows, bounds)
    else:
        bounds, assumed = _assumed_bounds([row.score for row in rows if row.score is not None])
        notes += assumed
    spec = ScoreSpec(
        score=label[:1].upper() + label[1:],
        bounds=bounds,
        percent=bounds == (0, 1),
        higher_is_better=higher_is_better,
        survival={"score": "survived"},
    )
    setup = StoredSetup(SUITE, SUITE, SUITE, SUITE, options={}, roles={}, spec=spec)
    cases = _cases(rows)
    order = {name: index for index, name in enumerate(cases)}
    trials = sorted(_trials(rows), key=lambda t: (t.id.player, order[t.id.case], t.id.repeat))
    every = by_player(trials)
    kept = {name: without_outdated(own) for name, own in every.items()}
    source = ", ".join(path.name for path in paths)
    selections = {(row.player, selection) for row in rows for selection in row.selections}
    return ResultSet(
        setup,
        source,
        False,
        cases,
        players,
        [trial for own in kept.values() for trial in own],
        notes=list(map(_with_advice_apart, notes)),
        selections=selections,
        size=len(cases),
        outdated={name: len(every[name]) - len(own) for name, own in kept.items()},
        is_stored=False,
    )


def _with_advice_apart(note: ResultWarning) -> ResultWarning:
    finding, advice = finding_and_advice(note.finding)
    return replace(note, finding=finding, advice=advice or note.advice)


def _players(rows: Sequence[ScoreRow]) -> dict[str, PlayerInfo]:
    seen: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for row in rows:
        seen[row.player].update(row.settings)
    players = {}
    for name in sorted(seen):
        # An exported control must not be ranked as a model.
        harness = "control" if name.startswith("control:") else "table"
        settings = {"columns": sorted(seen[name])}
        players[name] = PlayerInfo(name, *split_effort(name), harness, "", settings)
    return players


def _check_bounds(rows: Sequence[ScoreRow], bounds: Bounds) -> None:
    low, high = bounds
    for row in rows:
        if row.score is not None and not low <= row.score <= high:
            raise InputError(
                f"{row.place}: the score {row.score:.15g} is outside {low:.15g} to {high:.15g}. "
                "Correct it, or give the lowest and highest possible score as --bounds LO HI."
            )


def _assumed_bounds(scores: Sequence[float]) -> tuple[Bounds, list[ResultWarning]]:
    low, high = min([0.0, *scores]), max([0.0, *scores])
    if low == 0 and high <= 1:
        return (0.0, 1.0), []
    message = (
        f"Scores were assumed to run from {low:.15g} to {high:.15g}, the range seen with 0 "
        "included. The verdicts are valid only if no score could lie outside it."
    )
    advice = "Give the true limits with --bounds LO HI."
    return (low, high), [ResultWarning("bounds_assumed", message, shareable=True, advice=advice)]


def _cases(rows: Sequence[ScoreRow]) -> dict[str, StoredCase]:
    twins: dict[str, str] = {}
    for row in rows:
        if row.twin and twins.setdefault(row.case, row.twin) != row.twin:
            raise InputError(
                f"{row.place}: the case {quoted(row.case)} has the twin {quoted(row.twin)} here "
                f"but {quoted(twins[row.case])} above. Give it one."
            )
    ids = dict.fromkeys(row.case for row in rows)
    return {case: StoredCase(case, {"id": case, "twin": twins.get(case)}) for case in ids}


def _trials(rows: Sequence[ScoreRow]) -> Iterator[Trial]:
    # Other tools count repeats from 0, or name them by seed. Shorter first puts 9 before 10.
    labels = sorted({row.repeat for row in rows if row.repeat}, key=lambda each: (len(each), each))
    numbers = {label: number for number, label in enumerate(labels, start=1)}
    plays: dict[tuple[str, str], int] = {}
    places: dict[TrialId, str] = {}
    for row in rows:
        times = plays[row.player, row.case] = plays.get((row.player, row.case), 0) + 1
        repeat = numbers[row.repeat] if row.repeat else times
        trial_id = TrialId(row.player, row.case, repeat)
        if trial_id in places:
            raise InputError(
                f"{row.place}: {quoted(row.player)} on the case {quoted(row.case)}, repeat "
                f"{quoted(row.repeat)}, is given twice (first at {places[trial_id]}). "
                "Remove one row, or give it a repeat of its own."
            )
        places[trial_id] = row.place
        if row.score is None:
            reason = EDITED if row.is_outdated else "The table gives no score."
            yield Trial(trial_id, SUITE, "unmeasured", reason=reason)
        elif row.failed:
            # The file's failure text could quote a case, and shared reports would show it.
            yield Trial(trial_id, SUITE, "failed", row.score, failure="failed")
        else:
            metrics = {} if row.survived is None else {"survived": row.survived}
            yield Trial(
                trial_id, SUITE, "scored", row.score, metrics=metrics, skipped=row.not_played
            )
