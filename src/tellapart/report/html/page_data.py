"""The cases and trials of a private page, as parts of JSON that its script parses on demand."""

import json
from collections.abc import Iterator, Mapping, Sequence
from heapq import nsmallest
from typing import Any

from markupsafe import Markup

from tellapart.analysis.brief_trials import changeable
from tellapart.core.cases import Case
from tellapart.core.messages import Json
from tellapart.core.text import escape_controls
from tellapart.core.trials import Line, StoredCase, Trial
from tellapart.report.commands import command_line
from tellapart.report.html.explanations import Explanations, Speakers
from tellapart.report.html.grid import Grid, Rows, rows_of
from tellapart.report.html.texts import TEXTS_A_PART, Texts, as_script_data
from tellapart.report.transcript import metric_facts, play_facts
from tellapart.report.view import View
from tellapart.store import Journal
from tellapart.store.journal import joined_stages

_CASES_A_PART = 50
# An explanation costs ten times what a transcript does, so in a large set only the worst get one.
LARGE_SET, EXPLAINED_IN_A_LARGE_SET = 10_000, 2_000


def page_data(
    views: Sequence[View], journal: Journal | None, show_options: Sequence[str] | None
) -> Iterator[tuple[str, Markup]]:
    """Each part's name and JSON. With `show_options`, `tellapart show` finds these trials."""
    texts, speakers = Texts(), Speakers()
    for number, view in enumerate(views):
        for name, part in _SetData(view, journal, texts, speakers).parts(show_options):
            yield f"set-{number}{name}", as_script_data(part)
    trials = sum(len(view.summary.result_set.trials) for view in views)
    for number, part in enumerate(texts.parts(trials)):
        yield f"texts-{number}", part
    index = {
        "sets": [{"address": view.address, "title": view.title} for view in views],
        "speakers": speakers.as_json(),
        "textsAPart": TEXTS_A_PART,
        "casesAPart": _CASES_A_PART,
    }
    yield "index", as_script_data(index)


class _SetData:
    def __init__(self, view: View, journal: Journal | None, texts: Texts, speakers: Speakers):
        self._view, self._journal, self._texts, self._speakers = view, journal, texts, speakers
        self._result_set, self._rows = view.summary.result_set, rows_of(view)
        self._grid = Grid(view, self._rows)
        self._explanations = journal and Explanations(self._result_set, journal, texts, speakers)
        self._in_full = set(map(id, self._those_in_full()))
        self._metrics: dict[object, int] = {}

    def parts(self, show_options: Sequence[str] | None) -> Iterator[tuple[str, object]]:
        keys, cells = list(self._rows), list[list[int]]()
        for number, start in enumerate(range(0, len(keys), _CASES_A_PART)):
            rows = {key: self._rows[key] for key in keys[start : start + _CASES_A_PART]}
            yield f"-cases-{number}", list(self._cases(rows, cells))
        yield "", self._grid.as_json() | self._facts(show_options) | {"cells": cells}

    def _facts(self, show_options: Sequence[str] | None) -> Json:
        summary, suite = self._view.summary, self._result_set.setup.suite
        players = [
            {
                "name": escape_controls(badge.name),
                "number": badge.number,
                "needsTag": badge.needs_tag,
                "quoted": _quoted(badge.name),
            }
            for badge in self._view.badges.values()
        ]
        past = ["--all"] if self._result_set.is_past else []
        show = ["tellapart", "show", suite, "--full", *past, *(show_options or ())]
        return {
            "players": players,
            "repeatIs": summary.spec.repeat_unit,
            "hasLadder": bool(summary.spec.ladder),
            "show": show_options is not None and escape_controls(command_line(show)),
        }

    def _those_in_full(self) -> Sequence[Trial]:
        trials, scale = self._result_set.trials, self._view.summary.scale
        if len(trials) <= LARGE_SET:
            return trials
        sign = 1 if scale.higher_is_better else -1
        measured = (trial for trial in trials if trial.score is not None)
        return nsmallest(EXPLAINED_IN_A_LARGE_SET, measured, key=lambda t: sign * (t.score or 0))

    def _cases(self, rows: Rows, cells: list[list[int]]) -> Iterator[Json]:
        """Each row's cells are added to `cells`."""
        stages = [key for row in rows.values() for own in row for t in own for key in t.stages]
        lines = self._journal.transcripts(stages) if self._journal else {}
        for key, row in rows.items():
            trials = [[self._trial(trial, lines) for trial in repeats] for repeats in row]
            outcomes = (tuple([each[1] for each in own]) for own in trials)
            cells.append(list(map(self._grid.cell, row, outcomes)))
            yield self._case(self._result_set.cases[key]) | {"trials": trials}

    def _case(self, case: StoredCase) -> Json:
        given = {name: value for name, value in case.content.items() if value is not None}
        fields = {name: _as_text(value) for name, value in given.items() if name != "id"}
        return {
            "fields": [[self._texts[name], self._texts[words]] for name, words in fields.items()],
            "about": self._texts[_about(case)],
            # An id that starts with a dash would be read as an option.
            "quoted": f"{'-- ' if case.id.startswith('-') else ''}{_quoted(case.id)}",
        }

    def _trial(self, trial: Trial, lines: Mapping[str, Sequence[Line]]) -> list[Any]:
        """A list, for its size. `trials` in assets/script/data.js names the items."""
        texts, speakers = self._texts, self._speakers
        stages = [lines.get(key, ()) for key in trial.stages]
        facts, blocks = "", []
        if id(trial) in self._in_full:
            trial = changeable(trial)
            facts = "\n".join(play_facts(trial))
            blocks = self._explanations.by_the_suite(trial, stages) if self._explanations else []
        row: list[object] = [
            trial.id.repeat,
            self._grid.outcome(trial),
            texts[trial.reason],
            self._metrics_of(trial),
            [[speakers[role, who], texts[words]] for role, who, words in joined_stages(stages)],
            texts[facts],
        ]
        if blocks:
            return [*row, blocks, True]
        if self._explanations and trial.attachments is not None:
            return [*row, self._explanations.of_attachments(trial)]
        return row

    def _metrics_of(self, trial: Trial) -> int:
        key = trial.reviewed, id(trial.metrics)  # Trials with equal metrics often share them.
        if (position := self._metrics.get(key)) is None:
            position = self._metrics[key] = self._texts["\n".join(metric_facts(trial))]
        return position


def _about(case: StoredCase) -> str:
    """Its first field that is more than a label or a path. Of messages, the last."""
    for name, value in case.content.items():
        if isinstance(value, list) and value and isinstance(value[-1], dict):
            value = value[-1].get("content")
        is_text = isinstance(value, str) and name not in Case.model_fields
        if is_text and (" " in value or not value.isascii()):
            return str(value)
    return ""


def _quoted(word: str) -> str:
    return escape_controls(command_line([word]))


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_as_text(inner)}" for name, inner in value.items())
    return value if isinstance(value, str) else json.dumps(value)
