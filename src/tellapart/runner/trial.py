"""One trial: play, examine, score. A stage that is stored is not done again."""

import random
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from tellapart.core import keys
from tellapart.core.cases import case_key
from tellapart.core.controls import ControlInput
from tellapart.core.errors import BudgetReached, InputError, Unmeasured
from tellapart.core.messages import Json, Reply, Request, Usage
from tellapart.core.players import PLAYER
from tellapart.core.tool_text import in_plain_text, with_calls
from tellapart.core.trial_context import TrialContext, Work
from tellapart.core.trials import EarlierPlay, Line, Spend, Stage, Trial, TrialId
from tellapart.runner.conversation import Conversation, Source
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant, without_models
from tellapart.runner.plan import Job
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal

_StageWork = Callable[[TrialContext], Awaitable[Json]]


class TrialRun:
    def __init__(
        self,
        setup: SuiteSetup,
        journal: Journal,
        player: Participant,
        job: Job,
        dispatcher: CallDispatcher | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Without a dispatcher it makes no call, and can only replay."""
        case, repeat, old = job
        self._setup, self._journal, self._case = setup, journal, case
        self._dispatcher, self._progress = dispatcher, progress
        self._in_play = {**setup.roles_in("play", "both"), PLAYER: player}
        self._id = TrialId(player.info.key, case_key(setup.name, case), repeat)
        self._spend: dict[str, Spend] = {}
        self._stages: list[str] = []
        self._played_at: str | None = None

        # A control reads the answers, so any edit to the case can change its play.
        played = case.content() if player.control else setup.suite.played_part(case)
        self._first_key = keys.play(setup.stored.play_key, player.info.key, case.id, played, repeat)
        self._is_redo = old is not None
        self._earlier = journal.earlier_plays(self._first_key)
        if old:
            latest = EarlierPlay(old.status, old.score, old.failure, old.reason, old.stages)
            self._earlier = (*old.earlier, latest)
        self._play_key = self._any_judge_key = keys.redone(self._first_key, self.times_redone)
        if setup.suite.is_judged_in_play:
            examine_key = setup.stored.examine_key
            self._play_key = keys.judged_play(self._any_judge_key, examine_key, self._id.case)
        self._record_key = keys.play_record(self._play_key)

    @property
    def times_redone(self) -> int:
        return len(self._earlier)

    def is_played(self) -> bool:
        """Whether it was ever played to its end, under any judge."""
        return any(map(self._journal.outcome, (self._record_key, self._any_judge_key)))

    def stages_left(self) -> tuple[str, ...]:
        """The stages of the roles that would still be called."""
        played = self._journal.outcome(self._record_key) or self._journal.outcome(self._play_key)
        if played is None:
            return ("both", "examine") if self.is_played() else ("play", "both", "examine")
        return () if self._journal.outcome(self._examine_key(played[0])) else ("examine",)

    async def run(self) -> Trial:
        suite, case, spec = self._setup.suite, self._case, self._setup.suite.score_spec
        try:
            key = await self._key_after_rereading()
            play = await self._stage("play", key, partial(suite.play, case), self._in_play)
            if suite.is_judged_in_play and not self._journal.outcome(self._any_judge_key):
                self._journal.save_record(self._any_judge_key, {})
            examine = partial(suite.examine, case, play)
            everyone = {**self._setup.roles, **self._in_play}
            evidence = await self._stage("examine", self._examine_key(play), examine, everyone)
        except Unmeasured as error:
            attempted = not isinstance(error, BudgetReached)
            return replace(self._unmeasured(str(error)), attempted=attempted)
        score = suite.score(case, play, evidence)
        low, high = spec.bounds
        if not (score.failure or low <= score.value <= high):
            # Once stored, it would stop every report.
            raise InputError(
                f"The suite {self._setup.name} scored the case {case.id!r} {score.value}, outside "
                f"its bounds, {low} to {high}. Correct its score or its bounds."
            )
        if self._is_redo:
            self._journal.save_earlier_plays(self._first_key, self._earlier)
        return replace(
            self._unmeasured(score.reason),
            status="failed" if score.failure else "scored",
            score=spec.worst if score.failure else float(score.value),
            failure=score.failure,
            metrics=score.metrics,
            labels=score.labels,
            series=score.series,
            attachments=self._journal.save_attachments(score.attachments),
        )

    async def _key_after_rereading(self) -> str:
        """A play from an earlier READER_VERSION is read again if that is free. Else it is kept."""
        old = self._journal.outcome(self._play_key)
        if old is None or self._journal.outcome(self._record_key):
            return self._record_key
        if not self._setup.can_replay:
            return self._play_key
        play = partial(self._setup.suite.play, self._case)
        try:
            stage = await self._perform("play", play, without_models(self._in_play))
        except Unmeasured:
            self._spend = {}
            return self._play_key
        self._journal.save_stage(self._record_key, stage, finished_at=old[2])
        return self._record_key

    def _examine_key(self, play: Json) -> str:
        return keys.examination(self._play_key, self._setup.stored.examine_key, self._id.case, play)

    def _unmeasured(self, reason: str) -> Trial:
        return Trial(
            self._id,
            self._setup.stored.key,
            "unmeasured",
            reason=reason,
            spend=self._spend,
            stages=tuple(self._stages),
            played_at=self._played_at,
            earlier=self._earlier,
        )

    async def _stage(
        self, name: str, key: str, work: _StageWork, roles: Mapping[str, Participant]
    ) -> Json:
        outcome = self._journal.outcome(key)
        if outcome is None:
            self._journal.save_stage(key, await self._perform(name, work, roles))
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
        self, name: str, work: _StageWork, roles: Mapping[str, Participant]
    ) -> Stage:
        transcript: list[Line] = []
        conversations = {
            role: self._conversation(role, each, transcript) for role, each in roles.items()
        }
        local = local_context(self._setup.name, self._setup.seed, self._journal, self._progress)
        context = replace(
            local, roles=conversations, rng=self._rng(name), play_key=self._any_judge_key
        )

        def spend() -> dict[str, Spend]:
            return {role: Spend.total(c.spends) for role, c in conversations.items() if c.spends}

        try:
            record = await work(context)
        except Unmeasured:
            self._spend |= spend()
            raise
        return Stage(record, transcript, spend())

    def _rng(self, purpose: str) -> random.Random:
        setup = self._setup
        seed = keys.trial_seed(setup.seed, setup.name, self._case.id, self._id.repeat, purpose)
        return random.Random(seed)

    def _conversation(self, role: str, speaker: Participant, lines: list[Line]) -> Conversation:
        player, _, repeat = self._id
        suite, task = self._setup.name, self._setup.suite.agent_task
        key = keys.conversation(suite, player, self._case.id, repeat, role, speaker.info.key)
        if speaker.info.is_agent and task and task.prepare:
            key = keys.conversation_in_folder(key, self._first_key)
        source = self._scripted(role, speaker) if speaker.control else self._journaled(speaker)
        return Conversation(role, keys.redone(key, self.times_redone), source, lines)

    def _scripted(self, role: str, speaker: Participant) -> Source:
        rng = self._rng(role)

        async def answer(_: str, request: Request) -> tuple[Reply, bool]:
            assert speaker.control
            text = speaker.control.answer(ControlInput(self._case, role, request.messages, rng))
            reply = Reply(text, usage=Usage(cost_usd=0.0))
            return with_calls(reply) if request.tools else reply, True

        return answer

    def _journaled(self, speaker: Participant) -> Source:
        model, dispatcher, is_exposed = speaker.model, self._dispatcher, False

        async def answer(key: str, request: Request) -> tuple[Reply, bool]:
            nonlocal is_exposed
            if (stored := self._journal.reply(key)) is not None:
                return stored, False
            if model is None or dispatcher is None:
                raise Unmeasured(
                    f"This needs a new call to {speaker.info.name}. "
                    "`tellapart run` goes on from here, with the same options."
                )
            dispatcher.refuse_if_stopped(model)
            if not is_exposed:
                self._journal.save_exposure(self._setup.name, self._case.id, speaker.info.provider)
                is_exposed = True
            if speaker.info.is_agent:
                request = replace(request, case=self._case)
            if request.tools and not model.takes_tools:
                reply = with_calls(await dispatcher.call(model, in_plain_text(request)))
            else:
                reply = await dispatcher.call(model, request)
            return self._journal.save_reply(key, reply), True

        return answer


def local_context(
    suite: str, seed: str, journal: Journal, progress: Callable[[str], None]
) -> TrialContext:
    """A context with a cache and nobody to ask. A trial adds its players and random numbers."""
    own_seed = keys.suite_seed(seed, suite)

    async def cache(name: str, work: Work) -> Json:
        key = keys.cache_entry(own_seed, name)
        while not (stored := journal.outcome(key)):
            journal.save_record(key, await work())
        return stored[0]

    return TrialContext({}, random.Random(own_seed), own_seed, cache, progress)
