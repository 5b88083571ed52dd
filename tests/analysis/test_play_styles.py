import io

import pytest
from rich.console import Console

from tellapart.analysis.control_checks import findings
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import summarise
from tellapart.core.players import PlayerInfo
from tellapart.core.trials import StoredCase, StoredSetup, Trial, TrialId
from tellapart.report.as_json import summary_json
from tellapart.report.html.page import render_html
from tellapart.report.markdown import render_markdown
from tellapart.report.terminal import print_summary
from tellapart.store import Database, Journal
from tellapart.suites.lateral.suite import SPEC

USUAL = {
    "answered": 30,
    "question_length": 18,
    "no_share": 0.5,
    "irrelevant_share": 0.05,
    "facts_per_yes": 0.4,
    "repeats": 0.5,
    "hypothesis_share": 0.2,
}


def summary_of(*games, scores=(1, 1)):
    trials = [
        Trial(
            TrialId("m", f"secret{n}", 1),
            "",
            "unmeasured" if score is None else "scored",
            score,
            metrics=USUAL | games[n % len(games)],
        )
        for n, score in enumerate(scores)
    ]
    cases = {t.id.case: StoredCase(t.id.case, {"id": t.id.case}) for t in trials}
    players = {"m": PlayerInfo("m", "m", None, "table", "", {})}
    setup = StoredSetup("", "lateral", "", "", {}, {}, SPEC)
    return summarise(ResultSet(setup, "table", False, cases, players, trials))


def style(summary):
    return summary_json(summary)["players"][0]["style"]


@pytest.mark.parametrize(
    ("metrics", "name"),
    [
        ({"facts_per_yes": 2, "hypothesis_share": 0.6, "no_share": 0.7}, "hypothesis-led"),
        ({"question_length": 9, "hypothesis_share": 0.05}, "divide and conquer"),
        ({"repeats": 8, "no_share": 0.7}, "fixated"),
        ({"irrelevant_share": 0.15, "question_length": 9}, "wandering"),
        ({"no_share": 2 / 3, "repeats": 0, "hypothesis_share": 0.6}, "hypothesis spray"),
        ({}, None),
        ({"irrelevant_share": 0.5, "answered": 2}, None),
        ({"facts_per_yes": None, "hypothesis_share": 0.6}, None),
    ],
)
def test_the_style_that_fits(metrics, name):
    found = style(summary_of(metrics))
    assert (found and found["name"]) == name


def test_an_incomplete_player_has_none():
    assert style(summary_of({"repeats": 8}, scores=(1, None))) is None


def test_every_form_gives_the_evidence():
    summary, evidence = summary_of({"repeats": 14}, {"repeats": 2}), "Repeats: 8 (at least 4)"
    assert style(summary) == {"name": "fixated", "evidence": evidence}
    terminal = io.StringIO()
    print_summary(Console(file=terminal, width=100), summary)
    page = render_html([summary], None, shareable=True)
    for form in (terminal.getvalue(), render_markdown([summary]), page):
        assert evidence in form


def test_a_control_with_another_style_fails_its_check():
    ranges = {"m": {"style:fixated": (1, 1), "style:wandering": (1, 1)}}
    with Database(None) as database:
        summary = summary_of({"repeats": 8, "irrelevant_share": 0.5})
        found = list(findings(summary, ranges, Journal(database)))
    assert [each.ok for each in found] == [True, False]


def test_cases_known_cold_are_named():
    warnings = summary_json(summary_of({"known_cold": 0}, {"known_cold": 1}))["warnings"]
    [known] = [each for each in warnings if each["kind"] == "known_cases"]
    assert known["cases"] == ["secret1"] and "secret" not in known["message"]
