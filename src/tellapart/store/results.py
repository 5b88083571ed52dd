"""Stores run plans and their results: setups and trials."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, replace

from pydantic import ConfigDict, TypeAdapter

from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.core.trials import StoredSetup, Trial, TrialId
from tellapart.store.case_sets import EDITED_RESULT, NOT_RUN_RESULT, CaseSets
from tellapart.store.database import just_after, now, to_json
from tellapart.store.players import Players
from tellapart.store.user_grades import UserGrades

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


def calibrated_role(name: str) -> str:
    """The role in a `calibration_name`."""
    return name.rpartition(_ROLE_MARK)[2]


def parse_trial(player: str, case: str, repeat: int, setup: str, status: str, result: str) -> Trial:
    fields = {"id": (player, case, repeat), "setup": setup, "status": status}
    return _TRIALS.validate_python([json.loads(result) | fields])[0]


class Results(CaseSets, Players):
    @property
    def user_grades(self) -> UserGrades:
        return UserGrades(self._database)

    def snapshot(self) -> AbstractContextManager[None]:
        """While it lasts, reads do not see what another command writes."""
        return self._database.reading()

    def latest_setups(self, suite: str | None = None) -> list[StoredSetup]:
        """The latest setup of each play key, without calibrations. The most recently run first."""
        setups = [setup for setup in self._latest_setups() if _ROLE_MARK not in setup.suite]
        return [setup for setup in setups if suite in (None, setup.suite)]

    def calibrations(self, name: str) -> list[StoredSetup]:
        """The latest setups stored under a `calibration_name`."""
        return [setup for setup in self._latest_setups() if setup.suite == name]

    def _latest_setups(self) -> list[StoredSetup]:
        latest: dict[str, StoredSetup] = {}
        for setup in self.setups():
            latest.setdefault(setup.play_key, setup)
        return list(latest.values())

    def setups(self) -> list[StoredSetup]:
        """All of them, the most recently run first. Their roles have today's names."""
        rows = self._database.rows("SELECT setup FROM setups ORDER BY run_at DESC")
        players = self.players()

        def renamed(setup: StoredSetup) -> StoredSetup:
            roles = {role: asdict(players[key]) for role, key in setup.role_keys.items()}
            return replace(setup, roles=roles)

        return list(map(renamed, _SETUPS.validate_python([json.loads(row) for (row,) in rows])))

    def configured(self, setup: str) -> Json:
        """What tellapart.toml said of the suite when this setup was last used."""
        [(table,)] = self._database.rows("SELECT configured FROM setups WHERE key = ?", setup)
        return dict(json.loads(table))

    def trials(self, play_key: str, player: str | None = None) -> list[Trial]:
        if player is None:
            return list(self._trials("trials WHERE play_key = ?", play_key))
        return list(self._trials("trials WHERE play_key = ? AND player = ?", play_key, player))

    def trials_of_cases(self, play_key: str, cases: Iterable[str]) -> Iterator[Trial]:
        return self._trials(
            "json_each(?) CROSS JOIN trials WHERE play_key = ? AND case_key = value",
            *(to_json(list(cases)), play_key),
        )

    def trials_to_regrade(self, setup: StoredSetup) -> list[Trial]:
        """Those without a grade under this setup, and all of a player that had any redone."""
        return list(
            self._trials(
                """trials WHERE play_key = ?1
                   AND (status = 'unmeasured' OR setup != ?2 OR player IN (
                       SELECT player FROM trials
                       WHERE play_key = ?1 AND instr(result, '"earlier":[{')))""",
                *(setup.play_key, setup.key),
            )
        )

    def grades(self, setup: StoredSetup, judged: Iterable[int] | None = None) -> list[Trial]:
        """The measured trials of a setup, even if another judge has graded them since.

        `judged` keeps only those of these JudgedReplies.
        """
        wanted = None if judged is None else to_json(list(judged))
        return [
            trial
            for table in ("trials", "other_grades")
            for trial in self._trials(
                f"""{table} WHERE play_key = ?1 AND setup = ?2 AND status != 'unmeasured' AND
                    (?3 IS NULL OR json_extract(result, '$.judged') IN
                        (SELECT value FROM json_each(?3)))""",
                *(setup.play_key, setup.key, wanted),
            )
        ]

    def _trials(self, source: str, *parameters: object) -> Iterator[Trial]:
        query = f"SELECT player, case_key, repeat, setup, status, result FROM {source}"
        return (parse_trial(*row) for row in self._database.stream(query, *parameters))

    def states(self, setup: StoredSetup, player: str) -> dict[tuple[str, int], str]:
        """By case and repeat, under this setup: measured, skipped, attempted or unmeasured."""
        query = """SELECT case_key, repeat, CASE
                       WHEN status != 'unmeasured'
                           THEN iif(instr(result, '"skipped":true'), 'skipped', 'measured')
                       WHEN json_extract(result, '$.attempted') THEN 'attempted'
                       ELSE status END
                   FROM trials WHERE play_key = ? AND player = ? AND setup = ?"""
        rows = self._database.stream(query, setup.play_key, player, setup.key)
        return {(case, repeat): state for case, repeat, state in rows}

    def players_in(self, play_key: str) -> list[str]:
        """The keys of those that have trials."""
        query = """SELECT key FROM players WHERE EXISTS
                   (SELECT 1 FROM trials WHERE play_key = ? AND player = players.key)"""
        return [key for (key,) in self._database.rows(query, play_key)]

    def has_played(self, player: str, suite: str) -> bool:
        """Whether it has a trial in the suite, under any options."""
        return any(player in self.players_in(each.play_key) for each in self.latest_setups(suite))

    def count_measured(self, play_key: str, cases: Iterable[str]) -> int:
        query = """SELECT count(*) FROM json_each(?) CROSS JOIN trials
                   WHERE play_key = ? AND case_key = value AND status != 'unmeasured'"""
        return int(self._database.rows(query, to_json(list(cases)), play_key)[0][0])

    def count_plays(self, play_key: str, of: Mapping[str, str], but: Mapping[str, str]) -> int:
        """The plays that are measured in the cases `of`, and in none of the cases `but`.

        Both give, by a case's key, a name that versions with the same plays share.
        """
        plays = """SELECT value, player, repeat FROM json_each(?) AS wanted CROSS JOIN trials
                   WHERE play_key = ? AND case_key = wanted.key AND status != 'unmeasured'"""
        query = f"SELECT count(*) FROM ({plays} EXCEPT {plays})"
        return int(self._database.rows(query, to_json(of), play_key, to_json(but), play_key)[0][0])

    def counts(self, play_key: str, player: str) -> dict[str, int]:
        """For each case of which the player has trials, how many of them are measured."""
        query = """SELECT case_key, sum(status != 'unmeasured')
                   FROM trials INDEXED BY trials_of_player
                   WHERE play_key = ? AND player = ? GROUP BY case_key"""
        return dict(self._database.rows(query, play_key, player))

    def brief_rows(
        self, play_key: str, player: str, *, with_detail: bool
    ) -> Iterator[tuple[str, int, str, str, str, str | None, str | None]]:
        """Each trial's case, repeat, setup and status, then as JSON its grade, spend and detail.

        The id in `judged` becomes 0, so that equal grades are equal text. The detail is a list of
        the reason, stages, time and attachments.
        """
        query = """SELECT case_key, repeat, setup, status,
                       json_remove(
                           iif(instr(result, '"judged"'),
                               json_replace(result, '$.judged', 0), result),
                           '$.spend', '$.stages', '$.played_at', '$.exhibits',
                           iif(status = 'unmeasured', '$.spend', '$.reason')),
                       json_extract(result, '$.spend'),
                       iif(?, json_extract(
                           result, '$.reason', '$.stages', '$.played_at', '$.exhibits'), NULL)
                   FROM trials WHERE play_key = ? AND player = ?"""
        return self._database.stream(query, with_detail, play_key, player)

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
        same_trial = "play_key = ?1 AND case_key = ?2 AND player = ?3 AND repeat = ?4"
        with self._database.writing() as connection:
            # A grade is kept if a judge gave it, or if no other takes its place.
            connection.execute(
                f"""INSERT OR REPLACE INTO other_grades SELECT * FROM trials
                    WHERE {same_trial} AND setup != ?5 AND status != 'unmeasured'
                    AND (?6 = 'unmeasured' OR EXISTS (
                        SELECT 1 FROM setups, json_each(setups.setup, '$.helpers')
                        WHERE setups.key = trials.setup))""",
                row[:6],
            )
            if trial.measured:
                delete = f"DELETE FROM other_grades WHERE {same_trial} AND setup = ?5"
                connection.execute(delete, row[:5])
            connection.execute("INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def save_setup(self, setup: StoredSetup, configured: Json, *, is_run: bool = True) -> None:
        """It becomes the latest of its play key. Only a run also puts it before the others."""
        with self._database.writing(audit=False) as connection:
            [(latest, last, was_regrading)] = connection.execute(
                """SELECT max(run_at), key, is_regrading FROM setups
                   WHERE json_extract(setup, '$.play_key') = ?""",
                (setup.play_key,),
            )
            run_at = now() if is_run or not latest else just_after(latest)
            stored = to_json(_SETUPS.dump_python([setup], mode="json")[0])
            is_regrading = last is not None and (last != setup.key or was_regrading)
            row = (setup.key, stored, run_at, to_json(configured), is_regrading)
            connection.execute("INSERT OR REPLACE INTO setups VALUES (?, ?, ?, ?, ?)", row)

    def is_regrading(self, setup: str) -> bool:
        """Whether a command stored an edit, and was broken off before it had regraded."""
        return bool(
            self._database.rows("SELECT 1 FROM setups WHERE key = ? AND is_regrading", setup)
        )

    def save_regraded(self, setup: str) -> None:
        if self.is_regrading(setup):
            with self._database.writing(audit=False) as connection:
                connection.execute("UPDATE setups SET is_regrading = 0 WHERE key = ?", (setup,))

    def may_mix_seeds(self, play_key: str) -> bool:
        """Whether format 1 may have paired these plays across a lost seed, and none has looked."""
        query = "SELECT 1 FROM format_1_plays WHERE play_key = ? AND may_mix_seeds"
        return bool(self._database.rows(query, play_key))

    def save_seeds_checked(self, play_key: str) -> None:
        with self._database.writing() as connection:
            query = "UPDATE format_1_plays SET may_mix_seeds = 0 WHERE play_key = ?"
            connection.execute(query, (play_key,))

    def save_configured(self, setup: str, table: Json) -> None:
        with self._database.writing(audit=False) as connection:
            query = "UPDATE setups SET configured = ? WHERE key = ?"
            connection.execute(query, (to_json(table), setup))

    def save_planned(self, setup: StoredSetup, trial_ids: Iterable[TrialId]) -> None:
        """Call it before they are played, so that an interrupted run shows its missing trials."""
        with self._database.writing(audit=False) as connection:
            connection.executemany(
                """INSERT INTO trials VALUES (?, ?, ?, ?, ?, 'unmeasured', ?)
                   ON CONFLICT DO UPDATE SET setup = excluded.setup, result = excluded.result
                   WHERE status = 'unmeasured' AND (setup != excluded.setup OR result = ?)""",
                (
                    (setup.play_key, case, player, repeat, setup.key, NOT_RUN_RESULT, EDITED_RESULT)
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
        with self._database.writing(audit=False) as connection:
            rows = [(play_key, player, case) for case in cases]
            if not selections:
                query = "DELETE FROM terms WHERE play_key = ? AND player = ? AND case_key = ?"
                connection.executemany(query, rows)
            connection.executemany(
                "INSERT OR IGNORE INTO terms VALUES (?, ?, ?, ?)",
                ((*row, selection) for row in rows for selection in selections),
            )

    def forget_unmeasured(self, play_key: str, player: str) -> int:
        """Deletes unmeasured trials, but none that another judge has graded. Returns how many."""
        with self._database.writing() as connection:
            query = """DELETE FROM trials WHERE play_key = ?1 AND player = ?2
                       AND status = 'unmeasured' AND (case_key, repeat) NOT IN
                       (SELECT case_key, repeat FROM other_grades
                        WHERE play_key = ?1 AND player = ?2)"""
            return connection.execute(query, (play_key, player)).rowcount
