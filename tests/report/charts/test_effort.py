"""Effort gets credit only when nothing else differs."""

from dataclasses import replace

import pytest

from tellapart.analysis.effort import effort_findings
from tellapart.report.charts.trends import effort_sweeps
from tellapart.report.view import views_of


def change(riddles, name, **fields):
    riddles.players[name] = replace(riddles.players[name], **fields)


def findings_and_charts(riddles):
    summary = riddles.summary()
    findings = [each.message.partition(", at")[0] for each in effort_findings(summary)]
    plots = effort_sweeps(*views_of([summary], shareable=False))
    return findings, {plot.title: [mark.badge.name for mark in plot.marks] for plot in plots}


@pytest.fixture
def pair(riddles):
    return riddles.play("m@low", 0).play("m@high", 1)


def test_effort_alone_gets_credit(pair):
    assert findings_and_charts(pair) == (
        ["More effort helped m: high is better than low"],
        {"m by effort": ["m@low", "m@high"]},
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"model": "other"},
        {"harness": "codex"},
        {"provider": "elsewhere"},
        {"effort": None},
        *(
            {"settings": {"u": "CANARY", name: value}}
            for name, value in [
                ("temperature", 0),
                ("max_tokens", 64),
                ("extra_body", {"top_k": 1}),
                ("own_instructions", ["AGENTS.md", "0a"]),
                ("tools", False),
            ]
        ),
    ],
    ids=str,
)
def test_any_other_difference_takes_the_credit_away(pair, fields):
    change(pair, "m@high", **fields)
    assert findings_and_charts(pair) == ([], {})


def test_so_does_another_model_answering_under_the_same_id(pair):
    for trial in pair.trials:
        trial.spend["player"] = replace(trial.spend["player"], model_versions=(trial.id.player,))
    assert findings_and_charts(pair) == ([], {})


def test_two_groups_of_one_model_are_told_apart_by_their_names(pair):
    pair.play("quick", 1).play("slow", 0)
    for name, effort in (("quick", "low"), ("slow", "high")):
        change(pair, name, model="m", effort=effort, settings={"temperature": 1})
    assert findings_and_charts(pair) == (
        [
            "More effort helped m: high is better than low",
            "More effort hurt quick and slow: high is worse than low",
        ],
        {"m by effort": ["m@low", "m@high"], "quick and slow by effort": ["quick", "slow"]},
    )
