"""Stores the user's own grades: those from a review, and those that overrule a grader."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tellapart.core import keys
from tellapart.core.players import PLAYER
from tellapart.core.trials import Trial
from tellapart.store.database import Database, now
from tellapart.store.journal import Journal


class TrialName(NamedTuple):
    """A player's key, a case's first id and a repeat. No edit or rename changes these."""

    player: str
    case: str
    repeat: int


class Review(NamedTuple):
    id: str
    trial: TrialName
    judged: int
    passed: bool | None = None


class Overrule(NamedTuple):
    trial: TrialName
    play: str
    score: float
    why: str
    source: str
    """Its set of cases. Another set may use the same id for another case."""


class UserGrades:
    def __init__(self, database: Database) -> None:
        self._database, self._journal = database, Journal(database)

    def reviews(self, suite: str) -> list[Review]:
        """All that were ever drawn, graded or not."""
        query = "SELECT id, player, case_id, repeat, judged, passed FROM reviews WHERE suite = ?"
        return [
            Review(id, TrialName(*trial), judged, None if passed is None else bool(passed))
            for id, *trial, judged, passed in self._database.rows(query, suite)
        ]

    def save_drawn(self, suite: str, reviews: Iterable[Review]) -> None:
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?, ?, ?, NULL, NULL)",
                ((each.id, suite, *each.trial, each.judged) for each in reviews),
            )

    def save_reviewed(self, passed: Mapping[str, bool]) -> None:
        """By a review's id."""
        with self._database.writing() as connection:
            connection.executemany(
                "UPDATE reviews SET passed = ?, graded_at = ? WHERE id = ?",
                ((grade, now(), id) for id, grade in passed.items()),
            )

    def review_salt(self, suite: str) -> str | None:
        """What fixes the order of the draws. It is stored, so that it outlives the seed."""
        stored = self._journal.outcome(keys.review_salt(suite))
        return stored[0]["salt"] if stored else None

    def save_review_salt(self, suite: str, salt: str) -> str:
        """Returns the one that counts, which is the first ever saved."""
        self._journal.save_record(keys.review_salt(suite), {"salt": salt})
        return self.review_salt(suite) or salt

    def play_of(self, trial: Trial) -> str:
        """Identifies the play that an overrule is about."""
        lines = self._journal.transcript(trial.stages[0]) if trial.stages else []
        return keys.overruled_play([line for line in lines if line.role == PLAYER])

    def overrules(self, play_key: str) -> list[Overrule]:
        query = """SELECT player, case_id, repeat, play, score, why, source
                   FROM overrules WHERE play_key = ?"""
        return [
            Overrule(TrialName(*trial), play, score, why, source)
            for *trial, play, score, why, source in self._database.rows(query, play_key)
        ]

    def save_overrule(self, play_key: str, overrule: Overrule) -> None:
        with self._database.writing() as connection:
            row = (play_key, *overrule.trial, *overrule[1:], now())
            connection.execute("INSERT OR REPLACE INTO overrules VALUES (?,?,?,?,?,?,?,?,?)", row)

    def delete_overrules(self, play_key: str, trial: TrialName, play: str, source: str) -> int:
        """That of this play, and those that have lapsed in this set. Returns how many."""
        with self._database.writing() as connection:
            query = """DELETE FROM overrules
                       WHERE play_key = ? AND player = ? AND case_id = ? AND repeat = ?
                       AND (play = ? OR source = ?)"""
            return connection.execute(query, (play_key, *trial, play, source)).rowcount
