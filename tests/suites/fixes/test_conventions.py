"""Test files and test reports, as the usual tools lay them out."""

import pytest

from tellapart.suites.fixes.conventions import is_test, runnable
from tellapart.suites.fixes.junit import read_report

TESTS = """tests/a.py test/data/x.json pkg/test_a.py a_test.go src/a.test.tsx src/a.spec.js
src/__tests__/a.js src/__snapshots__/a.snap spec/a_spec.rb src/test/java/A.java src/FooTest.kt
App.Tests/A.cs pkg/testdata/a.txt t/a.t conftest.py pytest.ini jest.config.js app/tests.py
run_tests.sh test.js Tests/A.swift"""
SOURCE = """latest.py src/contest.js attest/a.go Latest.java src/protest_sign.rs spectrum/a.py
pyproject.toml package.json Makefile src/Request.php src/t/index.js core/score_spec.py
ColumnSpec.java numpy/testing/utils.py src/specs/loader.ts"""


def test_the_usual_conventions():
    assert [path for path in TESTS.split() if not is_test(path, ())] == []
    assert [path for path in SOURCE.split() if is_test(path, ())] == []


@pytest.mark.parametrize(
    "pattern", ["qa", "qa/", "./qa/*", "qa\\*", "*.chk", "qa/**/*.chk", "**/*.chk"]
)
def test_a_pattern_replaces_them(pattern):
    assert is_test("qa/a.chk", [pattern]) and is_test("qa/b/a.chk", [pattern])
    assert not is_test("tests/a.py", [pattern]) and not is_test("aqa/a.py", [pattern])


def test_helpers_and_data_are_not_handed_to_the_runner():
    python = ["tests/test_a.py", "tests/common.py", "tests/conftest.py", "tests/fixtures/a.sql"]
    assert runnable(python) == ["tests/test_a.py"]
    mocha = ["test/app.js", "test/res.send.js", "test/support/env.js", "test/fixtures/a.js"]
    assert runnable(mocha) == mocha[:2]


def test_a_report_may_be_a_folder_and_a_shared_name_passes_only_if_all_do(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<testsuites><testsuite name="run at 12:00"><testcase classname="A" name="x"/>'
        '<testcase classname="A" name="y"><failure message="1 != 2"/></testcase>'
        '<testcase classname="A" name="y"/><testcase classname="A" name="z"><skipped/></testcase>'
        '<testcase classname="A" name="w" status="notrun"/></testsuite></testsuites>'
    )
    (tmp_path / "b.xml").write_text(
        '<testsuites><testsuite name="g"><testcase classname="test" name="a&#10;b"/></testsuite>'
        "</testsuites>"
    )
    (tmp_path / "cut.xml").write_text("<testsuite><testcase name='q'/>")
    report = read_report(tmp_path)
    assert report.passed == {"A::x", "g::a b"}
    assert report.others == {"A::y": "1 != 2", "A::z": "skipped", "A::w": "skipped"}
    assert read_report(tmp_path / "cut.xml") is read_report(tmp_path / "absent") is None
