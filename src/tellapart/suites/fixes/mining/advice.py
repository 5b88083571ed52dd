"""What to tell a user whose repository has limits, or gave no case."""

import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tellapart.suites.fixes.cases import JUNIT, TESTS, Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.expectation import (
    FAILS_ON_THE_FIX,
    FLAKY,
    NO_REPORT,
    PASSES_ON_THE_PARENT,
    TOO_SLOW,
)
from tellapart.suites.fixes.mining.miner import Miner, Verdict
from tellapart.suites.tool_calls import with_status

_USUAL_MOUNTS = (".venv", "venv", "env", "node_modules", "vendor")
_LAST_LINES = 25
_BY_OUTPUT = {
    r"(?i)not found|no such file|no module named|cannot find (module|package)|cannot load such": (
        "Something that the tests need is missing. The sandbox has the commit's files and the "
        "system's programs, and nothing else: add --mount for each environment, toolchain or "
        "generated file, or use --image."
    ),
    r"(?i)name resolution|resolve host|network is unreachable|getaddrinfo|EAI_AGAIN|dns error": (
        "The sandbox has no network. Install everything first, mount it, and give the command its "
        "offline flag."
    ),
    r"(?i)read-only file system|EROFS": "Mounts are read-only. Point caches and output at /tmp.",
}
_BY_REASON = {
    NO_REPORT: f"Give {JUNIT} to the runner as its report's path: pytest --junitxml={JUNIT}",
    TOO_SLOW: f"Put {TESTS} in the command, to run only a commit's test files, or raise --timeout.",
    FLAKY: f"Put {JUNIT} in the command, so that a flaky test can be left out.",
    PASSES_ON_THE_PARENT: (
        "Check that the command runs the changed tests, that it exits with an error when one "
        "fails, and that it builds the code and does not run an installed copy."
    ),
}
_DOUBTS = {
    "the message claims no change of behaviour, yet a test turns green": re.compile(
        r"(?i)(refactor|chore|style|tests?|perf|wip|clean|tidy|simplif|bump)"
        r"|リファクタ|整理|리팩|정리"
    ).match,
    "the message joins several commits, and may describe a draft that was replaced": re.compile(
        r"(?m)^\* .*\n\n[\s\S]*^\* "
    ).search,
}


def limits_of(environment: Environment) -> Iterator[str]:
    repository = environment.repository
    head = repository.head()
    if environment.engine.image and environment.mounts:
        yield (
            f"The tests run on Linux, in the image {environment.engine.image}. A mount that was "
            "built for another system does not work there: put it in an image, and use --image."
        )
    if repository.is_partial:
        yield "This is a partial clone. If it lacks a commit's files, clone again without --filter."
    if repository.is_shallow:
        yield "This is a shallow clone. For older commits, run `git fetch --unshallow` in it."
    if repository.text(head, ".gitmodules"):
        yield "Submodules are left empty. If the tests need one, add its folder with --mount."
    if "filter=lfs" in repository.text(head, ".gitattributes"):
        yield "Files in Git LFS stay pointers, and a commit that changes one is dropped."


def on_tasks(cases: Sequence[Bug]) -> Iterator[str]:
    """For cases whose task no model has written."""
    if cases:
        yield (
            "A commit message often leaves out what the tests demand. Read the tasks, or add "
            "-m PLAYER to have a model rewrite them."
        )
    for doubt, is_so in _DOUBTS.items():
        if doubtful := [case.fix[:7] for case in cases if is_so(case.task)]:
            yield f"  Likely unfair, since {doubt}: {', '.join(doubtful)}"


def why_nothing(miner: Miner) -> Iterator[str]:
    """The output of a typical failure, and the likely remedies."""
    reasons = Counter(each.reason for each in miner.verdicts if each.reason in miner.examples)
    if not reasons:
        if not any(verdict.is_candidate for verdict in miner.verdicts):
            yield "No commit changes both source and tests. Name the test files with --tests GLOB."
        elif first := next((each for each in miner.verdicts if each.is_candidate), None):
            yield f"At {first.fix[:7]}, {first.reason}"
        return
    [(reason, _)] = reasons.most_common(1)
    yield from _failure_of(miner.examples[reason], miner)


def _failure_of(verdict: Verdict, miner: Miner) -> Iterator[str]:
    assert verdict.run
    ran = verdict.run.ran
    lines = with_status(ran.output, ran.status).split("\n")[-_LAST_LINES:]
    yield f"At {verdict.fix[:7]}, {verdict.reason}:"
    yield "\n".join(f"  {line[:300]}" for line in (f"$ {verdict.command}", *lines))
    if verdict.reason != FAILS_ON_THE_FIX:
        yield _BY_REASON.get(verdict.reason, "")
        return
    yield from (remedy for sign, remedy in _BY_OUTPUT.items() if re.search(sign, ran.output))
    if mounts := _likely_mounts(miner):
        yield f"Try: {' '.join(f'--mount {shlex.quote(str(path))}' for path in mounts)}"
    if JUNIT not in miner.template.test:
        yield f"If some tests always fail, put {JUNIT} or {TESTS} in the command to leave them out."


def _likely_mounts(miner: Miner) -> list[Path]:
    environment, folder = miner.environment, miner.template.repository_path
    tracked = environment.repository.files(environment.repository.head())
    found = [
        folder / name
        for name in _USUAL_MOUNTS
        if (folder / name).is_dir() and not any(path.startswith(f"{name}/") for path in tracked)
    ]
    first = next((word for word in miner.template.test.split() if "=" not in word), "")
    if (program := shutil.which(first)) and not re.match("/(usr|bin)/", program):
        home = Path(program).absolute().parent
        if home.parent.name == ".cargo":  # The rest of it holds the user's tokens.
            found += filter(
                Path.exists, (home, home.with_name("registry"), Path.home() / ".rustup")
            )
        elif home.name == "bin" and home.parent != Path.home():
            found.append(home.parent)
    return [path for path in dict.fromkeys(found) if path not in environment.mounts]
