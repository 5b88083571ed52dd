"""A suite's explanation of a trial, as the JSON that assets/script/explanation.js draws."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import is_dataclass

from tellapart.analysis.result_set import ResultSet
from tellapart.core.errors import InputError
from tellapart.core.explanation import Block, Image, Replay, TrialRecord, block_of
from tellapart.core.suite import Suite
from tellapart.core.trials import Line, Trial
from tellapart.report.html.texts import Texts
from tellapart.report.transcript import speaker_of
from tellapart.store import Journal
from tellapart.workspace.registry import suite_type

_UNEXPLAINED = "The suite %s could not explain some trials (%s), so the page shows them as stored."


class Speakers(dict[tuple[str, str], int]):
    """`speakers[role, speaker]` is a position in `as_json`."""

    def __missing__(self, who: tuple[str, str]) -> int:
        self[who] = position = len(self)
        return position

    def as_json(self) -> list[dict[str, str]]:
        return [
            {"role": role, "kind": speaker, "heading": speaker_of(Line(role, speaker, ""))}
            for role, speaker in self
        ]


class Explanations:
    """For the trials of one result set."""

    def __init__(
        self, result_set: ResultSet, journal: Journal, texts: Texts, speakers: Speakers
    ) -> None:
        self._result_set, self._journal = result_set, journal
        self._texts, self._speakers = texts, speakers
        self._explain, self._has_warned = None, False
        with suppress(InputError):  # Results outlive their suite.
            explain = suite_type(result_set.setup.suite).explain
            if getattr(explain, "__func__", None) is not vars(Suite)["explain"].__func__:
                self._explain = explain

    def by_the_suite(self, trial: Trial, lines: Sequence[Sequence[Line]]) -> list[object]:
        """`lines` are by stage. Empty if the suite gives none, or cannot read this trial."""
        if not (self._explain and trial.measured and len(lines) == 2):
            return []
        play, evidence = self._journal.records(trial.stages)
        case, options = self._result_set.case_of(trial).content, self._result_set.setup.options
        attachments = self._journal.attachments(trial)
        record = TrialRecord(trial, case, options, play, evidence, lines[0], lines[1], attachments)
        try:
            return self._blocks(self._explain(record))
        except Exception as error:  # The record may be older than the suite.
            if not self._has_warned:
                suite, kind = self._result_set.setup.suite, type(error).__name__
                logging.getLogger(__name__).warning(_UNEXPLAINED, suite, kind)
            self._has_warned = True
            return []

    def of_attachments(self, trial: Trial) -> list[object]:
        return self._blocks(list(map(block_of, self._journal.attachments(trial))))

    def _blocks(self, blocks: Sequence[Block]) -> list[object]:
        if not all(isinstance(block, Block) for block in blocks):
            raise TypeError("Suite.explain must return blocks.")
        return list(map(self._value, blocks))

    def _value(self, value: object) -> object:
        """Each text becomes its position. Empty fields are left out."""
        if isinstance(value, str):
            return self._texts[value]
        if isinstance(value, bool):
            return value
        if isinstance(value, Line):
            return [self._speakers[value.role, value.speaker], self._texts[value.text]]
        if isinstance(value, list | tuple):
            return list(map(self._value, value))
        if not is_dataclass(value):
            raise TypeError(f"A block cannot hold a {type(value).__name__}.")
        if isinstance(value, Image | Replay):
            self._texts.keep_whole(value.content)
        fields = vars(value).items()
        kept = {name: self._value(each) for name, each in fields if each or each is False}
        return kept | {"kind": type(value).__name__}
