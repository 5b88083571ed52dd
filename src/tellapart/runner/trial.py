"""One trial: play, examine, score. A stage that is stored is not done again."""

import random
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from tellapart.core import keys
from tellapart.core.cases import Case, case_key
from tellapart.core.context import Table
from tellapart.core.controls import ControlInput
from tellapart.core.errors import InputError, Unmeasured
from tellapart.core.messages import Json, Reply, Request, Usage
from tellapart.core.players import PLAYER
from tellapart.core.tool_text import in_plain_text, with_calls
from tellapart.core.trials import EarlierPlay, Line, Spend, Stage, Trial, TrialId
from tellapart.runner.context import desk_for
from tellapart.runner.conversation import Conversation, Source
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal


class TrialRun:
    def __init__(
        self,
        suite_setup: SuiteSetup,
        journal: Journal,
        dispatcher: CallDispatcher,
        participant: Participant,
        case: Case,
        repeat: int,
        progress: Callable[[str], None] = lambda _: None,
        *,
        replaces: Trial | None = None,
    ) -> None:
        """Given the stored trial that it `replaces`, it plays anew."""
        self._suite_setup, self._journal, self._dispatcher, self._case = (
            suite_setup,
            journal,
            dispatcher,
            case,
        )
        self._participants = {**suite_setup.roles, PLAYER: participant}
        self._id = TrialId(participant.info.key, case_key(suite_setup.name, case), repeat)
        self._spend: dict[str, Spend] = {}
        self._stages: list[str] = []
        self._played_at: str | None = None
        # A control reads the answers, so any edit to the case can change its play.
        played = case.content() if participant.control else suite_setup.suite.played_part(case)
        self._first_key = keys.play(
            suite_setup.stored.play_key, participant.info.key, case.id, played, repeat
        )
        self._is_redo = replaces is not None
        self._earlier = journal.earlier_plays(self._first_key)
        if old := replaces:
            latest = EarlierPlay(old.status, old.score, old.failure, old.reason, old.stages)
            self._earlier = (*old.earlier, latest)
        self._play_key = self._played_key = self._of_this_play(self._first_key)
        if suite_setup.suite.is_steered:
            self._play_key = keys.judged_play(
                self._played_key, suite_setup.stored.examine_key, self._id.case
            )
        # Version 1 of the reader kept its plays under the play key itself.
        self._read_key = keys.play_record(self._play_key)
        self._desk = desk_for(
            suite_setup.name, suite_setup.seed, journal, progress, self._played_key
        )

    @property
    def times_redone(self) -> int:
        return len(self._earlier)

    def is_played(self) -> bool:
        """Whether it was ever played to its end, whoever steered it."""
        return any(map(self._journal.outcome, (self._read_key, self._played_key)))

    def stages_left(self) -> tuple[str, ...]:
        played = self._journal.outcome(self._read_key) or self._journal.outcome(self._play_key)
        if played is None:
            return ("steer", "examine") if self.is_played() else ("play", "steer", "examine")
        return () if self._journal.outcome(self._examine_key(played[0])) else ("examine",)

    async def run(self) -> Trial:
        suite, case = self._suite_setup.suite, self._case
        try:
            play = await self._stage("play", await self._key_after_rereading(), self._play)
            if suite.is_steered and not self._journal.outcome(self._played_key):
                self._journal.save_stage(self._played_key, Stage({}, [], {}))
            evidence = await self._stage(
                "examine", self._examine_key(play), lambda table: suite.examine(case, play, table)
            )
        except Unmeasured as error:
            return self._unmeasured(str(error))
        score = suite.score(case, play, evidence)
        low, high = suite.score_spec.bounds
        if not (score.failure or low <= score.value <= high):
            # Once stored, it would stop every report.
            raise InputError(
                f"The suite {self._suite_setup.name} scored the case {case.id!r} {score.value}, outside "
                f"its card's bounds, {low} to {high}. Correct its score or its bounds."
            )
        if self._is_redo:
            self._journal.save_earlier_plays(self._first_key, self._earlier)
        return replace(
            self._unmeasured(score.reason),
            status="failed" if score.failure else "scored",
            score=suite.score_spec.worst if score.failure else float(score.value),
            failure=score.failure,
            metrics=score.metrics,
            labels=score.labels,
            series=score.series,
            attachments=self._journal.save_attachments(score.attachments),
        )

    def _of_this_play(self, key: str) -> str:
        """A redo has keys of its own, so it neither finds nor replaces the earlier replies."""
        return keys.redone(key, len(self._earlier))

    async def _play(self, table: Table) -> Json:
        return await self._suite_setup.suite.play(self._case, table)

    async def _key_after_rereading(self) -> str:
        """A play that an earlier reader made is read again if that is free. Else it stands."""
        old = self._journal.outcome(self._play_key)
        if old is None or self._journal.outcome(self._read_key):
            return self._read_key
        if not self._suite_setup.can_replay:
            return self._play_key
        unpaid = {
            role: replace(participant, model=None)
            for role, participant in self._participants.items()
        }
        try:
            stage = await self._perform("play", self._play, unpaid)
        except Unmeasured:
            self._spend = {}
            return self._play_key
        self._journal.save_stage(self._read_key, stage, finished_at=old[2])
        return self._read_key

    def _examine_key(self, play: Json) -> str:
        return keys.examination(
            self._play_key, self._suite_setup.stored.examine_key, self._id.case, play
        )

    def _unmeasured(self, reason: str) -> Trial:
        return Trial(
            self._id,
            self._suite_setup.stored.key,
            "unmeasured",
            reason=reason,
            spend=self._spend,
            stages=tuple(self._stages),
            played_at=self._played_at,
            earlier=self._earlier,
        )

    async def _stage(self, name: str, key: str, work: Callable[[Table], Awaitable[Json]]) -> Json:
        outcome = self._journal.outcome(key)
        if outcome is None:
            self._journal.save_stage(key, await self._perform(name, work, self._participants))
            # Read back, so that a resumed run sees exactly what this one does.
            outcome = self._journal.outcome(key)
            assert outcome is not None
        record, spend, finished_at = outcome
        # A judge that also followed the play is counted once, from the later stage.
        self._spend |= spend
        self._stages.append(key)
        self._played_at = self._played_at or finished_at
        return record

    async def _perform(
        self,
        name: str,
        work: Callable[[Table], Awaitable[Json]],
        participants: Mapping[str, Participant],
    ) -> Stage:
        transcript: list[Line] = []
        talks = {
            role: self._conversation(role, participant, transcript)
            for role, participant in participants.items()
        }

        def spend() -> dict[str, Spend]:
            return {role: Spend.total(talk.spends) for role, talk in talks.items() if talk.spends}

        try:
            record = await work(Table(talks, self._rng(name), self._desk))
        except Unmeasured:
            self._spend |= spend()
            raise
        return Stage(record, transcript, spend())

    def _rng(self, purpose: str) -> random.Random:
        suite_setup = self._suite_setup
        seed = keys.trial_seed(
            suite_setup.seed, suite_setup.name, self._case.id, self._id.repeat, purpose
        )
        return random.Random(seed)

    def _conversation(
        self, role: str, participant: Participant, transcript: list[Line]
    ) -> Conversation:
        trial_id = self._id
        origin = keys.conversation(
            self._suite_setup.name,
            trial_id.player,
            self._case.id,
            trial_id.repeat,
            role,
            participant.info.key,
        )
        source = (
            self._scripted(role, participant)
            if participant.control
            else self._journaled(participant)
        )
        return Conversation(role, self._of_this_play(origin), source, transcript)

    def _scripted(self, role: str, participant: Participant) -> Source:
        rng = self._rng(role)

        async def answer(_: str, request: Request) -> tuple[Reply, bool]:
            assert participant.control
            text = participant.control.answer(ControlInput(self._case, role, request.messages, rng))
            reply = Reply(text, usage=Usage(cost_usd=0.0))
            return with_calls(reply) if request.tools else reply, True

        return answer

    def _journaled(self, participant: Participant) -> Source:
        is_exposed = False

        async def answer(key: str, request: Request) -> tuple[Reply, bool]:
            nonlocal is_exposed
            if (stored := self._journal.reply(key)) is not None:
                return stored, False
            if participant.model is None:
                raise Unmeasured(
                    f"This needs a new call to {participant.info.name}. "
                    "`tellapart run` goes on from here, with the same options."
                )
            self._dispatcher.refuse_if_closed(participant.model)
            if not is_exposed:
                self._journal.save_exposure(
                    self._suite_setup.name, self._case.id, participant.info.provider
                )
                is_exposed = True
            if request.tools and not participant.model.takes_tools:
                reply = with_calls(
                    await self._dispatcher.call(participant.model, in_plain_text(request))
                )
            else:
                reply = await self._dispatcher.call(participant.model, request)
            return self._journal.save_reply(key, reply), True

        return answer
