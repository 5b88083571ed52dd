"""Stores cases, and the sets in which they were run."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tellapart.core.trials import EDITED, NOT_RUN, StoredCase, StoredSet
from tellapart.store.database import Database, now, to_json

EDITED_RESULT, NOT_RUN_RESULT = to_json({"reason": EDITED}), to_json({"reason": NOT_RUN})


class CaseSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def case_sets(self, play_key: str) -> list[StoredSet]:
        """The most recently run first."""
        query = """SELECT source, public, case_keys, ids, digest FROM case_sets
                   WHERE play_key = ? ORDER BY run_at DESC"""
        return [
            StoredSet(source, bool(public), json.loads(keys), json.loads(ids), digest)
            for source, public, keys, ids, digest in self._database.rows(query, play_key)
        ]

    def cases(self, keys: Iterable[str], named_as: StoredSet | None = None) -> list[StoredCase]:
        return list(self.each_case(keys, named_as))

    def each_case(
        self, keys: Iterable[str], named_as: StoredSet | None = None
    ) -> Iterator[StoredCase]:
        """In the order asked for. Each has its id in `named_as`, or else its latest."""
        query = """SELECT cases.key, content, renamed_from FROM json_each(?) AS wanted
                   JOIN cases ON cases.key = wanted.value ORDER BY wanted.key"""
        rows = self._database.stream(query, to_json(list(keys)))
        ids = dict(zip(named_as.case_keys, named_as.ids, strict=False)) if named_as else {}
        cases = (StoredCase(key, json.loads(content), first) for key, content, first in rows)
        return (case.with_id(ids.get(case.key, case.id)) for case in cases)

    def cases_ever_played(self, play_keys: Iterable[str]) -> list[str]:
        """Their keys."""
        query = """SELECT DISTINCT case_key FROM trials
                   WHERE play_key IN (SELECT value FROM json_each(?))"""
        return [key for (key,) in self._database.rows(query, to_json(list(play_keys)))]

    def save_cases(self, cases: Iterable[StoredCase]) -> None:
        with self._database.writing(audit=False) as connection:
            connection.executemany(
                """INSERT INTO cases VALUES (?, ?, ?) ON CONFLICT DO UPDATE
                   SET content = excluded.content, renamed_from = excluded.renamed_from""",
                ((case.key, to_json(case.content), case.renamed_from) for case in cases),
            )

    def save_case_set(
        self,
        play_key: str,
        case_set: StoredSet,
        cases: Iterable[StoredCase],
        earlier_keys: Mapping[str, Sequence[str]],
        *,
        moved_from: str | None = None,
        is_run: bool = True,
    ) -> None:
        """`earlier_keys` gives other versions of a case, by its key, that the set did not hold."""
        stored = {known.source: known for known in self.case_sets(play_key)}
        old = stored.get(case_set.source) or stored.get(moved_from or "")
        if old != case_set:
            self.save_cases(cases)
        with self._database.writing(audit=False) as connection:
            held = old.case_keys if old else ()
            if held != case_set.case_keys:
                self._carry_over(connection, play_key, held, case_set.case_keys, earlier_keys)
            # Drop the sets that this one covers, such as a moved file or a file in this folder.
            covered = {*held, *case_set.case_keys}
            connection.executemany(
                "DELETE FROM case_sets WHERE play_key = ? AND source = ?",
                [
                    (play_key, source)
                    for source, other in stored.items()
                    if is_run and source != case_set.source and covered.issuperset(other.case_keys)
                ],
            )
            connection.execute(
                """INSERT INTO case_sets VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                   SET public = excluded.public, case_keys = excluded.case_keys, ids = excluded.ids,
                   digest = excluded.digest, run_at = max(run_at, excluded.run_at)""",
                (
                    *(play_key, case_set.source, case_set.public, to_json(case_set.case_keys)),
                    *(now() if is_run else "", to_json(case_set.ids), case_set.digest),
                ),
            )

    def _carry_over(
        self,
        connection: sqlite3.Connection,
        play_key: str,
        held: Sequence[str],
        holds: Sequence[str],
        earlier_keys: Mapping[str, Sequence[str]],
    ) -> None:
        """Gives each player of an edited case an unmeasured trial of its new version.

        It is marked as edited if the player had a result, and as not run if it had none.
        """
        replaced = defaultdict(list)
        for case in self.cases(set(held) - set(holds)):
            replaced[case.first_id].append(case.key)
        added = self.cases(set(holds) - set(held))
        edits = [(case.key, old) for case in added for old in replaced[case.first_id]]
        returns = [(case.key, old) for case in added for old in earlier_keys.get(case.key, ())]
        had_result = """(status != 'unmeasured' OR result = :edited OR (player, repeat) IN (
            SELECT player, repeat FROM other_grades WHERE play_key = :play AND case_key = :old))"""
        copy = f"""INSERT INTO trials SELECT play_key, :new, player, repeat, setup, 'unmeasured',
                       iif({had_result}, :edited, :not_run)
                   FROM trials WHERE play_key = :play AND case_key = :old"""
        statements = {
            f"""{copy} ON CONFLICT DO UPDATE SET result = excluded.result
                WHERE status = 'unmeasured'""": edits,
            f"{copy} AND {had_result} ON CONFLICT DO NOTHING": returns,
        }
        common = {"play": play_key, "edited": EDITED_RESULT, "not_run": NOT_RUN_RESULT}
        for statement, pairs in statements.items():
            rows = (common | {"new": new, "old": old} for new, old in pairs)
            connection.executemany(statement, rows)
        # A verdict must still allow for the way in which a player's cases were chosen.
        versions = defaultdict(list)
        for new, old in (*edits, *returns):
            versions[old].append(new)
        query = "SELECT player, case_key, term FROM terms WHERE play_key = ?"
        connection.executemany(
            "INSERT OR IGNORE INTO terms VALUES (?, ?, ?, ?)",
            [
                (play_key, player, new, term)
                for player, old, term in connection.execute(query, (play_key,))
                for new in versions.get(old, ())
            ],
        )
        if added:
            query = "UPDATE setups SET is_regrading = 1 WHERE json_extract(setup, '$.play_key') = ?"
            connection.execute(query, (play_key,))
