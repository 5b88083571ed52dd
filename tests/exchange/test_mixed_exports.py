"""An export that is read back never pools or pairs different conditions without a word."""

import csv
import json
from pathlib import Path

import pytest
from casebook import answer, case, write_cases
from loopback import Loopback

ADDED = ("setup_key", "options", "case_key", "player_key", "player_setup", "terms")
PUZZLE = {"id": "p", "story": "A man hiccups.", "solution": "Fright cured him.", "facts": ["Fear."]}
STORED = Path(__file__).parents[1] / "store/formats/1/export.jsonl"


def respond(call):
    if call.model == "judge":
        return json.dumps({"credits": [{"fact": 1, "quote": "he afraid"}]})
    if call.model in ("host", "other"):
        return "yes" if call.messages[-1][1].endswith("afraid?") else "no"
    if "hiccups" not in str(call.messages):
        return answer()
    is_second_turn = len(call.messages) == 4
    return "Was he afraid?" if call.model.startswith("quick") and is_second_turn else "Was it day?"


@pytest.fixture
def server(user):
    with Loopback(respond) as server:
        user.serve(server, "a", "b", "quick", "quick2", "host", "other", "judge")
        yield server


@pytest.fixture
def lateral(user, server):
    user.write("cases/lateral/mine.json", json.dumps([PUZZLE]))

    def run(player, turns, host="host"):
        roles = ("--host", host, "--judge", "judge")
        assert user("run", "lateral", "-m", player, *roles, "--max-turns", turns).status == 0

    return run


@pytest.fixture(params=["jsonl", "csv"])
def export(request, user):
    def write(*options, name="out", old=False):
        """With `old`, as a release that recorded no setup wrote it."""
        path = Path(f"{name}.{request.param}")
        user("export", "--format", request.param, "--out", path, *options)
        if old:
            without_added_columns(path)
        return path

    return write


def without_added_columns(path):
    lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    is_csv = path.suffix == ".csv"
    rows = [
        {name: value for name, value in row.items() if not name.startswith(ADDED)}
        for row in (csv.DictReader(lines) if is_csv else map(json.loads, lines))
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        if is_csv:
            csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)


def refusal(outcome):
    assert (outcome.status, outcome.out) == (2, "")
    message = " ".join(outcome.err.split())
    assert "cannot be pooled" in message
    return message


def kinds(found):
    return {each["kind"] for each in found["warnings"] + found["notes"]}


def players(found):
    return sorted(each["player"] for each in found["players"])


def test_different_turn_limits_are_refused_and_one_can_be_chosen(user, lateral, export):
    lateral("a", 3)
    lateral("quick", 3)
    lateral("b", 5)
    message = refusal(user("compare", path := export()))
    assert "'options.max_turns' is '3' here but '5'" in message
    offered = message.split('"')[1]
    assert players(user("compare", path, "--json", "--where", offered).json) == ["b"]
    found = user("compare", path, "--json", "--where", "options.max_turns=3").json
    assert players(found) == ["a", "quick"] and "setup_unknown" not in kinds(found)


@pytest.mark.parametrize(("first", "second"), [("a", "b"), ("a", "quick"), ("quick", "quick2")])
def test_an_old_export_gives_its_turn_limits_away(user, lateral, export, first, second):
    lateral(first, 3)
    lateral(second, 6)
    assert "the same max_turns" in refusal(user("compare", export(old=True)))


def test_an_old_export_of_one_setup_is_read_with_a_warning(user, lateral, export):
    for player in ("a", "quick", "quick2"):
        lateral(player, 7)
    found = user("compare", export(old=True), "--json").json
    assert players(found) == ["a", "quick", "quick2"] and "setup_unknown" in kinds(found)
    assert (
        "does not say under which options"
        in user("compare", "--markdown", "-", export(old=True)).out
    )


def test_the_stored_export_of_the_first_release_is_read_a_suite_at_a_time(user):
    assert "'suite'" in refusal(user("compare", STORED))
    found = user("compare", STORED, "--where", "suite=lateral", "--json").json
    assert players(found) == ["solver"] and "setup_unknown" in kinds(found)


