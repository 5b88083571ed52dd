"""The demo's plans for one suite: its controls play, and then the stand-ins act as them."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from random import Random

from tellapart.core import keys
from tellapart.core.cases import Case, CaseSet, first_id
from tellapart.core.controls import ControlInput
from tellapart.core.messages import Json
from tellapart.core.players import PLAYER
from tellapart.core.trial_context import TrialContext
from tellapart.core.trials import Trial
from tellapart.runner.demo_choice import ControlPlays, difficulties
from tellapart.runner.demo_players import STAND_INS, Script, StandIn, StandInModel
from tellapart.runner.participants import Participant, control_players
from tellapart.runner.plan import Plan
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Results

_SEED = "2597"
"""Chosen for variety: a clear winner in one suite, and a cheap pick in another."""
_SPREAD_OF_FORM = 0.12
_MOST_CALLS_TO_REPEAT = 50
_REPEATS_OF_ONE_TASK = 3

_Chooser = Callable[[Case, TrialContext], str]
"""Is called as a trial begins, and names the control whose play it will be."""


class DemoPlans:
    def __init__(self, setup: SuiteSetup, case_set: CaseSet, results: Results) -> None:
        self._setup, self._case_set, self._results = setup, case_set, results
        self._controls = control_players(setup.suite)
        self._evidence: dict[str, Json] = {}
        self._seed = f"{_SEED} {setup.name}"
        self._difficulty = difficulties(case_set.cases, setup.suite.score_spec, Random(self._seed))

    def __iter__(self) -> Iterator[Plan]:
        """Each must be played before the next is asked for."""
        trials = {}
        for name, control in self._controls.items():
            yield (plan := self._control_plan(control))
            trials[name] = self._measured(plan, control)
        plays = ControlPlays(trials, self._setup.suite.score_spec)
        if plays.has_range:
            yield from (self._stand_in_plan(each, plays) for each in STAND_INS)

    def _control_plan(self, control: Participant) -> Plan:
        return Plan(self._sharing_work(lambda *_: control.info.name), self._case_set, [control])

    def _measured(self, plan: Plan, player: Participant) -> dict[str, Trial]:
        stored = plan.stored_trials(player.info.key, self._results).values()
        return {plan.cases[trial.id.case].id: trial for trial in stored if trial.measured}

    def _stand_in_plan(self, stand_in: StandIn, plays: ControlPlays) -> Plan:
        model, skill, setup = StandInModel(stand_in), stand_in.skill(self._seed), self._setup

        def choose(case: Case, context: TrialContext) -> str:
            # The context's generator tells repeats apart. A copy leaves it as the suite expects.
            luck = Random(f"{self._seed} {model.info.name} {copy(context.rng).random()}")
            difficulty = self._difficulty[case.id]
            margin = luck.gauss(skill, _SPREAD_OF_FORM) - difficulty
            name = plays.choose(case, margin, luck)
            control, expected = self._controls[name].control, setup.suite.estimate(case)[PLAYER]
            assert control
            # As in the control's own trial, so that one that guesses makes the same guess.
            rng = Random(keys.trial_seed(setup.seed, setup.name, first_id(case), 1, PLAYER))
            seen = ControlInput(case, PLAYER, (), rng, 1, replace(context, roles={}))
            output = (0.5 + difficulty) * expected.output_tokens / max(expected.calls, 1)
            model.follow(Script(control, seen, output, luck))
            return name

        player = Participant(model.info, model)
        return Plan(self._sharing_work(choose), self._case_set, [player], self._repeats)

    @property
    def _repeats(self) -> int:
        suite = self._setup.suite
        if suite.score_spec.repeat_unit:
            return _REPEATS_OF_ONE_TASK
        calls = sum(suite.estimate(case)[PLAYER].calls for case in self._case_set.cases)
        return 2 if calls <= _MOST_CALLS_TO_REPEAT else 1

    def _sharing_work(self, choose: _Chooser) -> SuiteSetup:
        """The same setup, but all who play a case as one control share the sandbox's slow work."""
        suite = self._setup.suite

        async def play(case: Case, context: TrialContext) -> Json:
            shared = keys.fingerprint(case.id, choose(case, context))
            return await suite.play(case, replace(context, play_key=shared))

        async def examine(case: Case, play: Json, context: TrialContext) -> Json:
            key = keys.fingerprint(case.id, play)
            # A judge is asked each time, so that every transcript has its words.
            if suite.roles or key not in self._evidence:
                self._evidence[key] = await suite.examine(case, play, context)
            return self._evidence[key]

        sharing = copy(suite)
        vars(sharing).update(play=play, examine=examine)
        return replace(self._setup, suite=sharing)
