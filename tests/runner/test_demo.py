"""The demo's stand-ins for models: really graded, priced, and the same in every run."""

from collections import Counter
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace
from typing import ClassVar

import pytest

from tellapart import plugin
from tellapart.actions.demo import demo
from tellapart.actions.stored_results import stored_results
from tellapart.analysis.effort import effort_groups
from tellapart.analysis.measures import latency
from tellapart.analysis.pick import pick
from tellapart.analysis.summary import summarise
from tellapart.core.cases import CaseSet
from tellapart.core.players import PLAYER, SCRIPTED
from tellapart.runner.control_plans import control_setup
from tellapart.runner.demo_choice import difficulties
from tellapart.runner.demo_plans import DemoPlans
from tellapart.runner.run import ProgressListener, Run
from tellapart.store import Database, Results


def demo_of(suite):
    """Its summary, and the providers that the report would say were sent its cases."""
    found = []

    def write(result_sets, journal, _):
        found.extend((summarise(each), each.cases_sent(journal)) for each in result_sets)

    forms = SimpleNamespace(check=lambda: None, write=write)
    feedback = SimpleNamespace(tell=print, progress=lambda: nullcontext(ProgressListener()))
    demo(suite, forms, feedback)
    return found[0]


def stand_ins(summary):
    rows = [row for row in summary.rows if row.info.harness == SCRIPTED]
    return {row.name.removeprefix("scripted:"): row for row in rows}


@pytest.fixture(scope="module")
def decisions():
    return demo_of("decisions")


def test_one_suite_has_a_clear_winner_and_a_player_that_is_dearer_and_worse(decisions):
    summary, _ = decisions
    rows = stand_ins(summary)
    best, dominated, cheaper = rows.pop("large@high"), rows["large@low"], rows["small@high"]
    assert [summary.outcome(best, row) for row in rows.values()] == ["better"] * 4
    assert cheaper.score > dominated.score and cheaper.cost_per_trial < dominated.cost_per_trial
    assert pick(summary).row is best


def test_in_another_the_top_cannot_be_told_apart_and_the_cheaper_is_the_pick():
    summary, _ = demo_of("prompts")
    rows = stand_ins(summary)
    assert summary.outcome(rows["small@high"], rows["large@high"]) == "unclear"
    assert pick(summary).row is rows["small@high"]
    assert {trial.id.repeat for trial in rows["small@high"].trials} == {1, 2}


def test_tokens_grow_with_effort_and_are_priced(decisions):
    groups = {tuple(group): group for group in effort_groups(decisions[0].rows)}
    assert groups.keys() == {("low", "high"), ("low", "medium", "high")}
    low, medium, high = (row.spend[PLAYER] for row in groups["low", "medium", "high"].values())
    assert low.usage.output_tokens < medium.usage.output_tokens < high.usage.output_tokens
    usage = high.usage
    fresh = usage.input_tokens - usage.cached_tokens
    bill = 3 * fresh + 0.3 * usage.cached_tokens + 15 * usage.output_tokens
    assert usage.cost_usd == pytest.approx(bill / 1e6) and latency(high) is None


def test_no_provider_is_said_to_have_seen_the_cases(decisions):
    assert not decisions[1]


def test_nobody_can_name_a_stand_in(user):
    user("init")
    outcome = user("run", "decisions", "-m", "scripted:large@high", "--dry-run")
    assert outcome.status and "scripted" in outcome.err


class Word(plugin.Case):
    difficulty: str = "medium"


class Typos(plugin.Suite[Word]):
    """Lower is better, and its best control is not its first."""

    score_spec = plugin.ScoreSpec("Typos", bounds=(0, 9), percent=False, higher_is_better=False)
    case_type = Word
    controls = (
        plugin.Control("wild", lambda _: "xxxxxxxxx"),
        plugin.Control("perfect", lambda _: ""),
        plugin.Control("slip", lambda _: "x"),
    )
    work: ClassVar = Counter()

    async def play(self, case, context):
        async def slow():
            self.work["play"] += 1
            return {}

        reply = await context.player.ask([plugin.Message("user", case.id)])
        await context.cache(context.play_key, slow)
        return {"said": reply.text}

    async def examine(self, case, play, context):
        self.work["examine"] += 1
        return {"typos": len(play["said"])}

    def score(self, case, play, evidence):
        return plugin.Score(evidence["typos"], "Counted.")


WORDS = [Word(id=f"w{number}") for number in range(12)]


def played(suite):
    suite.work.clear()
    with Database(None) as database:
        setup, cases = control_setup("typos", suite, {}), CaseSet("samples", True, WORDS)
        for plan in DemoPlans(setup, cases, Results(database)):
            Run(plan, database).play()
        return summarise(stored_results(database, None)[0])


def test_an_outside_suite_needs_only_its_controls():
    rows = stand_ins(played(Typos(plugin.Options())))
    scores = Counter(trial.score for row in rows.values() for trial in row.trials)
    assert scores[0] > scores[1] > scores[9] > 0
    assert rows["large@high"].score < rows["large@low"].score
    assert Typos.work == {"play": 3 * len(WORDS), "examine": 3 * len(WORDS)}

    def results(rows):
        return {n: {t.id: (t.score, t.spend) for t in row.trials} for n, row in rows.items()}

    assert results(stand_ins(played(Typos(plugin.Options())))) == results(rows)


def test_no_stand_in_plays_where_the_controls_score_alike():
    suite = Typos(plugin.Options())
    suite.controls = suite.controls[:1]
    assert [row.name for row in played(suite).rows] == ["control:wild"]


def test_a_case_that_is_called_hard_is_harder():
    cases = [Word(id=f"{word}{n}", difficulty=word) for word in ("easy", "hard") for n in range(20)]
    found = list(difficulties(cases, Typos.score_spec, Random(0)).values())
    assert sum(found[:20]) + 4 < sum(found[20:])
