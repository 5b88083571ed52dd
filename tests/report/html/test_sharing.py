"""Shared output holds players' own names and numbers, and nothing else that is stored."""

import html
import json
import re
from dataclasses import asdict, replace

import pytest
from casebook import answer, case, write_cases
from loopback import Answer, Loopback

from tellapart.analysis import sharing
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import summarise
from tellapart.analysis.warnings import find_warnings
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import Chart
from tellapart.core.trials import Spend, StoredCase, StoredSetup, TrialId
from tellapart.report.html.page import render_html
from tellapart.report.markdown import render_markdown

SETTINGS = {
    "CANARYsetting": "CANARYvalue",
    "own_instructions": ["CANARYfile.md", "CANARYhash"],
    "own_tools": True,
    "seconds": 987654,
}


def forms(summary):
    return render_html([summary], None, shareable=True), render_markdown([summary])


def plain(text):
    return html.unescape(text).replace("\\", "")


def leaks(value):
    return set(re.findall(r"canary\w*|987,?654", str(value), re.IGNORECASE))


@pytest.fixture
def planted(riddles):
    """Every stored text has a marker of its own, but for the suite's words and plain names."""
    riddles.play("mine@low", 0).play("mine@high", 1).play("stopped", missing=2)
    riddles.play("qwen@CANARYbox:8000").play("local:/home/CANARYuser/CANARYweights")
    result_set = riddles.summary().result_set
    harnesses = {"stopped": "CANARYharness", "qwen@CANARYbox:8000": "codex agent"}
    players = {
        f"CANARYkey{name}": PlayerInfo(
            name,
            "CANARYmodel",
            info.effort if name.startswith("mine") else None,
            harnesses.get(name, "codex"),
            "CANARYprovider",
            SETTINGS,
        )
        for name, info in result_set.players.items()
    }
    roles = {
        role: asdict(PlayerInfo(name, "CANARYmodel", "max", "codex", "CANARYserver", SETTINGS))
        for role, name in (("host", "big@CANARYhost.lan"), ("judge", "local:~/CANARYjudge"))
    }
    ladder = Chart("ladder", "The ladder", "", legend=["turns"])
    spec = replace(result_set.setup.spec, charts=[*result_set.setup.spec.charts, ladder])
    options = {"CANARYoption": "CANARYchoice"}
    setup = StoredSetup(
        "CANARYsetup", "riddles", "CANARYplay", "CANARYexamine", options, roles, spec
    )
    spend = Spend(1, model_versions=("/CANARYversion.gguf", "CANARYversion2"))
    trials = [
        replace(
            trial,
            id=TrialId(f"CANARYkey{trial.id.player}", *trial.id[1:]),
            setup="CANARYsetup",
            failure="CANARYfailure" if trial.score == 0 else None,
            labels={**trial.labels, "turns": "CANARYlabel"},
            spend=dict.fromkeys(("player", "host", "judge"), spend),
            stages=("CANARYstage",),
            played_at="2026-01-05TCANARYtime",
        )
        for trial in result_set.trials
    ]
    cases = {
        key: StoredCase(key, each.content | {"twin": f"CANARY{key}", "drafted_by": ["CANARYmodel"]})
        for key, each in result_set.cases.items()
    }
    notes = [
        ResultWarning(
            "host_unmeasured", "The host big@CANARYhost.lan is new.", "CANARYremedy", shareable=True
        )
    ]
    return summarise(ResultSet(setup, "CANARYsource", False, cases, players, trials, 3, notes))


def test_no_marker_is_in_either_form_or_in_what_they_are_drawn_from(planted):
    assert len(leaks(render_html([planted], None, shareable=False))) > 10
    assert leaks(for_sharing([planted])) == set()
    for text in forms(planted):
        assert leaks(text) == set()
        for shown in ("qwen@[address 2]", "local:[path 1]", "judge local:[path 2]"):
            assert shown in plain(text)
        assert "The host big@[address 1] is new." in plain(text)
        assert "More effort helped mine: high is better than low" in text
    assert "<h3>mine by effort</h3>" in forms(planted)[0]


def test_the_numbers_and_every_warning_are_kept(planted):
    [(public, found)] = for_sharing([planted])

    def numbers(summary):
        verdicts = [replace(each, a="", b="", sentence="") for each in summary.verdicts]
        return verdicts, [(r.standing.score, r.standing.rank, r.metrics) for r in summary.rows]

    assert numbers(public) == numbers(planted)
    assert {each.kind for each in found} == {each.kind for each in find_warnings(planted)}
    messages = [each.message for each in found]
    assert "On mine@low: another model answered than the one that was asked for." in messages
    assert not [message for message in messages if "is not shown, since" in message]


@pytest.mark.parametrize("field", ["model", "provider", "settings", "harness"])
def test_a_new_warning_is_shown_only_if_it_needs_nothing_private(planted, monkeypatch, field):
    def careless(summary):
        row = summary.rows[0]
        return [
            ResultWarning("careless", f"{row.name} has {getattr(row.info, field)}."),
            ResultWarning("careful", f"{row.name} has {len(row.trials)} trials."),
        ]

    monkeypatch.setattr(sharing, "find_warnings", careless)
    assert [each.message for each in for_sharing([planted])[0][1]] == [
        "On mine@high: a note of the kind careless is not shown, "
        "since it may quote what is private.",
        "mine@high has 24 trials.",
    ]


def test_a_note_of_an_unknown_kind_is_not_quoted(riddles):
    riddles.play("a").notes = [ResultWarning("made_up", "CANARY")]
    for text in forms(riddles.summary()):
        assert not leaks(text) and "a note of the kind made_up" in plain(text)


@pytest.mark.parametrize("form", [["--markdown", "-"], ["--html", "-", "--share"]])
def test_a_real_run_is_shared_under_the_players_name_alone(user, form):
    write_cases(user, case("CANARYa"), case("CANARYb"), file="cases/decisions/CANARYfile.json")
    with Loopback(lambda call: Answer(answer(), model="/srv/CANARYweights.gguf")) as server:
        table = f'model = "tuned/CANARY/step900"\nbase_url = "{server.url}/CANARY"'
        user.write("tellapart.toml", f"[models.mine]\n{table}")
        assert user("run", "decisions", "-m", "mine@low", "mine@high").status == 0
    assert "The model is tuned/CANARY/step900." in json.dumps(user.report()["notes"])
    text = user("report", *form).out
    assert "whether more effort helps mine:" in text
    assert not leaks(text) and "127.0.0.1" not in text


@pytest.mark.parametrize("form", [["--markdown", "-"], ["--html", "-", "--share"]])
def test_a_table_is_shared_without_its_addresses(user, tmp_path, form):
    rows = [f"qwen@10.4.4.{n}:8000,CANARY{case},{n - 4}" for n in (4, 5) for case in range(20)]
    (tmp_path / "CANARY.csv").write_text("\n".join(["player,case,score", *rows]))
    text = user("compare", "CANARY.csv", *form).out
    assert "qwen@[address 2] is better than qwen@[address 1] on 20 cases" in plain(text)
    assert not leaks(text) and "10.4.4" not in text and "8000" not in text
