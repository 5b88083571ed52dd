"""A suite with a judge, whose faults are never the player's."""

from typing import ClassVar

import pytest

from tellapart.core.cases import Case, CaseSet
from tellapart.core.messages import Message
from tellapart.core.players import PLAYER
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.suite import Conditions, Estimate, Options, Role, Score, Suite
from tellapart.runner.forecast import forecast
from tellapart.runner.participants import open_player
from tellapart.runner.plan import Plan
from tellapart.runner.run import Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.workspace.folder import Workspace


class Points(Options):
    points: float = 1


class Essay(Suite):
    score_spec = ScoreSpec(score="Passed", about="A judge reads an essay.")
    case_type = Case
    options_type = Points
    roles: ClassVar = {"judge": Role("who reads the essay")}

    def conditions(self):
        return Conditions(score={"points": self.options.points})

    def estimate(self, case):
        return dict.fromkeys((PLAYER, "judge"), Estimate(1, 10, 10))

    async def play(self, case, context):
        return {"essay": (await context.player.ask([Message("user", case.id)])).text}

    async def examine(self, case, play, context):
        reply = await context.roles["judge"].ask(
            [Message("user", f"{case.id}: {play['essay']}")],
            readable=lambda reply: reply.text in ("yes", "no"),
        )
        return {"passed": reply.text == "yes"}

    def score(self, case, play, evidence):
        return Score(self.options.points * evidence["passed"], "Judged.")


@pytest.fixture
def plan(lab):
    def plan(judge="b", points=1):
        suite, models = (
            Essay(Essay.options_type(points=points)),
            Workspace(lab.user.workspace).config.models,
        )
        suite_setup = SuiteSetup(
            "essay", suite, {"judge": open_player(judge, suite, models)}, "seed"
        )
        cases = CaseSet("essays", False, [Case(id=name) for name in "wxyz"])
        return Plan(suite_setup, cases, [open_player("a", suite, models)])

    return plan


@pytest.fixture
def database(lab):
    with Workspace(lab.user.workspace).database() as database:
        yield database


def test_an_unreadable_judge_leaves_trials_unmeasured_until_the_next_run(lab, plan, database):
    def asked():
        models = [call.model for call in lab.calls]
        lab.calls.clear()
        return models.count("a"), models.count("b")

    lab.server.respond = lambda call: (
        "yes" if call.messages[0][1].startswith("w") else "There is no way to say"
    )
    assert (Run(plan(), database).play(), asked()) == (3, (4, 1 + 3 * 3))
    assert "1 of 4 measured" in lab.warnings()["incomplete"]
    assert [trial["score"] for trial in lab.user.trials()] == [1, None, None, None]
    assert lab.user.players()["a"]["rank"] is None
    assert (Run(plan(), database).play(), asked()) == (3, (0, 3 * 3))

    lab.server.respond = lambda call: "no"
    assert (Run(plan(), database).play(), asked()) == (0, (0, 3))
    player = lab.user.players()["a"]
    assert (player["score"], player["usage"]["input_tokens"]) == (0.25, 40)
    assert player["helper_usage"]["judge"]["input_tokens"] == 10 * (10 + 9 + 3)


@pytest.mark.parametrize(("change", "calls"), [({"points": 0.5}, 0), ({"judge": "a"}, 4)])
def test_a_change_costs_only_its_own_stage_as_forecast(lab, plan, database, change, calls):
    lab.server.respond = lambda call: "yes"
    Run(plan(), database).play()
    lab.calls.clear()
    assert [line.calls for line in forecast(plan(**change), database)] == [0, calls]
    assert (Run(plan(**change), database).play(), len(lab.calls)) == (0, calls)
