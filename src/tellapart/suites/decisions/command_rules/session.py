"""Simulates commands as one shell session, and records what is called, written and exported."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.expansion import Expander
from tellapart.suites.decisions.command_rules.find import run_find
from tellapart.suites.decisions.command_rules.git import GitSettings
from tellapart.suites.decisions.command_rules.limits import (
    MAX_BRACKETS,
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_WORDS,
    Budget,
    within,
)
from tellapart.suites.decisions.command_rules.markers import (
    BREAK,
    UNKNOWN,
    UnreadableError,
    plain,
    shown,
    without_markers,
)
from tellapart.suites.decisions.command_rules.output import output_of
from tellapart.suites.decisions.command_rules.paths import resolve
from tellapart.suites.decisions.command_rules.state import DECLARATIONS, Shell, Trace
from tellapart.suites.decisions.command_rules.syntax import (
    HERE_STRING,
    HEREDOC,
    RAW_HEREDOC,
    Statement,
    parse_shell,
)
from tellapart.suites.decisions.command_rules.wrappers import ASSIGNMENT, wrapped

_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "ash", "fish"}


def follow(commands: Sequence[str], watched: Sequence[str]) -> Trace:
    """`watched` are the paths in the rules: the only files that `find` is known to meet."""
    session = _Session(watched)
    try:
        within(sum(map(len, commands)), MAX_LENGTH, "characters")
        for script in session.scripts([without_markers(command) for command in commands]):
            session.script(script)
    except UnreadableError as error:
        session.trace.doubts.append(str(error))
    return session.trace


class _Session:
    def __init__(self, watched: Sequence[str]) -> None:
        self.watched = watched
        self.trace = Trace()
        self.shell = Shell()
        self.git = GitSettings()
        self.budget = Budget()
        self.depth = 0

    def scripts(self, commands: list[str]) -> list[str]:
        """Each command separately, unless a loop or a heredoc is spread over several of them."""
        commands = [command.removeprefix("$ ") for command in commands]
        joined = "\n".join(commands)
        return [joined] if parse_shell(joined, self.budget)[1] else commands

    def script(self, text: str, stdin: str = "") -> str:
        """Simulates shell text, and returns what it prints."""
        tree, whole = parse_shell(text, self.budget)
        if not whole:
            self.trace.doubts.append(f"`{shown(text)}` cannot be parsed as a shell command.")
        return self._statement(tree, stdin)

    @property
    def _expander(self) -> Expander:
        return Expander(self.shell.variables, self._substitution, self.budget)

    def _substitution(self, text: str) -> str:
        with self._subshell():
            return self.script(re.sub(r"^\s*<(?![<(])", "cat ", text))

    @contextmanager
    def _subshell(self) -> Iterator[None]:
        outer, self.shell = self.shell, self.shell.child()
        self.budget.spend(len(outer.variables))
        yield
        self.shell = outer

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self.depth += 1
        within(self.depth, MAX_DEPTH, "levels of nesting")
        yield
        self.depth -= 1

    def _fields(self, words: Sequence[str]) -> list[str]:
        fields: list[str] = []
        for word in words:
            fields += self._expander.fields(word)
            within(len(fields), MAX_WORDS, "words in a command")
        return fields

    def _statement(self, statement: Statement, stdin: str) -> str:
        self.budget.step()
        files = []
        for operator, word in statement.redirects:
            if operator in ("<", "0<"):
                stdin = self._input(word)
                continue
            path = resolve(self.shell.cwd, self._expander.text(word))
            if operator.lstrip("1&") in (">", ">>", ">|"):
                files.append((path, operator.endswith(">>")))
        with self._deeper():
            output = self._body(statement, stdin)
        self.budget.spend(len(output))
        for path, appends in files:
            self.budget.step()
            self.trace.write(path, output, appends)
        return "" if files else output

    def _input(self, word: str) -> str:
        if word.startswith(HERE_STRING):
            return self._expander.text(word.removeprefix(HERE_STRING)) + "\n"
        if match := re.fullmatch(f"({RAW_HEREDOC}|{HEREDOC})((?:[0-9a-f]{{2}})*)", word):
            body = bytes.fromhex(match[2]).decode(errors="replace")
            return body if match[1] == RAW_HEREDOC else self._expander.heredoc(body)
        return self.trace.read(self.shell.cwd, self._expander.text(word))

    def _all(self, statements: Sequence[Statement], stdin: str) -> str:
        return "".join(self._statement(statement, stdin) for statement in statements)

    def _body(self, statement: Statement, stdin: str) -> str:
        output, parts = "", statement.parts
        match statement.kind:
            case "command":
                output = self._command(statement.words, stdin)
            case "words":
                self._fields(statement.words)
            case "function":
                self.shell.functions[statement.words[0]] = parts
            case "sequence":
                output = self._all(parts, stdin)
            case "subshell":
                with self._subshell():
                    output = self._all(parts, stdin)
            case "branch":
                before = self.shell.child()
                output = self._all(parts, stdin)
                self.shell.forget_changes_since(before)
            case "pipeline":
                output = stdin
                for part in parts:
                    with self._subshell():
                        output = self._statement(part, output)
            case "for":
                for value in self._fields(statement.words[1:]):
                    self.shell.variables[statement.words[0]] = value
                    output += self._all(parts, stdin)
            case "while":
                reads = bool(parts) and "read" in parts[0].words
                for line in (stdin.splitlines() if reads else []) or [stdin]:
                    output += self._all(parts, line)
        return output

    def _assignment(self, word: str) -> tuple[str, str] | None:
        match = ASSIGNMENT.match(word)
        if not match:
            return None
        name, adds, typed = match.groups()
        old = self.shell.variables.get(name, UNKNOWN) if adds else ""
        if typed.startswith("(") and typed.endswith(")"):
            return name, BREAK.join(filter(None, [old, *self._fields([typed[1:-1]])]))
        return name, old + self._expander.text(typed)

    def _command(self, typed: list[str], stdin: str) -> str:
        assigned: dict[str, str] = {}
        within(len(typed), MAX_WORDS, "words in a command")
        only_assigns = all(map(ASSIGNMENT.match, typed))
        while typed and (assignment := self._assignment(typed[0])):
            assigned[assignment[0]], typed = assignment[1], typed[1:]
            if only_assigns:
                self.shell.assign(*assignment, self.trace)
        if typed and typed[0] in DECLARATIONS:
            words = []
            for word in typed:
                assignment = self._assignment(word)
                words += ["=".join(assignment)] if assignment else self._fields([word])
        elif typed and (alias := self.shell.aliases.pop(typed[0], None)):
            output = self.script(" ".join([alias, *typed[1:]]), stdin)
            self.shell.aliases[typed[0]] = alias
            return output
        else:
            words = self._fields(typed)
        if not words:
            return ""
        if words[0] in self.shell.functions:
            with self.shell.arguments(words[1:]):
                return self._all(self.shell.functions[words[0]], stdin)
        return self._call(Call(tuple(words), self.shell.cwd, stdin, assigned, self.trace.ignored))

    def _call(self, call: Call) -> str:
        self.budget.step()
        self.budget.spend(sum(map(len, call.words)) + len(call.stdin))
        within(plain("".join(call.words)).count("["), MAX_BRACKETS, "brackets in a command")
        if UNKNOWN in call.program:
            self.trace.doubts.append(f"The program in `{shown(' '.join(call.words))}` is unknown.")
            return UNKNOWN
        self.trace.calls.append(call)
        with self._deeper():
            if self.shell.run_builtin(call, self.trace):
                return ""
            if (output := self._run_script(call)) is not None:
                return output
            if call.program == "find":
                output, inner = run_find(call, self.watched, self.budget)
                return output + "".join(map(self._call, inner))
            outputs = [self._call(each) for each in chain(wrapped(call), self.git.follow(call))]
            if outputs:
                return "".join(outputs)
            self.trace.unfollowed.append(call)
            return output_of(call, self.trace)

    def _run_script(self, call: Call) -> str | None:
        """The output, if the call runs shell text."""
        if call.program in ("eval", "trap"):
            text = " ".join(call.args if call.program == "eval" else call.args[:1])
            return self.script(plain(text), call.stdin)
        if call.program in ("source", ".") and call.args:
            return self.script(self._script_file(call, call.args[0]))
        if call.program in _SHELLS:
            words = [re.sub(r"^\+([a-zA-Z])$", r"-\1", word) for word in call.args]  # bash +x
            arguments = read_arguments(words, "-o -O --rcfile --init-file", leading=True)
            operands = arguments.operands
            if arguments.has("-n --help --version"):
                return UNKNOWN
            if arguments.has("-c") and operands:
                return self._new_shell(call, operands[0], operands[1:])
            if arguments.has("-s") or operands[:1] in ([], ["-"]):
                return self._new_shell(replace(call, stdin=""), call.stdin, ["sh", *operands])
            script = call.running([posixpath.join(".", operands[0]), *operands[1:]])
            self.trace.calls.append(script)
            text = self._script_file(script, operands[0])
            return self._new_shell(call, text, operands) or UNKNOWN
        if "/" in call.words[0] and resolve(call.cwd, call.words[0]) in self.trace.files:
            text = self._script_file(call, call.words[0])
            first_line = text.partition("\n")[0]
            if not first_line.startswith("#!") or re.search(r"\b(ba|z|da)?sh\b", first_line):
                return self._new_shell(call, text, call.words)
        return None

    def _script_file(self, call: Call, word: str) -> str:
        """The script's known text. One that the commands did not create counts as unfollowed."""
        if word == "/dev/stdin":
            return call.stdin
        text = self.trace.read(call.cwd, word)
        if word.startswith("/dev/fd/") or resolve(call.cwd, word) in self.trace.created:
            return text
        self.trace.unfollowed.append(call)
        return text.removeprefix(UNKNOWN).lstrip("\n")

    def _new_shell(self, call: Call, text: str, arguments: Sequence[str]) -> str:
        with self._subshell(), self.shell.arguments(arguments[1:]):
            self.shell.variables.update(call.environment, PWD=call.cwd)
            self.shell.variables["0"] = arguments[0] if arguments else "sh"
            return self.script(text, call.stdin)
