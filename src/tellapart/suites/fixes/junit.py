"""Reads JUnit XML, which nearly every test runner can write."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

from tellapart.suites.fixes.working_copy import is_regular

MAX_REPORT_BYTES = 100_000_000


@dataclass(frozen=True)
class Report:
    passed: set[str] = field(default_factory=set)
    others: dict[str, str] = field(default_factory=dict)
    """The tests that failed or were skipped, each with what it said."""


def read_report(path: Path) -> Report | None:
    """From a file, or a folder of them. None if there is no test in it. Links are not followed."""
    files = [path] if path.is_symlink() or not path.is_dir() else sorted(path.glob("*.xml"))
    report = Report()
    for file in files:
        with suppress(OSError, ParseError, ValueError, LookupError, RecursionError):
            if not is_regular(file) or file.stat().st_size > MAX_REPORT_BYTES:
                continue
            for name, test in _tests(parse(file).getroot(), ()):
                _add(report, name, test)
    # Tests may share a name. It has passed only if all of them have.
    report.passed.difference_update(report.others)
    return report if report.passed or report.others else None


def _tests(element: Element, suites: tuple[str, ...]) -> Iterator[tuple[str, Element]]:
    for child in element:
        if child.tag == "testcase":
            group = child.get("classname", "")
            # Node's runner calls every class "test", and names the groups in nested suites.
            parts = (*(suites if group in ("", "test") else [group]), child.get("name", ""))
            name = " ".join("::".join(filter(None, parts)).split())
            yield unicodedata.normalize("NFC", name) or "(no name)", child
        elif child.tag == "testsuite":
            yield from _tests(child, (*suites, child.get("name", "")))


def _add(report: Report, name: str, test: Element) -> None:
    fault = next((each for each in test if each.tag in ("failure", "error", "skipped")), None)
    if fault is None and test.get("status") not in ("disabled", "notrun"):
        report.passed.add(name)
    elif fault is None or fault.tag == "skipped":
        report.others.setdefault(name, "skipped")
    else:
        report.others[name] = (fault.get("message") or fault.text or "failed").strip()
