"""-m and --charts, and what the commands pass on to the page."""

import pytest
from casebook import answer, case, write_cases
from loopback import Answer, Loopback

from tellapart.report.html import page


@pytest.fixture
def played(user):
    write_cases(user, case("x"), case("y"))
    with Loopback(lambda call: Answer(answer(), model=call.model)) as server:
        user.serve(server, "aldo", "bree", "cyd", settings='system = "Be brief."')
        assert user("run", "decisions", "-m", "aldo", "bree", "cyd").status == 0
        user.serve(server, "aldo", "bree", "cyd", settings='system = "Be kind."')
    return user


def test_no_form_names_a_hidden_player(played):
    assert "The instructions of cyd have been edited" in played("report").out
    for form in ([], ["--json"], ["--markdown", "-"], ["--html", "-"], ["--html", "-", "--share"]):
        done = played("report", "-m", "aldo", "--model", "bree", *form)
        assert "The instructions of bree have been edited" in done.out
        assert "1 player is hidden" in done.out and "cyd" not in done.out + done.err
    for names in (["-m", "aldo", "cyd"], ["decisions", "-m", "aldo", "cyd"]):
        assert set(played.players(*names)) == {"aldo", "cyd"}
    refused = played("report", "-m", "ald")
    assert refused.status and "no results of 'ald'. There are: aldo, bree and cyd." in refused.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--charts", "-"], "Name a folder"),
        (["--charts", "taken"], "Give --charts a folder"),
        (["--charts", "taken/in"], "Give --charts a folder"),
        (["--charts", "out", "--markdown", "out"], "--charts needs a folder"),
        (["--share"], "--charts DIR"),
    ],
)
def test_a_bad_place_for_charts_is_refused_first(user, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("mine")
    refused = user("compare", "absent.csv", *options)
    assert refused.status and words in refused.err and not refused.out


def test_the_page_is_given_the_command_that_writes_it_again(user, tmp_path, monkeypatch):
    table = tmp_path / "scores.csv"
    table.write_text("player,case,turns,kind\na,x,3,k\nb,x,4,k\n")
    monkeypatch.setattr(page, "html_parts", lambda *_, shareable, command: " ".join(command))
    given = f"compare {table} --score turns --lower-is-better --where kind=k --bounds 0 9.5"
    assert user(*given.split(), "--html", "-").out == given


def test_charts_alone_can_be_shared_and_name_no_hidden_player(played, tmp_path):
    assert played("report", "-m", "aldo", "bree", "--charts", tmp_path / "c", "--share").status == 0
    drawn = "".join(each.read_text(encoding="utf-8") for each in (tmp_path / "c").glob("*.svg"))
    assert "bree" in drawn and "cyd" not in drawn and "mine.json" not in drawn