@pytest.mark.parametrize("old", [False, True])
def test_several_files_are_one_table_if_their_setup_is_one(user, lateral, export, old):
    paths = []
    for player, turns in (("a", 3), ("b", 3), ("quick", 4)):
        for each in user.workspace.glob("results.db*"):
            each.unlink()
        lateral(player, turns)
        paths.append(export(name=player, old=old and player != "b"))
    assert players(user("compare", *paths[:2], "--json").json) == ["a", "b"]
    message = refusal(user("compare", *paths[1:]))
    assert "max_turns" in message and paths[2].name in message


def test_a_host_that_changed_under_its_name_is_another_setup(user, server, lateral, export):
    lateral("a", 3)
    user.serve(server, "b", "host", "judge", settings="temperature = 0.5")
    lateral("b", 3)
    assert "'setup_key'" in refusal(user("compare", export()))


@pytest.mark.parametrize("old", [False, True])
def test_two_versions_of_a_case_are_not_paired(user, server, export, old):
    write_cases(user, case("x"))
    user("run", "decisions", "-m", "a")
    write_cases(user, case("x", request="Do something else."))
    user("run", "decisions", "-m", "b")
    assert "two cases of one name" in refusal(user("compare", export("--all", old=old)))
    [verdict] = user("compare", export(old=old), "--json").json["verdicts"]
    assert verdict["verdict"] == "incomplete"


@pytest.mark.parametrize("old", [False, True])
def test_two_sets_are_pooled_with_a_warning_unless_an_id_clashes(user, server, export, old):
    def run(name, player, *cases):
        path = write_cases(user, *cases, file=f"{name}.json")
        user("run", "decisions", "-m", player, "--cases", path)

    run("one", "a", case("x"))
    run("two", "a", case("y"), case("z"))
    found = user("compare", path := export(old=old), "--json").json
    assert found["cases"] == 3 and "several_case_sets" in kinds(found)
    found = user("compare", path, "--json", "--where", "source=two.json").json
    assert found["cases"] == 2 and "several_case_sets" not in kinds(found)
    run("three", "b", case("x", "ASK"))
    assert "two cases of one name" in refusal(user("compare", export(old=old)))


def test_a_player_that_changed_between_two_exports_is_not_pooled(user, server, export):
    write_cases(user, case("x"))
    user("run", "decisions", "-m", "a")
    before = export(name="before")
    user.serve(server, "a", settings="temperature = 0.5")
    user("run", "decisions", "-m", "a")
    assert "two players of one name" in refusal(user("compare", before, export()))


@pytest.mark.parametrize(("settings", "credited"), [("", True), ("max_tokens = 99", False)])
def test_effort_gets_the_credit_that_the_report_gives(user, server, export, settings, credited):
    write_cases(user, case("x"), case("y"))
    user("run", "decisions", "-m", "a@low")
    user.serve(server, "a", settings=settings)
    user("run", "decisions", "-m", "a@high")
    for found in (user.report(), user("compare", export(), "--json").json):
        assert ("effort" in kinds(found)) == credited


def test_stopping_early_keeps_its_wider_intervals(user, server, export):
    write_cases(user, *(case(f"c{number}") for number in range(40)))
    user("run", "decisions", "-m", "a", "control:always-ask", "--until-clear")
    found = user("compare", export(), "--json").json
    assert found["verdicts"] == user.report()["verdicts"] and "stopped_early" in kinds(found)


@pytest.mark.parametrize(
    ("where", "words"),
    [("player", "COLUMN=VALUE"), ("team=x", "no filled column"), ("player=c", "holds: 'a', 'b'")],
)
def test_a_choice_that_fits_nothing_says_what_there_is(user, where, words):
    Path("s.csv").write_text("player,case,score\na,x,1\nb,x,0\n")
    outcome = user("compare", "s.csv", "--where", where)
    assert outcome.status == 2 and words in " ".join(outcome.err.split())


def test_another_tools_source_and_options_are_not_read_as_conditions(user):
    Path("s.csv").write_text("player,case,score,source,options.k\na,x,1,web,1\nb,x,0,book,2\n")
    assert user("compare", "s.csv", "--json").json["warnings"] == []
