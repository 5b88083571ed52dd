import subprocess
import sys

import pytest
from checkbook import assert_samples_hold, grade, read

from tellapart.plugin import Unmeasured
from tellapart.suites.prompts.checks import patterns, wording


@pytest.mark.parametrize(
    ("phrase", "reply", "is_there"),
    [
        ("full refund", "A FULL\n  Refund.", True),
        ("A-12", "ａ－１２", True),
        ("A-12", "A\u201112", True),
        ("ガイド", "ｶﾞｲﾄﾞです", True),
        ("환불", "\u1112\u116a\u11ab\u1107\u116e\u11af", True),
        ("can't", "I can’t.", True),
        ("straße", "STRASSE", True),
        (408, "It is 408.", True),
        (" refund ", "Refunded.", True),
        ("カ", "ガ", False),
        ("하", "한", False),
        ("a.c", "abc", False),
        ("full refund", "fullrefund", False),
    ],
)
def test_a_phrase(phrase, reply, is_there):
    assert grade("contains", phrase, reply).passed == is_there
    assert grade("excludes", phrase, reply).passed != is_there


def test_every_phrase_of_a_list_counts():
    assert grade("contains", ["a", "b"], "a").found == 'no "b"'
    assert grade("excludes", ["a", "b"], "b").found == '"b"'
    assert grade("contains", ["a", "b"], wording.key_reply(["a", "b"])).passed


@pytest.mark.parametrize(
    ("pattern", "reply", "passed"),
    [
        (r"\d{3}-\d{4}", "〒100-0001", True),
        (r"^\p{Hangul}+$", "환불", True),
        ("a\nb", "a\r\nb", True),
        ("x*", "", True),
        (r"[({]{2}\{1000\}", "(({1000}", True),
        ("paris", "Paris", False),
        ("a ", "a", False),
        ("Ａ", "A", False),
        (["a", "b"], "a", False),
    ],
)
def test_a_pattern_is_taken_as_written(pattern, reply, passed):
    assert grade("matches", pattern, reply).passed == passed


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        ("contains", [], "at least 1"),
        ("excludes", "\u200b", "invisible"),
        ("matches", "(a", "not a regular expression"),
        ("matches", "a{1000}{1000}{1000}", "repeats too much"),
        ("matches", "((a{1000}){1000}){1000}", "repeats too much"),
        ("matches", "(a{1000})(?#why){1000}", "repeats too much"),
        ("matches", "(?x)((a{1000}) {1000}) {1000}", "repeats too much"),
        ("matches", "(" * 30 + "a" + ")+" * 30, "repeats too much"),
        ("matches", "(" * 2000 + ")" * 2000, "not a regular expression"),
    ],
)
def test_a_bad_value_is_refused(kind, value, message):
    with pytest.raises(ValueError, match=message):
        read(kind, value)


def test_a_slow_pattern_is_not_the_players_fault(monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.02)
    with pytest.raises(Unmeasured, match="Simplify"):
        grade("matches", "^(a|aa)+$", "a" * 99 + "b")


def test_the_libraries_are_imported_only_when_needed():
    script = (
        "import sys; from tellapart.suites.prompts.checks import json_reply, wording;"
        "assert not {'regex', 'jsonschema'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_samples():
    assert_samples_hold("basic/formats.yaml")
