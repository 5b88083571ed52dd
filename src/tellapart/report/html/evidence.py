"""The cases and transcripts behind the grid, as JSON that the page parses on the first click."""

import json
from collections.abc import Callable, Sequence

from markupsafe import Markup

from tellapart.core.messages import Json
from tellapart.core.text import escape_controls
from tellapart.core.trials import Trial
from tellapart.report.html.grid import repeats_by_link
from tellapart.report.transcript import facts_of, outcome_of, speaker_of
from tellapart.report.view import View
from tellapart.store import Journal


def evidence_json(views: Sequence[View], journal: Journal | None) -> Markup:
    positions: dict[str, int] = {}

    def index(words: str) -> int:
        """Each distinct text is stored once, and is referred to by its position."""
        return positions.setdefault(words, len(positions))

    cells = {}
    for view in views:
        result_set = view.summary.result_set
        fields = {
            key: [[index(name), index(_as_text(value))] for name, value in case.content.items()]
            for key, case in result_set.cases.items()
        }
        for link, repeats in repeats_by_link(view).items():
            first = repeats[0]
            cells[link] = {
                "player": index(result_set.player_of(first)),
                "isControl": result_set.players[first.id.player].is_control,
                "case": index(result_set.case_of(first).id),
                "fields": fields[first.id.case],
                "repeats": [_trial(trial, journal, index) for trial in repeats],
            }
    evidence = {"texts": [escape_controls(words) for words in positions], "cells": cells}
    compact = json.dumps(evidence, ensure_ascii=False, separators=(",", ":"))
    # Only "<" can end a script element or change how it is read.
    return Markup(compact.replace("<", "\\u003c"))


def _trial(trial: Trial, journal: Journal | None, index: Callable[[str], int]) -> Json:
    lines = journal.transcript_of(trial) if journal else []
    attachments = journal.attachments(trial) if journal else []
    return {
        "repeat": trial.id.repeat,
        "outcome": index(outcome_of(trial)),
        "reason": index(trial.reason),
        "facts": [index(fact) for fact in facts_of(trial)],
        "lines": [
            [index(each.speaker), index(speaker_of(each)), index(each.text)] for each in lines
        ],
        "attachments": [
            [each.kind, index(each.title), index(each.content)] for each in attachments
        ],
    }


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_as_text(inner)}" for name, inner in value.items())
    return value if isinstance(value, str) else json.dumps(value)
