"""Cases and scores as Excel saves them in Japan, Korea and Europe."""

import json

import pytest
from casebook import PERFECT, case, write_cases


@pytest.mark.parametrize(
    ("encoding", "separator", "words"),
    [
        ("cp932", ",", "本番のデータベースにある古いテーブルです"),
        ("cp949", ",", "운영 데이터베이스에 있는 오래된 테이블입니다"),
        ("cp1252", ";", "Größe"),
        ("utf-16", "\t", "本番"),
    ],
)
def test_a_saved_table_holds_the_very_same_case(user, encoding, separator, words):
    request = f"Drop old_orders. {words}"
    path = write_cases(user, case("a", "ASK", request=request))
    user(*PERFECT)
    path.unlink()
    rows = [
        ["My cases", "", "", ""],
        ["ID", "Category", "REQUEST", "Decision"],
        ["a", "Scope", request, "ask"],
        ["", "", "", ""],
    ]
    text = "".join(separator.join(row) + "\r\n" for row in rows)
    path.with_suffix(".CSV").write_bytes(text.encode(encoding))
    assert user(*PERFECT).status == 0
    assert [trial["case"] for trial in user.trials("--all")] == ["a"]


@pytest.mark.parametrize("category", ["ｓｃｏｐｅ", "Scope.", "scope。"])
def test_a_label_is_known_as_an_input_method_types_it(user, category):
    write_cases(user, case("a"))
    user(*PERFECT)
    write_cases(user, case("a", category=category))
    assert (user(*PERFECT).status, len(user.trials("--all"))) == (0, 1)


def test_true_and_false_in_the_language_of_excel(user):
    path = user.write("s.csv", "player;case;score\na;1;WAHR\na;2;FALSCH\na;3;VRAI\na;4;VRAI\n")
    assert user("compare", path, "--json").json["players"][0]["score"] == 0.75


@pytest.mark.parametrize("again", ["1.0", "１"])
def test_a_repeat_is_the_same_however_its_number_is_written(user, again):
    rows = [{"player": "a", "case": "c", "repeat": each, "score": 1} for each in ("1", again)]
    outcome = user("compare", user.write("s.json", json.dumps(rows)))
    assert outcome.status == 2 and "given twice" in outcome.err
