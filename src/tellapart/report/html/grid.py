"""The data of the grid: a row for each case, with its tags and a cell for each player."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tellapart.analysis.measures import in_natural_order, mean_of_repeats
from tellapart.core import text
from tellapart.core.messages import Json
from tellapart.core.text import escape_controls
from tellapart.core.trials import Trial
from tellapart.report.html.addresses import note_names
from tellapart.report.tables import NOT_PLAYED
from tellapart.report.transcript import outcome_of
from tellapart.report.view import View

Rows = Mapping[str, Sequence[Sequence[Trial]]]
"""By a case's key, then by the player's place in the summary: the repeats."""


def rows_of(view: View) -> Rows:
    players = view.summary.rows
    rows: dict[str, list[list[Trial]]] = {
        key: [[] for _ in players] for key in view.summary.result_set.cases
    }
    for column, player in enumerate(players):
        for trial in player.trials:
            rows[trial.id.case][column].append(trial)
    return {key: row for key, row in rows.items() if any(row)}


class Grid:
    """Equal outcomes and equal cells are kept once, and referred to by their position."""

    def __init__(self, view: View, rows: Rows) -> None:
        self._view, self._rows = view, rows
        self._outcomes: dict[object, tuple[int, Json]] = {}
        self._cells: dict[tuple[int, ...], tuple[int, Json | None]] = {(): (0, None)}

    def outcome(self, trial: Trial) -> int:
        key = (trial.status, trial.score, trial.failure, trial.skipped, trial.overruled)
        if not (found := self._outcomes.get(key)):
            shown = self._cell([trial]) | {"outcome": escape_controls(_outcome(trial))}
            found = self._outcomes[key] = len(self._outcomes), shown
        return found[0]

    def cell(self, repeats: Sequence[Trial], outcomes: tuple[int, ...]) -> int:
        if not (found := self._cells.get(outcomes)):
            found = self._cells[outcomes] = len(self._cells), self._cell(repeats)
        return found[0]

    def as_json(self) -> Json:
        """Call it once every cell has been asked for."""
        cases = [self._view.summary.result_set.cases[key] for key in self._rows]
        places = {case.id: place for place, case in enumerate(cases)}
        notes = [
            {
                "name": name,
                "message": escape_controls(note.message),
                "cases": [places[case] for case in note.cases if case in places],
            }
            for note, name in note_names(self._view).items()
        ]
        return {
            "cases": [escape_controls(case.id) for case in cases],
            "tags": list(self._tags()),
            "notes": notes,
            "outcomes": [shown for _, shown in self._outcomes.values()],
            "cellKinds": [shown for _, shown in self._cells.values()],
        }

    def _cell(self, repeats: Sequence[Trial]) -> Json:
        """`merit` runs from 0, the worst score, to 1, the best."""
        score, scale = mean_of_repeats(repeats), self._view.summary.scale
        failures = sorted({escape_controls(trial.failure) for trial in repeats if trial.failure})
        cell: Json = {"merit": None, "failures": failures}
        if any(trial.overruled for trial in repeats):
            cell["isOverruled"] = True
        if score is None:
            remark = f"{sum(trial.measured for trial in repeats)} of {len(repeats)} measured"
            return cell | {"words": "…", "shade": "unmeasured", "remark": remark}
        cell["merit"] = round(scale.normalised(score), 9)
        if all(trial.skipped for trial in repeats):
            remark = f"{NOT_PLAYED}: counts as lost"
            return cell | {"words": "–", "shade": "skipped", "remark": remark}
        words = scale.show(score).replace(".0%", "%") if scale.percent else text.plain_number(score)
        return cell | {
            "words": f"{words}!" if failures else words,
            "shade": f"h{self._view.shade(score)}",
            "remark": f"failed: {', '.join(failures)}" if failures else "",
        }

    def _tags(self) -> Iterator[Json]:
        """The values of each label that has a breakdown, and is the same in a case's trials."""
        charts = self._view.summary.spec.charts_of("breakdown")
        for label, separator in {chart.x: chart.separator for chart in charts}.items():
            cases = defaultdict(list)
            for place, row in enumerate(self._rows.values()):
                values = {trial.labels.get(label) for repeats in row for trial in repeats}
                if len(found := [value for value in values if value is not None]) > 1:
                    break
                for value in found[0].split(separator) if found and separator else found:
                    cases[value].append(place)
            else:
                for value in in_natural_order(cases):
                    name = escape_controls(value)
                    yield {"label": label.replace("_", " "), "name": name, "cases": cases[value]}


def _outcome(trial: Trial) -> str:
    """To stand beside its score."""
    if trial.overruled:
        return outcome_of(trial)
    if trial.skipped:
        return NOT_PLAYED.capitalize()
    return f"Failed: {trial.failure}" if trial.failure else trial.status.capitalize()
