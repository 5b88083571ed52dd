"""Exports each trial as a line of JSON Lines or a row of CSV."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TextIO

from tellapart.analysis.effort import all_but_effort
from tellapart.analysis.result_set import ResultSet
from tellapart.core.messages import Json
from tellapart.core.players import PLAYER
from tellapart.core.text import escape_controls
from tellapart.core.trials import Spend, Trial

_FIRST_COLUMNS = ("suite", "player", "case", "repeat", "status", "score")
# A spreadsheet that splits at semicolons or tabs also starts a cell after one, or after a newline.
_BEFORE_A_FORMULA = re.compile(r'(?:\A|(?<=[;\t\n]))(?=(?:[^\S\t\n]|")*[-=+@＝＋－＠])|\A(?=\t)')


def write_jsonl(result_sets: Sequence[ResultSet], out: TextIO) -> None:
    for record in _records(result_sets):
        out.write(json.dumps(record) + "\n")


def write_csv(result_sets: Sequence[ResultSet], out: TextIO) -> None:
    rows = [dict(_flattened(record)) for record in _records(result_sets)]
    columns = dict.fromkeys((*_FIRST_COLUMNS, *(name for row in rows for name in row)))
    writer = csv.writer(out)
    writer.writerow(map(safe_cell, columns))
    writer.writerows([safe_cell(row.get(name)) for name in columns] for row in rows)


def _records(result_sets: Sequence[ResultSet]) -> Iterator[Json]:
    seen = set()
    for result_set in result_sets:
        players = {key: _player_columns(result_set, key) for key in result_set.players}
        for trial in result_set.trials:
            # Two sets may share a case.
            if (result_set.setup.play_key, trial.id) not in seen:
                seen.add((result_set.setup.play_key, trial.id))
                yield _record(result_set, trial) | players[trial.id.player]


def _record(result_set: ResultSet, trial: Trial) -> Json:
    case, own = result_set.case_of(trial), trial.spend.get(PLAYER, Spend())
    return {
        "suite": result_set.setup.suite,
        "player": result_set.player_of(trial),
        "case": case.id,
        "repeat": trial.id.repeat,
        "status": trial.status,
        "score": trial.score,
        "metrics": dict(trial.metrics),
        "labels": dict(trial.labels),
        "twin": case.twin,
        "source": result_set.source,
        "helpers": {role: info["name"] for role, info in result_set.setup.roles.items()},
        "failure": trial.failure,
        "reason": trial.reason,
        "model_version": ", ".join(own.model_versions) or None,
        "usage": _usage(own),
        "helper_usage": {r: _usage(spend) for r, spend in trial.spend.items() if r != PLAYER},
        "played_at": trial.played_at,
        "redone": len(trial.earlier),
        # An unmeasured trial will be played under the result set's setup.
        "setup_key": trial.setup if trial.measured else result_set.setup.key,
        "options": dict(result_set.setup.options),
        "case_key": case.key,
        **({"not_played": True} if trial.skipped else {}),
        **({"overruled": asdict(trial.overruled)} if trial.overruled else {}),
        **({} if trial.reviewed is None else {"reviewed": trial.reviewed}),
    }


def _player_columns(result_set: ResultSet, key: str) -> Json:
    """What `compare` needs to know about a player, beyond its name."""
    selections = sorted(selection for player, selection in result_set.selections if player == key)
    return {
        "player_key": key,
        "player_setup": all_but_effort(result_set.players[key], ()),
        "terms": " ".join(selections) or None,
    }


def _usage(spend: Spend) -> Json:
    return {**asdict(spend.usage), "calls": spend.calls, "seconds": spend.seconds}


def _flattened(record: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def safe_cell(value: object) -> object:
    """Puts ' before text that a spreadsheet would run as a formula."""
    return _BEFORE_A_FORMULA.sub("'", escape_controls(value)) if isinstance(value, str) else value
