"""One trial: play, examine, score. A stage that is stored is not done again."""

import random
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from tellapart.core import keys
from tellapart.core.cases import as_first_stored, case_key, first_id
from tellapart.core.controls import ControlInput
from tellapart.core.errors import BudgetReached, InputError, Unmeasured
from tellapart.core.messages import Json, Reply, Request, Usage
from tellapart.core.players import PLAYER
from tellapart.core.suite import CalibrationSuite
from tellapart.core.tool_text import in_plain_text, with_calls
from tellapart.core.trial_context import TrialContext
from tellapart.core.trials import EarlierPlay, Line, Spend, Stage, Trial, TrialId
from tellapart.runner.conversation import CallKeys, Conversation, Source
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.draws import Draws
from tellapart.runner.participants import Participant, without_models
from tellapart.runner.plan import Job
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Journal
from tellapart.store.results import calibrated_role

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
        first = as_first_stored(case)
        played = first.content() if player.control else setup.suite.played_part(first)
        self._first_key = keys.play(
            setup.stored.play_key, self._id.player, first.id, played, repeat
        )
        self._is_redo = old is not None
        self._earlier = journal.earlier_plays(self._first_key)
        if old:
            latest = EarlierPlay(old.status, old.score, old.failure, old.reason, old.stages)
            self._earlier = (*old.earlier, latest)
        self._play_key = self._any_judge_key = keys.redone(self._first_key, self.times_redone)
        if setup.suite.is_judged_in_play:
            examine_key = setup.stored.examine_key
            self._play_key = keys.judged_play(self._any_judge_key, examine_key, self._id.case)
        self._record_key = self._drawn_key = keys.play_record(self._play_key)
        if not setup.suite.is_judged_in_play:  # Such a play's key holds the seed already.
            self._drawn_key = keys.drawn(self._record_key, setup.seed)

    @property
    def times_redone(self) -> int:
        return len(self._earlier)

    def is_played(self) -> bool:
        """Whether it was ever played to its end, under any judge."""
        return bool(self._stored_play() or self._journal.outcome(self._any_judge_key))

    def stages_left(self) -> tuple[str, ...]:
        """The stages of the roles that would still be called."""
        if (played := self._stored_play()) is None:
            return ("both", "examine") if self.is_played() else ("play", "both", "examine")
        return () if self._journal.outcome(self._examine_key(played[1])) else ("examine",)

    async def drew_from_another_seed(self) -> bool:
        """For a play of format 1. It is replayed to find out."""
        if not (stored := self._stored_play()) or stored[0] == self._drawn_key:
            return False
        key, record, finished_at = stored
        if (replayed := await self._replay(key, finished_at)) != self._drawn_key:
            return replayed is None
        again = self._journal.outcome(self._drawn_key)
        return again is not None and again[0] != record

    async def run(self) -> Trial:
        suite, case, spec = self._setup.suite, self._case, self._setup.suite.score_spec
        try:
            play = self._use_stage(await self._play())
            if suite.is_judged_in_play and not self._journal.outcome(self._any_judge_key):
                self._journal.save_record(self._any_judge_key, {})
            evidence = self._use_stage(await self._examine(play))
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
            judged=self._journal.save_judged(score.judged) if score.judged else None,
        )

    def _stored_play(self) -> tuple[str, Json, str] | None:
        """Its key, its record and when it finished."""
        for key in dict.fromkeys((self._drawn_key, self._record_key, self._play_key)):
            if stored := self._journal.outcome(key):
                return key, stored[0], stored[2]
        return None

    async def _play(self) -> str:
        """Plays unless that is stored, and returns the stage's key."""
        if stored := self._stored_play():
            key, _, finished_at = stored
            is_current = key == self._record_key and self._journal.drew(key) is False
            if is_current or key == self._drawn_key:
                return key
            if replayed := await self._replay(key, finished_at):
                return replayed
        play = partial(self._setup.suite.play, self._case)
        return self._save_play(await self._perform("play", play, self._in_play, self._draws()))

    async def _replay(self, key: str, finished_at: str) -> str | None:
        """For a play from an earlier READER_VERSION, or from before draws were noted.

        If it cannot be replayed for free it stands, unless it drew: that was from another seed.
        """
        if not self._setup.can_replay:
            return key
        play, draws = partial(self._setup.suite.play, self._case), self._draws()
        try:
            stage = await self._perform("play", play, without_models(self._in_play), draws)
        except Unmeasured:
            self._spend = {}
            return None if draws.happened else key
        if key == self._record_key and not stage.drew:
            self._journal.save_drew(key, False)
        return self._save_play(stage, finished_at)

    def _save_play(self, stage: Stage, finished_at: str | None = None) -> str:
        key = self._drawn_key if stage.drew else self._record_key
        self._journal.save_stage(key, stage, finished_at)
        return key

    async def _examine(self, play: Json) -> str:
        key = self._examine_key(play)
        if not self._journal.outcome(key):
            examine = partial(self._setup.suite.examine, self._case, play)
            everyone = {**self._setup.roles, **self._in_play}
            stage = await self._perform("examine", examine, everyone, self._draws())
            self._journal.save_stage(key, stage)
        return key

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

    def _use_stage(self, key: str) -> Json:
        """Always read back, so that a resumed run sees exactly what this one does."""
        outcome = self._journal.outcome(key)
        assert outcome is not None
        record, spend, finished_at = outcome
        # A judge that also followed the play is counted once, from the later stage.
        self._spend |= spend
        self._stages.append(key)
        self._played_at = self._played_at or finished_at
        return record

    def _draws(self) -> Draws:
        return Draws(self._setup.name, self._setup.seed, self._journal)

    async def _perform(
        self, name: str, work: _StageWork, roles: Mapping[str, Participant], draws: Draws
    ) -> Stage:
        transcript: list[Line] = []
        conversations = {
            role: self._conversation(role, each, transcript, draws) for role, each in roles.items()
        }
        rng, is_agent = self._rng(name), roles[PLAYER].info.is_agent
        context = draws.context(self._progress, conversations, rng, self._any_judge_key, is_agent)

        def spend() -> dict[str, Spend]:
            return {role: Spend.total(c.spends) for role, c in conversations.items() if c.spends}

        try:
            record = await work(context)
        except Unmeasured:
            self._spend |= spend()
            raise
        return Stage(record, transcript, spend(), draws.happened)

    def _rng(self, purpose: str) -> random.Random:
        setup = self._setup
        seed = keys.trial_seed(
            setup.seed, setup.name, first_id(self._case), self._id.repeat, purpose
        )
        return random.Random(seed)

    def _conversation(
        self, role: str, speaker: Participant, lines: list[Line], draws: Draws
    ) -> Conversation:
        player, _, repeat = self._id
        suite, task = self._setup.name, self._setup.suite.agent_task
        key = keys.conversation(suite, player, first_id(self._case), repeat, role, speaker.info.key)
        if speaker.info.is_agent and task and task.prepare:
            seen = task.depends_on and keys.fingerprint(task.depends_on(self._case))
            key = keys.conversation_in_folder(key, seen or self._first_key)
        source = (
            self._scripted(role, speaker, draws)
            if speaker.control
            else self._journaled(role, speaker)
        )
        key = keys.redone(key, self.times_redone)
        title = calibrated_role(suite) if isinstance(self._setup.suite, CalibrationSuite) else role
        talk = Conversation(role, title, key, source, lines, speaker.info.instructions)
        if self._dispatcher and speaker.model:
            talk.note_reading = partial(self._dispatcher.note_reading, speaker.model, role)
        return talk

    def _scripted(self, role: str, speaker: Participant, draws: Draws) -> Source:
        rng, context = self._rng(role), draws.context(self._progress)

        async def answer(_: CallKeys, request: Request) -> tuple[Reply, bool]:
            assert speaker.control
            draws.note()
            seen = ControlInput(self._case, role, request.messages, rng, self._id.repeat, context)
            text = speaker.control.answer(seen)
            reply = Reply(text if isinstance(text, str) else await text, usage=Usage(cost_usd=0.0))
            return with_calls(reply) if request.tools else reply, True

        return answer

    def _journaled(self, role: str, speaker: Participant) -> Source:
        model, dispatcher, is_exposed = speaker.model, self._dispatcher, False

        async def answer(call: CallKeys, request: Request) -> tuple[Reply, bool]:
            nonlocal is_exposed
            key, stored = self._stored_reply(call, request)
            if stored is not None:
                return stored, False
            if model is None or dispatcher is None:
                raise Unmeasured(self._how_to_call(role, speaker.info.name))
            dispatcher.refuse_if_stopped(model)
            if not (is_exposed or speaker.info.is_scripted):
                self._journal.save_exposure(
                    self._setup.name, first_id(self._case), speaker.info.provider
                )
                is_exposed = True
            if speaker.info.is_agent:
                request = replace(request, case=self._case)
            if request.tools and not model.takes_tools:
                reply = with_calls(await dispatcher.call(model, in_plain_text(request)))
            else:
                reply = await dispatcher.call(model, request)
            return self._journal.save_reply(key, reply), True

        return answer

    def _how_to_call(self, role: str, name: str) -> str:
        way = "`tellapart run` goes on from here, with the same options."
        if role in self._setup.roles_in("examine", "both"):
            way = f"`tellapart rescore {self._setup.name} --{role} {name}` makes it."
        return f"This needs a new call to {name}. {way}"

    def _stored_reply(self, call: CallKeys, request: Request) -> tuple[str, Reply | None]:
        """The call's key, and its reply if it was ever paid for."""
        journal, play_key = self._journal, self._setup.stored.play_key
        if request.tools:
            reply = journal.reply(call.with_tools) or journal.format_1_reply(call.plain, play_key)
            return call.with_tools, reply
        reply = journal.reply(call.plain)
        if (
            reply
            and (reply.native or reply.calls)
            and journal.had_other_tools(call.plain, play_key)
        ):
            return call.with_tools, journal.reply(call.with_tools)
        return call.plain, reply
