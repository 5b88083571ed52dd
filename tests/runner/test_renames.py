"""A name is a label: changing it costs no call, and the history follows."""

import json
import sys

import pytest

BY_ID = """
from tellapart.plugin import Case, Message, Score, ScoreSpec, Suite

class Word(Case):
    level: int = 1

class Words(Suite):
    score_spec, case_type = ScoreSpec(score="Right"), Word

    async def play(self, case, context):
        return {"said": (await context.player.ask([Message("user", PROMPT)])).text}

    def score(self, case, play, evidence):
        return Score(1, "Right.")
"""


def name_models(lab, more="", **models):
    tables = (
        f'[models.{name}]\nmodel = "{model}"\nbase_url = "{lab.server.url}/v1"\n'
        for name, model in models.items()
    )
    lab.user.write("tellapart.toml", "".join(tables) + more)


def test_a_renamed_player_keeps_its_results_in_every_command(lab):
    lab.run("-m", "a@high", "-m", "b")
    name_models(lab, new="a", b="b")
    assert "a@high is now new@high" in lab.user("report").err
    assert set(lab.user.players()) == {"new@high", "b"}
    assert "new@high on c1" in lab.user("show", "decisions", "c1", "-m", "new@high").out
    assert lab.run("-m", "new@high").status == 0
    assert lab.calls == []


def test_a_dry_run_recognises_without_storing(lab):
    lab.run("-m", "a")
    name_models(lab, new="a")
    lab.write_cases(4, {0: {"id": "first"}})
    before = lab.stored_bytes()
    outcome = lab.run("-m", "new", "--dry-run", "--json")
    assert [each["calls"] for each in outcome.json["estimates"]] == [0]
    assert "a is now new" in outcome.err and "c0 is now first" in outcome.err
    assert lab.stored_bytes() == before


def test_the_letter_case_of_an_effort_makes_no_second_player(lab):
    lab.run("-m", "a@high")
    assert "a@high is now a@HIGH" in lab.run("-m", "a@HIGH").err
    assert (lab.calls, list(lab.user.players())) == ([], ["a@HIGH"])
    lab.run("-m", "a@high", "-m", "a@High")
    assert (lab.calls, len(lab.user.players())) == ([], 1)


def test_two_names_in_use_at_once_stay_two_players(lab):
    name_models(lab, a="a", again="a")
    lab.run("-m", "a")
    lab.run("-m", "again")
    assert (len(lab.calls), set(lab.user.players())) == (4, {"a", "again"})


def test_a_name_that_was_given_up_can_go_to_a_second_player_of_the_same_settings(lab):
    lab.run("-m", "a")
    name_models(lab, new="a")
    lab.run("-m", "new")
    name_models(lab, new="a", a="a")
    lab.run("-m", "a", "-m", "new")
    assert (len(lab.calls), set(lab.user.players())) == (4, {"a", "new"})
    lab.run("-m", "a", "-m", "new")
    assert lab.calls == []


