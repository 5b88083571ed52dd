"""Every trial as a line of JSON Lines or a row of CSV."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TextIO

from tellapart.analysis.effort import all_but_effort
from tellapart.analysis.result_set import Study
from tellapart.core.messages import Json
from tellapart.core.players import PLAYER
from tellapart.core.text import inert
from tellapart.core.trials import Spend, Trial

_FIRST_COLUMNS = ("suite", "player", "case", "repeat", "status", "score")
# A spreadsheet that splits at semicolons or tabs also starts a cell after one, or after a newline.
_BEFORE_A_FORMULA = re.compile(r'(?:\A|(?<=[;\t\n]))(?=(?:[^\S\t\n]|")*[-=+@＝＋－＠])|\A(?=\t)')


def write_jsonl(studies: Sequence[Study], out: TextIO) -> None:
    for record in _records(studies):
        out.write(json.dumps(record) + "\n")


def write_csv(studies: Sequence[Study], out: TextIO) -> None:
    rows = [dict(_flattened(record)) for record in _records(studies)]
    columns = dict.fromkeys((*_FIRST_COLUMNS, *(name for row in rows for name in row)))
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)


def _records(studies: Sequence[Study]) -> Iterator[Json]:
    seen = set()
    for study in studies:
        players = _players(study)
        for trial in study.trials:
            # Two sets may share a case.
            if (study.setup.play_key, trial.slot) not in seen:
                seen.add((study.setup.play_key, trial.slot))
                yield _record(study, trial) | players[trial.slot.player]


def _record(study: Study, trial: Trial) -> Json:
    case, own = study.case_of(trial), trial.spend.get(PLAYER, Spend())
    return {
        "suite": study.setup.suite,
        "player": study.player_of(trial),
        "case": case.id,
        "repeat": trial.slot.repeat,
        "status": trial.status,
        "score": trial.score,
        "metrics": dict(trial.metrics),
        "labels": dict(trial.labels),
        "twin": case.twin,
        "source": study.source,
        "helpers": {role: info["name"] for role, info in study.setup.helpers.items()},
        "failure": trial.failure,
        "reason": trial.reason,
        "model_version": ", ".join(own.model_versions) or None,
        "usage": _usage(own),
        "helper_usage": {r: _usage(spend) for r, spend in trial.spend.items() if r != PLAYER},
        "played_at": trial.played_at,
        "redone": len(trial.earlier),
        # A trial that is still owed will be played under the study's setup.
        "setup_key": trial.setup if trial.measured else study.setup.key,
        "options": dict(study.setup.options),
        "case_key": case.key,
    }


def _players(study: Study) -> dict[str, Json]:
    """By key: what `compare` must know of each player, beyond its name."""
    return {
        key: {
            "player_key": key,
            "player_setup": all_but_effort(info, ()),
            "terms": " ".join(sorted(term for player, term in study.terms if player == key))
            or None,
        }
        for key, info in study.players.items()
    }


def _usage(spend: Spend) -> Json:
    return {**asdict(spend.usage), "calls": spend.calls, "seconds": spend.seconds}


def _flattened(record: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return _BEFORE_A_FORMULA.sub("'", inert(value)) if isinstance(value, str) else value
