"""The simulated shell's state and builtins, and the trace of what a session did."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.expansion import PIPED_FILE
from tellapart.suites.decisions.command_rules.limits import MAX_LENGTH, within
from tellapart.suites.decisions.command_rules.markers import BREAK, OPAQUE, UNKNOWN
from tellapart.suites.decisions.command_rules.paths import HOME, ROOT, resolve
from tellapart.suites.decisions.command_rules.syntax import Statement

DECLARATIONS = {"export", "declare", "typeset", "local", "readonly"}
_USUAL_VARIABLES = {
    "PWD": ROOT,
    "HOME": HOME,
    "TMPDIR": "/tmp",
    "SHELL": "sh",
    "PYTHON": "python",
    "IFS": " \t\n",
} | dict.fromkeys(["USER", "RANDOM", "EDITOR", "PAGER"], OPAQUE)
_POSITIONS = ["@", *"123456789"]


@dataclass
class Trace:
    calls: list[Call] = field(default_factory=list)
    unfollowed: list[Call] = field(default_factory=list)  # calls that led to no other call
    writes: list[tuple[str, str]] = field(default_factory=list)  # path, text
    exports: list[tuple[str, str]] = field(default_factory=list)  # name, value
    doubts: list[str] = field(default_factory=list)  # why something may have been missed
    files: dict[str, str] = field(default_factory=dict)
    created: set[str] = field(default_factory=set)  # files whose whole content the session wrote
    ignored: tuple[str, ...] = ()

    def write(self, path: str, text: str, appends: bool) -> None:
        if path == "/dev/null":
            return
        self.writes.append((path, text))
        if path in (f"{ROOT}/.gitignore", f"{ROOT}/.git/info/exclude"):
            self.ignored = (*(self.ignored if appends else ()), *text.splitlines())
        if not appends:
            self.created.add(path)
        self.files[path] = (self.files.get(path, UNKNOWN + "\n") if appends else "") + text
        within(len(self.files[path]), MAX_LENGTH, "characters")

    def read(self, cwd: str, word: str) -> str:
        if piped := re.fullmatch(PIPED_FILE + "((?:[0-9a-f]{2})*)", word):
            return bytes.fromhex(piped[1]).decode(errors="replace")
        return "" if word == "/dev/null" else self.files.get(resolve(cwd, word), UNKNOWN)


@dataclass
class Shell:
    variables: dict[str, str] = field(default_factory=_USUAL_VARIABLES.copy)
    functions: dict[str, list[Statement]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)  # pushd's stack
    exported: set[str] = field(default_factory=set)
    shadowed: dict[str, str] = field(default_factory=dict)  # restored when a function returns
    exports_all: bool = False
    is_outermost: bool = True

    @property
    def cwd(self) -> str:
        return resolve("/", self.variables.get("PWD", UNKNOWN))

    def child(self) -> "Shell":
        return Shell(
            dict(self.variables),
            dict(self.functions),
            dict(self.aliases),
            list(self.folders),
            is_outermost=False,
        )

    def forget_changes_since(self, before: "Shell") -> None:
        """After a branch that may not have run, each variable that it changed is unknown."""
        for name, value in before.variables.items():
            if self.variables.get(name) != value:
                self.variables[name] = UNKNOWN

    @contextmanager
    def arguments(self, values: Sequence[str]) -> Iterator[None]:
        outer = {name: self.variables.get(name, UNKNOWN) for name in _POSITIONS}
        self._set_arguments(values)
        callers, self.shadowed = self.shadowed, outer
        yield
        self.variables.update(outer)
        self.shadowed = callers

    def _set_arguments(self, values: Sequence[str]) -> None:
        padded = [BREAK.join(values), *values, *[""] * len(_POSITIONS)]
        self.variables.update(zip(_POSITIONS, padded, strict=False))

    def assign(self, name: str, value: str, trace: Trace) -> None:
        self.variables[name] = value
        if self.is_outermost and (self.exports_all or name in self.exported):
            trace.exports.append((name, value))

    def run_builtin(self, call: Call, trace: Trace) -> bool:
        """Apply the call if it is a builtin that changes the shell."""
        arguments = read_arguments(call.args, "-d -p -n -t -u" if call.program == "read" else "")
        operands = arguments.operands
        if call.program in ("cd", "pushd", "popd"):
            self._change_folder(call.program, operands)
        elif call.program in DECLARATIONS:
            exports = arguments.has("-x") or (call.program == "export" and not arguments.has("-n"))
            for name, equals, value in (operand.partition("=") for operand in operands):
                if call.program == "local":
                    self.shadowed.setdefault(name, self.variables.get(name, UNKNOWN))
                if exports:
                    self.exported.add(name)
                if equals or name in self.variables:
                    self.assign(name, value if equals else self.variables[name], trace)
        elif call.program == "unset":
            self.variables.update(dict.fromkeys(operands, ""))
        elif call.program == "alias":
            self.aliases.update(operand.partition("=")[::2] for operand in operands)
        elif call.program in ("read", "mapfile", "readarray"):
            self._read(operands or ["REPLY"], call)
        elif call.program == "shift":
            self._set_arguments(self.variables.get("@", UNKNOWN).split(BREAK)[1:])
        elif call.program == "set":
            if call.args[:1] == ("--",):
                self._set_arguments(operands)
            self.exports_all |= arguments.has("-a") or "allexport" in operands
            self.exports_all &= "+a" not in operands
        else:
            return False
        return True

    def _change_folder(self, program: str, operands: list[str]) -> None:
        old = self.cwd
        if program == "popd":
            new = self.folders.pop() if self.folders else old
        elif operands == ["-"]:
            new = self.variables.get("OLDPWD", UNKNOWN)
        else:
            new = resolve(old, operands[0] if operands else HOME)
        if program == "pushd":
            self.folders.append(old)
        self.variables.update(PWD=new, OLDPWD=old)

    def _read(self, names: list[str], call: Call) -> None:
        line = call.stdin.partition("\n")[0]
        known = line and UNKNOWN not in line and call.program == "read"
        values = line.split(maxsplit=len(names) - 1) if known else []
        self.variables.update(zip(names, values + [UNKNOWN] * len(names), strict=False))
