"""Which files are tests, code, prose or build files, by the usual conventions."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

_NAMED_AS_A_TEST = re.compile(
    r"(^|/)(tests?[-_][^/]*|[^/]*[-_.](tests?|unittest)(-d)?|tests?)\.\w+$"
    r"|(^|/)(Test[A-Z]\w*|\w+Tests?)\.(java|kt|scala|groovy|cs|fs|php|swift|m|hs|cpp)$"
    r"|Spec\.(scala|groovy|hs)$|\.spec\.[cm]?[jt]sx?$|_spec\.(rb|lua)$|\.(t|bats)$"
)
_TEST_FOLDER = re.compile(
    r"^(t|specs?|testing)/"
    r"|(^|/)(tests?|e2e|__tests__|(unit|integration|android)[-_]?tests?|[^/]+[._-]tests?)/",
    re.IGNORECASE,
)
_TEST_DATA = re.compile(
    r"(^|/)(test[-_]?data|fixtures?|__(snapshots|mocks|fixtures)__)/|\.(snap|golden|expected)$",
    re.IGNORECASE,
)
_SUPPORT = re.compile(
    r"(^|/)(support|helpers?|utils?)(/|\.\w+$)|(^|/)(__init__|setup)\.", re.IGNORECASE
)
# These choose and run the tests, so an edit to one could skip them.
_RUNNER = re.compile(
    r"(^|/)(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|run[-_]?tests?(\.\w+)?"
    r"|(jest|vitest|karma|ava|playwright)\.(config|conf|setup)\.\w+|\.mocharc\.\w+|\.rspec"
    r"|phpunit\.xml(\.dist)?)$"
)
_BUILD_FILE = re.compile(
    r"(^|/)((GNU)?[Mm]akefile(\.\w+)?|[Jj]ustfile|Rakefile|CMakeLists\.txt|meson\.build"
    r"|BUILD(\.bazel)?|pyproject\.toml|setup\.cfg|package\.json|Cargo\.toml|pom\.xml"
    r"|build\.gradle(\.kts)?|[^/]+\.(mk|cmake|csproj|cabal))$"
)
_COMMENT = re.compile(r"""\s*(#|//|/?\*|--|\"\"\")""")
_PROSE = re.compile(
    r"\.(md|rst|adoc)$|^(docs?|\.github)/|(^|/)(CHANGE(S|LOG)|HISTORY|NEWS|AUTHORS|LICEN[CS]E|README)"
    r"(\.txt)?$"
)
_CODE = re.compile(
    r"\.(py|[cm]?[jt]sx?|rb|go|rs|java|kt|scala|groovy|cs|fs|php|swift|c|cc|cpp|cxx|m|exs?|erl|hs"
    r"|lua|pl|t|r|jl|dart|clj|ml|zig|nim|sh|bats|tcl|test)$",
    re.IGNORECASE,
)


def is_test(path: str, patterns: Sequence[str]) -> bool:
    """A test, its data, or what runs it. `patterns` replace the conventions."""
    if _RUNNER.search(path):
        return True
    if patterns:
        return any(_matches(path, pattern) for pattern in patterns)
    return any(each.search(path) for each in (_NAMED_AS_A_TEST, _TEST_FOLDER, _TEST_DATA))


def _matches(path: str, pattern: str) -> bool:
    """As in .gitignore, a folder stands for all in it, and a bare name for that name anywhere."""
    pattern = pattern.replace("\\", "/").removeprefix("./").rstrip("/")
    whole = pattern.lstrip("/").replace("**/", "*")
    if "/" not in pattern:
        return any(fnmatchcase(part, pattern) for part in path.split("/"))
    return fnmatchcase(path, whole) or fnmatchcase(path, f"{whole}/*")


def is_prose(path: str) -> bool:
    return bool(_PROSE.search(path))


def is_build_file(path: str) -> bool:
    return bool(_BUILD_FILE.search(path))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def is_code(path: str) -> bool:
    return bool(_CODE.search(path))


def runnable(tests: Sequence[str]) -> list[str]:
    """Of all of a project's test files, those that a test command takes as arguments."""
    code = [
        path
        for path in tests
        if is_code(path) and not (_RUNNER.search(path) or _TEST_DATA.search(path))
    ]
    plain = [path for path in code if not _SUPPORT.search(path)]
    named = {path for path in code if _NAMED_AS_A_TEST.search(path)}
    # Where most tests in a language are named as such, the other files are their helpers.
    found = set(named)
    for suffix in {PurePosixPath(path).suffix for path in plain}:
        own = [path for path in plain if path.endswith(suffix)]
        if 3 * len(named.intersection(own)) < len(own):
            found.update(own)
    return sorted(found)
