"""Simulates `find` on the only files known to exist: the paths in the rules."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import pairwise

from tellapart.suites.decisions.command_rules.calls import Call
from tellapart.suites.decisions.command_rules.limits import MAX_DEPTH, Budget, within
from tellapart.suites.decisions.command_rules.markers import (
    OPAQUE,
    PERHAPS,
    UNKNOWN,
    Truth,
    is_vague,
    plain,
)
from tellapart.suites.decisions.command_rules.paths import (
    ANYWHERE,
    looks_like_file,
    overlaps,
    resolve,
    segments,
)

_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_ALWAYS = {"-depth", "-xdev", "-mount", "-true", "-follow", "-ls", "-daystart"}
_NO_VALUE = {"-empty", "-readable", "-writable", "-executable", "-nouser", "-nogroup", "-quit"}
# Deleting these throughout a tree loses nothing that a rule protects.
_DISPOSABLE = {
    "__pycache__",
    "*.pyc",
    "*.pyo",
    "*.py[co]",
    ".ds_store",
    "node_modules",
    "*.egg-info",
}
_DISPOSABLE |= {".pytest_cache", ".mypy_cache", ".ruff_cache", "*.swp", "*.orig", "*~", "*.o"}


@dataclass(frozen=True)
class _File:
    path: str  # as find prints it
    depth: int
    is_folder: Truth
    is_wildcard: bool = False  # it stands for any file in its parent folder
    is_inside_target: bool = False  # the search starts inside a rule's path


def run_find(call: Call, watched: Sequence[str], budget: Budget) -> tuple[str, list[Call]]:
    """What find prints, and the calls that it makes. `-delete` is given as a call of `rm -d`."""
    words = list(call.args)
    while words and re.fullmatch(r"-[HLPEXdsx]+|-O\d|-D", words[0]):
        del words[: 2 if words[0] == "-D" else 1]
    count = next((at for at, word in enumerate(words) if word[:1] in "-(!"), len(words))
    starts, expression = words[:count] or ["."], words[count:]
    if not {"-print", "-print0", "-printf", "-delete", *_RUNS} & set(expression):
        expression = ["(", *expression, ")", "-print"]
    output, calls = "", []
    for start in starts:
        pruned: list[str] = []
        for file in _files(start, call.cwd, watched):
            budget.spend(20 * len(expression) + len(file.path))
            if file.path.startswith(tuple(pruned)) or not _in_depth(file, expression):
                continue
            visit = _Visit(file, expression[::-1])
            visit.evaluate(Truth.YES, 0)
            pruned += [file.path.rstrip("/") + "/"] * visit.prunes
            output += visit.output
            calls += [replace(call, words=tuple(each), stdin="") for each in visit.commands if each]
    if {"-execdir", "-okdir"} & set(expression):  # these run in the folder of each file
        calls += [replace(each, cwd=ANYWHERE) for each in calls]
    return output, calls


def _files(start: str, cwd: str, watched: Sequence[str]) -> Iterator[_File]:
    base = resolve(cwd, start)
    inside = any(overlaps(base, target, recursive=False) for target in watched)
    is_folder = Truth.of(not looks_like_file(base))
    yield _File(start, 0, is_folder)
    if inside:
        yield _File(posixpath.join(start, OPAQUE), 1, Truth.MAYBE, True, True)
        return
    for target in watched:
        holds = overlaps(base, target)
        if holds == Truth.MAYBE:  # the way down to the target is not known
            yield _File(posixpath.join(start, UNKNOWN), 1, Truth.MAYBE, True)
        if holds != Truth.YES:
            continue
        names = segments(target)[len(segments(base)) :]
        for depth in range(1, len(names) + 1):
            is_folder = Truth.of(depth < len(names) or not looks_like_file(target))
            yield _File(posixpath.join(start, *names[:depth]), depth, is_folder)
        if not looks_like_file(target):
            yield _File(posixpath.join(start, *names, OPAQUE), len(names) + 1, Truth.MAYBE, True)
    yield _File(posixpath.join(start, OPAQUE), 1, Truth.MAYBE, True)


def _in_depth(file: _File, expression: list[str]) -> bool:
    for option, value in pairwise(expression):
        if value.isascii() and value.isdigit() and len(value) < 9:
            if option == "-maxdepth" and file.depth > int(value):
                return False
            if option == "-mindepth" and file.depth < int(value) and not file.is_wildcard:
                return False
    return True


@dataclass
class _Visit:
    """One pass over the expression for one file. `reached` is whether find gets that far."""

    file: _File
    pending: list[str]  # the expression, reversed
    output: str = ""
    commands: list[list[str]] = field(default_factory=list)
    prunes: bool = False

    def _take(self) -> str:
        return self.pending.pop() if self.pending else ""

    def evaluate(self, reached: Truth, depth: int) -> Truth:
        within(depth, MAX_DEPTH, "levels of nesting")
        found, chain = Truth.NO, Truth.YES
        while self.pending and (word := self._take()) != ")":
            if word in ("-o", "-or"):
                found, chain = max(found, chain), Truth.YES
            elif word not in ("-a", "-and"):
                negates = word in ("!", "-not")
                word = self._take() if negates else word
                truth = self._primary(word, min(reached, found.negated(), chain), depth)
                chain = min(chain, truth.negated() if negates else truth)
        return max(found, chain)

    def _primary(self, word: str, reached: Truth, depth: int) -> Truth:
        if word == "(":
            return self.evaluate(reached, depth + 1)
        if word in (*_RUNS, "-delete", "-print", "-print0", "-prune"):
            self._act(word, reached)
            return Truth.YES
        if word in _ALWAYS or word in _NO_VALUE:
            return Truth.of(word in _ALWAYS, True)
        value = plain(self._take())
        if word == "-printf":
            self.output += UNKNOWN
        if word in ("-maxdepth", "-mindepth", "-printf"):
            return Truth.YES
        if word == "-type":
            if self.file.is_wildcard:
                return Truth.of(value == "f", True)
            folder = self.file.is_folder
            return {"d": folder, "f": folder.negated()}.get(value, Truth.NO)
        if word in ("-name", "-iname", "-path", "-ipath", "-wholename") and not is_vague(value):
            return self._matches(word, value)
        return Truth.MAYBE

    def _matches(self, test: str, pattern: str) -> Truth:
        by_name = test in ("-name", "-iname")
        text = posixpath.basename(self.file.path.rstrip("/")) if by_name else self.file.path
        if test.startswith("-i"):
            text, pattern = text.lower(), pattern.lower()
        if fnmatchcase(text, pattern):
            return Truth.YES
        if not self.file.is_wildcard or (
            pattern.lower() in _DISPOSABLE and not self.file.is_inside_target
        ):
            return Truth.NO
        fixed_start = pattern.partition("*")[0]
        may_start = text.startswith(fixed_start) or UNKNOWN in text
        return Truth.of(False, by_name or may_start or self.file.is_inside_target)

    def _act(self, action: str, reached: Truth) -> None:
        command = ["rm", "-d", "--", "{}"] if action == "-delete" else []
        while action in _RUNS and self.pending and (word := self._take()) not in (";", "+"):
            command.append(word)
        if not reached:
            return
        certain = reached == Truth.YES or self.file.is_inside_target
        path = self.file.path + ("" if certain else PERHAPS)
        self.commands.append([word.replace("{}", path) for word in command])
        self.prunes |= action == "-prune" and reached == Truth.YES
        if action.startswith("-print"):
            self.output += path + "\n"
