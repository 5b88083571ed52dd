"""Stores model replies and finished stages, so that a resumed run pays for no call twice."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial

from pydantic import TypeAdapter
from pydantic_core import from_json

from tellapart.core import keys
from tellapart.core.messages import Json, Reply, valid_unicode
from tellapart.core.players import PLAYER
from tellapart.core.trials import Attachment, EarlierPlay, JudgedReply, Line, Spend, Stage, Trial
from tellapart.store.audit import CHANGED_TEXT, digest_of
from tellapart.store.database import Database, now, to_json

_REPLY = TypeAdapter(Reply)
_EARLIER = TypeAdapter(EarlierPlay)
_SPEND = TypeAdapter(dict[str, Spend])
# Twice as quick as calling Line, and a report may make a million.
_line = partial(tuple.__new__, Line)
_FORMAT_1_PLAYS = "(SELECT play_key FROM format_1_plays)"


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def reply(self, key: str) -> Reply | None:
        return self._reply("key = ?", key)

    def format_1_reply(self, key: str, play_key: str) -> Reply | None:
        """Format 1 stored no call's tools. Under conditions that it knew, they are today's."""
        return self._reply(f"key = ? AND format = 1 AND ? IN {_FORMAT_1_PLAYS}", key, play_key)

    def had_other_tools(self, key: str, play_key: str) -> bool:
        """Whether format 1 stored this call, and so under other conditions than these."""
        query = f"SELECT 1 FROM calls WHERE key = ? AND format = 1 AND ? NOT IN {_FORMAT_1_PLAYS}"
        return bool(self._database.rows(query, key, play_key))

    def _reply(self, condition: str, *parameters: str) -> Reply | None:
        query = f"""SELECT texts.text, hash, reply FROM calls JOIN texts ON calls.text = id
                    WHERE {condition}"""
        for text, digest, rest in self._database.rows(query, *parameters):
            # Replies parsed by version 1 of the reader were stored without a version.
            reply = _REPLY.validate_python({"reader": 1} | json.loads(rest))
            return replace(reply, text=self._verified(text, digest))
        return None

    def save_reply(self, key: str, reply: Reply) -> Reply:
        """Returns the reply as it will be replayed, without lone surrogates."""
        version = reply.model_version and valid_unicode(reply.model_version)
        reply = replace(reply, text=valid_unicode(reply.text), model_version=version)
        fields = _REPLY.dump_python(replace(reply, text=""), mode="json", exclude_defaults=True)
        rest = json.dumps(
            fields | {"reader": reply.reader}, ensure_ascii=False, separators=(",", ":")
        )
        with self._database.writing() as connection:
            row = (key, _text_id(connection, reply.text), rest)
            connection.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, 2)", row)
        return reply

    def outcome(self, key: str) -> tuple[Json, dict[str, Spend], str] | None:
        """A finished stage's record, its spend by role, and when it finished."""
        query = "SELECT record, spend, finished_at FROM stages WHERE key = ?"
        for record, spend, finished_at in self._database.rows(query, key):
            return json.loads(record), _SPEND.validate_json(spend), finished_at
        return None

    def drew(self, key: str) -> bool | None:
        """Whether a stored stage drew from the private seed. None if that is unknown."""
        for (drew,) in self._database.rows("SELECT drew FROM stages WHERE key = ?", key):
            return None if drew is None else bool(drew)
        return None

    def save_drew(self, key: str, drew: bool) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE stages SET drew = ? WHERE key = ?", (drew, key))

    def records(self, keys: Sequence[str]) -> list[Json]:
        """Those of finished stages. One that is not stored is empty."""
        query = """SELECT ifnull(record, '{}') FROM json_each(?) AS wanted
                   LEFT JOIN stages ON stages.key = wanted.value ORDER BY wanted.key"""
        return [json.loads(record) for (record,) in self._database.rows(query, to_json(keys))]

    def transcripts(self, keys: Sequence[str]) -> dict[str, list[Line]]:
        """By key, for the stages that have one. A message that many share is read once."""
        query = """SELECT stages.key, transcript FROM json_each(?) CROSS JOIN stages
                   WHERE stages.key = value AND transcript != '[]'"""
        stored = {key: from_json(lines) for key, lines in self._database.rows(query, to_json(keys))}
        ids = sorted({id for lines in stored.values() for _, _, id in lines})
        query = "SELECT id, text, hash FROM texts WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._database.rows(query, to_json(ids))
        texts = {id: self._verified(text, digest) for id, text, digest in rows}
        return {
            key: [_line((role, speaker, texts[id])) for role, speaker, id in lines if id in texts]
            for key, lines in stored.items()
        }

    def transcript(self, key: str) -> list[Line]:
        return self.transcripts([key]).get(key, [])

    def transcript_of(self, trial: Trial | EarlierPlay) -> Sequence[Line]:
        return joined_stages(list(map(self.transcript, trial.stages)))

    def replies_of(self, trial: Trial) -> list[str]:
        """What the player said, in order, without the assistant turns that its case began with."""
        replies: list[str] = []
        for key in trial.stages:
            stage = self.outcome(key)
            if stage and (calls := stage[1].get(PLAYER, Spend()).calls):
                own = (line for line in self.transcript(key) if line.role == PLAYER)
                replies += [line.text for line in own if line.speaker == "assistant"][-calls:]
        return replies

    def save_stage(self, key: str, stage: Stage, finished_at: str | None = None) -> None:
        """Never overwrites a stage, since other work may already depend on it."""
        spend = _SPEND.dump_json(dict(stage.spend), exclude_defaults=True).decode()
        with self._database.writing() as connection:
            lines = [
                (role, speaker, _text_id(connection, text))
                for role, speaker, text in stage.transcript
            ]
            row = (key, to_json(stage.record), to_json(lines), spend, finished_at or now())
            insert = "INSERT OR IGNORE INTO stages VALUES (?, ?, ?, ?, ?, ?)"
            connection.execute(insert, (*row, stage.drew))

    def save_record(self, key: str, record: Json) -> None:
        """Stores a value that needed no model call, to be read back with `outcome`."""
        self.save_stage(key, Stage(record, [], {}))

    def earlier_plays(self, play: str) -> tuple[EarlierPlay, ...]:
        """The plays that `--redo` has replaced. `play` is the key of the first."""
        found: list[EarlierPlay] = []
        while stored := self.outcome(keys.replaced_play(play, len(found))):
            found.append(_EARLIER.validate_python(stored[0]))
        return tuple(found)

    def save_earlier_plays(self, play: str, earlier: Sequence[EarlierPlay]) -> None:
        for number, each in enumerate(earlier):
            self.save_record(keys.replaced_play(play, number), asdict(each))

    def attachments(self, trial: Trial) -> list[Attachment]:
        query = "SELECT text, hash FROM texts WHERE id = ?"
        for text, digest in self._database.rows(query, trial.attachments):
            return [Attachment(**fields) for fields in json.loads(self._verified(text, digest))]
        return []

    def save_attachments(self, attachments: Sequence[Attachment]) -> int | None:
        if not attachments:
            return None
        with self._database.writing() as connection:
            return _text_id(connection, to_json([asdict(each) for each in attachments]))

    def judged(self, id: int) -> JudgedReply:
        [(text, digest)] = self._database.rows("SELECT text, hash FROM texts WHERE id = ?", id)
        return JudgedReply(**json.loads(self._verified(text, digest)))

    def save_judged(self, judged: JudgedReply) -> int:
        """The same texts always get the same id, by which the user's grades find them."""
        with self._database.writing() as connection:
            return _text_id(connection, json.dumps(asdict(judged), ensure_ascii=False))

    def save_exposure(self, suite: str, case_id: str, provider: str) -> None:
        with self._database.writing() as connection:
            row = (suite, case_id, provider)
            connection.execute("INSERT OR IGNORE INTO exposures VALUES (?, ?, ?)", row)

    def exposures(self, suite: str) -> list[tuple[str, str]]:
        """Each case id, with each provider that it was ever sent to."""
        return self._database.rows("SELECT case_id, provider FROM exposures WHERE suite = ?", suite)

    def _verified(self, text: object, digest: bytes) -> str:
        if isinstance(text, str) and digest_of(text) == digest:
            return text
        raise self._database.damaged(CHANGED_TEXT)


def joined_stages(stages: Sequence[Sequence[Line]]) -> Sequence[Line]:
    """A role that spoke in both stages is shown from the later one, which decided the score."""
    lines = stages[0] if stages else []
    for later in filter(None, stages[1:]):
        roles = {line.role for line in later} - {PLAYER}
        lines = [*(line for line in lines if line.role not in roles), *later]
    return lines


def _text_id(connection: sqlite3.Connection, text: str) -> int:
    """Each distinct text is stored once, however many calls and transcripts hold it."""
    text = valid_unicode(text)
    digest = digest_of(text)
    for (known,) in connection.execute("SELECT id FROM texts WHERE hash = ?", (digest,)):
        return int(known)
    insert = "INSERT INTO texts (hash, text) VALUES (?, ?)"
    return connection.execute(insert, (digest, text)).lastrowid or 0