def test_a_model_that_was_typed_out_is_found_under_a_name_and_back(lab, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{lab.server.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    lab.run("-m", "openai-chat:x")
    assert len(lab.calls) == 4
    lab.user.write("tellapart.toml", '[models.mine]\nmodel = "openai-chat:x"')
    for name in ("mine", "openai-chat:x", "mine"):
        lab.run("-m", name)
        assert (lab.calls, list(lab.user.players())) == ([], [name])


def test_a_command_without_a_model_can_be_renamed(lab, tmp_path):
    log = tmp_path / "log"
    command = json.dumps([sys.executable, "-c", f"open({str(log)!r}, 'a').write('x'); print(1)"])
    for name in ("old", "new"):
        lab.user.write("tellapart.toml", f"[models.{name}]\ncommand = {command}")
        lab.run("-m", name)
    assert (log.read_text(), list(lab.user.players())) == ("xxxx", ["new"])


def test_a_renamed_case_keeps_the_results_of_players_that_are_not_run(lab):
    lab.run("-m", "a", "-m", "b")
    before = lab.user.players()
    lab.write_cases(4, {2: {"id": "名前"}})
    assert "c2 is now 名前" in lab.run("-m", "a").err
    assert (lab.calls, lab.user.players(), lab.warnings().get("retired_cases")) == (
        [],
        before,
        None,
    )
    assert "b on 名前" in lab.user("show", "decisions", "名前", "-m", "b").out
    assert "Recognised" not in lab.run("-m", "a").err


def test_a_copy_of_a_case_beside_it_is_another_case(lab):
    lab.run("-m", "a")
    lab.write_cases(5, {4: {"request": "Do job #0."}})
    lab.run("-m", "a")
    assert [lab.job(call) for call in lab.calls] == [0]


def test_a_file_that_is_moved_and_edited_at_once_stays_one_set(lab):
    path = lab.user.workspace / "cases/decisions/mine.json"
    old = path.rename(lab.user.workspace / "old.json")
    lab.run("-m", "a", "-m", "b", "--cases", old)
    lab.write_cases(4, {0: {"request": "Do job #9."}})
    old.unlink()
    assert "old.json is now cases/decisions" in lab.run("-m", "a").err
    [only] = lab.user("report", "--json").json["suites"]
    assert (len(lab.calls), [each["measured"] for each in only["players"]]) == (1, [4, 3])


@pytest.mark.parametrize("is_run", [False, True])
def test_a_case_that_comes_back_with_another_label_finds_every_players_play(lab, is_run):
    lab.run("-m", "a", "-m", "b")
    lab.write_cases(3)
    lab.run("-m", "a")
    lab.write_cases(4, {3: {"id": "back", "decision": "ASK"}})
    if is_run:
        lab.run("-m", "a")
    a, b = lab.user.players().values()
    assert (lab.calls, b["measured"], b["score"]) == ([], 4, a["score"])
    assert a["score"] < 1


@pytest.mark.parametrize(("prompt", "calls"), [("case.id", 1), ("str(case.level)", 0)])
def test_an_id_that_a_suite_shows_to_the_player_is_no_label(lab, install_suite, prompt, calls):
    install_suite("words", "words_suite:Words", BY_ID.replace("PROMPT", prompt))
    for word in ("cat", "dog"):
        lab.calls.clear()
        lab.user.write("cases/words/mine.json", json.dumps([{"id": word}]))
        assert lab.user("run", "words", "-m", "a").status == 0
    assert len(lab.calls) == calls


def test_a_measured_host_stays_measured_when_it_and_the_puzzle_are_renamed(lab):
    lab.server.respond = lambda call: "no"
    probes = [{"question": "Was it wet?", "answer": "no"}]
    puzzle = {"story": "A hat.", "solution": "A snowman.", "probes": probes}
    for host, case in (("old", "hat"), ("new", "snow")):
        lab.calls.clear()
        name_models(lab, **{host: "host"})
        lab.user.write("cases/lateral/mine.json", json.dumps([{"id": case, **puzzle}]))
        assert "1 probe" in lab.user("check", "lateral", "--host", host).out
    assert lab.calls == []


@pytest.mark.parametrize("left", ["[]", "[{", "renumbered", "kept"])
def test_cases_that_go_to_another_file_under_new_ids_are_new_only_if_they_also_stay(lab, left):
    lab.run("-m", "a")
    name = "cases/decisions/mine.json"
    cases = json.loads((lab.user.workspace / name).read_text(encoding="utf-8"))
    moved = json.dumps([case | {"id": f"c{n + 1}"} for n, case in enumerate(cases)])
    lab.user.write(name, {"renumbered": moved, "kept": json.dumps(cases)}.get(left, left))
    lab.run("-m", "a", "--cases", lab.user.write("other.json", moved))
    assert len(lab.calls) == (4 if left == "kept" else 0)
