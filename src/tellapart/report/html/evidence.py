"""What stands behind each cell of the grid, as JSON that the page parses on the first click."""

import json
from collections.abc import Sequence

from markupsafe import Markup

from tellapart.analysis.transcripts import transcript_of
from tellapart.core.messages import Json
from tellapart.core.text import escape_controls
from tellapart.core.trials import Trial
from tellapart.report.html.grid import repeats_by_link
from tellapart.report.html.view import View
from tellapart.report.transcript import facts_of, outcome_of, speaker_of
from tellapart.store import Journal


class _Texts:
    """Each distinct text is kept once, and is referred to by its position."""

    def __init__(self) -> None:
        self.positions: dict[str, int] = {}

    def __call__(self, words: str) -> int:
        return self.positions.setdefault(words, len(self.positions))


def evidence_json(views: Sequence[View], journal: Journal | None) -> Markup:
    keep = _Texts()
    cells = {}
    for view in views:
        result_set = view.summary.result_set
        fields = {
            key: [[keep(name), keep(_written(value))] for name, value in case.content.items()]
            for key, case in result_set.cases.items()
        }
        for link, repeats in repeats_by_link(view).items():
            first = repeats[0]
            cells[link] = {
                "player": keep(result_set.player_of(first)),
                "isControl": result_set.players[first.id.player].harness == "control",
                "case": keep(result_set.case_of(first).id),
                "fields": fields[first.id.case],
                "repeats": [_trial(trial, journal, keep) for trial in repeats],
            }
    evidence = {"texts": [escape_controls(words) for words in keep.positions], "cells": cells}
    compact = json.dumps(evidence, ensure_ascii=False, separators=(",", ":"))
    # Only "<" can end a script element or change how it is read.
    return Markup(compact.replace("<", "\\u003c"))


def _trial(trial: Trial, journal: Journal | None, keep: _Texts) -> Json:
    lines = transcript_of(trial, journal) if journal else []
    attachments = journal.attachments(trial) if journal else []
    return {
        "repeat": trial.id.repeat,
        "outcome": keep(outcome_of(trial)),
        "reason": keep(trial.reason),
        "facts": [keep(fact) for fact in facts_of(trial)],
        "lines": [[keep(line.speaker), keep(speaker_of(line)), keep(line.text)] for line in lines],
        "attachments": [[each.kind, keep(each.title), keep(each.content)] for each in attachments],
    }


def _written(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_written, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_written(inner)}" for name, inner in value.items())
    return value if isinstance(value, str) else json.dumps(value)
