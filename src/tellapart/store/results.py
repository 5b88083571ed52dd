"""Stores run plans and their results: setups, players, cases and trials."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from pydantic import ConfigDict, TypeAdapter

from tellapart.core.errors import InputError
from tellapart.core.players import PlayerInfo
from tellapart.core.trials import (
    EDITED,
    NOT_RUN,
    StoredCase,
    StoredSet,
    StoredSetup,
    Trial,
    TrialId,
)
from tellapart.store.database import Database, now, to_json

# Format 1 stores these fields under other names than the code gives them.
_STORED_NAMES = {
    "roles": "helpers",
    "spec": "card",
    "repeat_unit": "repeat_is",
    "paired_series": "duels",
    "attachments": "exhibits",
}
_AS_STORED = ConfigDict(
    alias_generator=lambda name: _STORED_NAMES.get(name, name), serialize_by_alias=True
)
_SETUPS = TypeAdapter(list[StoredSetup], config=_AS_STORED)
_TRIALS = TypeAdapter(list[Trial], config=_AS_STORED)
_ROLE_MARK = "/"


def calibration_name(suite: str, role: str) -> str:
    """The suite name under which a role's calibration is stored."""
    return f"{suite}{_ROLE_MARK}{role}"


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def latest_setups(self, suite: str | None = None) -> list[StoredSetup]:
        """The latest setup of each play key, without calibrations. The most recently run first."""
        setups = [setup for setup in self._latest_setups() if _ROLE_MARK not in setup.suite]
        return [setup for setup in setups if suite in (None, setup.suite)]

    def calibrations(self, name: str) -> list[StoredSetup]:
        """The latest setups stored under a `calibration_name`."""
        return [setup for setup in self._latest_setups() if setup.suite == name]

    def _latest_setups(self) -> list[StoredSetup]:
        latest: dict[str, StoredSetup] = {}
        rows = self._database.rows("SELECT setup FROM setups ORDER BY run_at DESC")
        for setup in _SETUPS.validate_python([json.loads(row) for (row,) in rows]):
            latest.setdefault(setup.play_key, setup)
        return list(latest.values())

    def players(self) -> dict[str, PlayerInfo]:
        """By key, the most recently run first."""
        rows = self._database.rows("SELECT key, info FROM players ORDER BY run_at DESC")
        return {key: PlayerInfo(**json.loads(info)) for key, info in rows}

    def case_sets(self, play_key: str) -> list[StoredSet]:
        """The most recently run first."""
        query = """SELECT source, public, case_keys FROM case_sets
                   WHERE play_key = ? ORDER BY run_at DESC"""
        return [
            StoredSet(source, bool(public), json.loads(keys))
            for source, public, keys in self._database.rows(query, play_key)
        ]

    def cases(self, keys: Iterable[str]) -> list[StoredCase]:
        """In the order asked for."""
        query = """SELECT cases.key, content FROM json_each(?) AS wanted
                   JOIN cases ON cases.key = wanted.value ORDER BY wanted.key"""
        rows = self._database.rows(query, to_json(list(keys)))
        return [StoredCase(key, json.loads(content)) for key, content in rows]

    def trials(self, play_key: str, player: str | None = None) -> list[Trial]:
        query = """SELECT player, case_key, repeat, setup, status, result FROM trials
                   WHERE play_key = ? AND player = coalesce(?, player)"""
        rows = self._database.rows(query, play_key, player)
        return _TRIALS.validate_python(
            [
                {**json.loads(result), "id": trial_id, "setup": setup, "status": status}
                for *trial_id, setup, status, result in rows
            ]
        )

    def save_trial(self, play_key: str, trial: Trial) -> None:
        try:
            [result] = _TRIALS.dump_python(
                [trial], mode="json", exclude_defaults=True, warnings=False
            )
            _TRIALS.validate_python([result])  # One unreadable row would stop every report.
        except ValueError as error:
            raise InputError(f"The suite's Score cannot be stored. Correct it. {error}") from None
        (player, case, repeat), setup, status = map(result.pop, ("id", "setup", "status"))
        row = (play_key, case, player, repeat, setup, status, to_json(result))
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def save_plan(
        self,
        setup: StoredSetup,
        case_set: StoredSet,
        cases: Sequence[StoredCase],
        players: Sequence[PlayerInfo],
        trial_ids: Iterable[TrialId],
    ) -> None:
        """Saves a run before it starts, so that an interrupted run shows its missing trials."""
        with self._database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO setups VALUES (?, ?, ?)",
                (setup.key, to_json(_SETUPS.dump_python([setup], mode="json")[0]), now()),
            )
            connection.executemany(
                "INSERT OR REPLACE INTO players VALUES (?, ?, ?)",
                [(player.key, to_json(asdict(player)), now()) for player in players],
            )
            connection.executemany(
                "INSERT OR IGNORE INTO cases VALUES (?, ?)",
                [(case.key, to_json(case.content)) for case in cases],
            )
            self._replace_case_set(connection, setup.play_key, case_set, cases)
            not_run = to_json({"reason": NOT_RUN})
            connection.executemany(
                """INSERT INTO trials VALUES (?, ?, ?, ?, ?, 'unmeasured', ?)
                   ON CONFLICT DO UPDATE
                   SET setup = excluded.setup, status = excluded.status, result = excluded.result
                   WHERE setup != excluded.setup""",
                (
                    (setup.play_key, case, player, repeat, setup.key, not_run)
                    for player, case, repeat in trial_ids
                ),
            )

    def selections(self, play_key: str) -> list[tuple[str, str, str]]:
        """Rows of a player's key, a case's key and a case selection that applied to them."""
        query = "SELECT player, case_key, term FROM terms WHERE play_key = ?"
        return self._database.rows(query, play_key)

    def save_selections(
        self, play_key: str, player: str, cases: Sequence[str], selections: Sequence[str]
    ) -> None:
        """With no `selections`, the player plays all these cases, so stored ones are deleted."""
        with self._database.writing() as connection:
            rows = [(play_key, player, case) for case in cases]
            if not selections:
                query = "DELETE FROM terms WHERE play_key = ? AND player = ? AND case_key = ?"
                connection.executemany(query, rows)
            connection.executemany(
                "INSERT OR IGNORE INTO terms VALUES (?, ?, ?, ?)",
                ((*row, selection) for row in rows for selection in selections),
            )

    def forget_unmeasured(self, play_key: str, player: str) -> int:
        """Deletes unmeasured trials, never scores or replies. Returns how many."""
        with self._database.writing() as connection:
            query = "DELETE FROM trials WHERE play_key = ? AND player = ? AND status = 'unmeasured'"
            return connection.execute(query, (play_key, player)).rowcount

    def _replace_case_set(
        self,
        connection: sqlite3.Connection,
        play_key: str,
        case_set: StoredSet,
        cases: Sequence[StoredCase],
    ) -> None:
        stored = {known.source: known.case_keys for known in self.case_sets(play_key)}
        earlier_keys = stored.get(case_set.source, ())
        earlier = {case.id: case.key for case in self.cases(earlier_keys)}
        # Each player of an edited case gets an unmeasured trial of its new version.
        connection.executemany(
            """INSERT OR IGNORE INTO trials
               SELECT play_key, ?, player, repeat, setup, 'unmeasured', ? FROM trials
               WHERE play_key = ? AND case_key = ?""",
            [
                (case.key, to_json({"reason": EDITED}), play_key, earlier[case.id])
                for case in cases
                if earlier.get(case.id, case.key) != case.key
            ],
        )
        # Drop the sets that this one covers, such as a moved file or a file in this folder.
        covered = {*earlier_keys, *case_set.case_keys}
        connection.executemany(
            "DELETE FROM case_sets WHERE play_key = ? AND source = ?",
            [(play_key, source) for source, keys in stored.items() if covered.issuperset(keys)],
        )
        connection.execute(
            "INSERT INTO case_sets VALUES (?, ?, ?, ?, ?)",
            (play_key, case_set.source, case_set.public, to_json(case_set.case_keys), now()),
        )
