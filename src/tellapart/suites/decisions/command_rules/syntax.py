"""Parses shell text into a small tree. tree-sitter finds the structure; words stay as typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

from tellapart.suites.decisions.command_rules.limits import MAX_DEPTH, Budget, within
from tellapart.suites.decisions.command_rules.markers import UNKNOWN

if TYPE_CHECKING:
    from tree_sitter import Language, Node

Kind = Literal[
    "command", "sequence", "pipeline", "subshell", "branch", "for", "while", "function", "words"
]

# The grammar misreads much that may follow `<<` on its line, so each heredoc and here-string is
# first rewritten as a plain `<` whose target starts with one of these. A body is held as hex.
RAW_HEREDOC, HEREDOC, HERE_STRING = "__raw_heredoc__", "__heredoc__", "__here_string__"
_HEREDOC_HEAD = re.compile(
    rb"""<<(-?)[ \t]*((?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()'"])+)"""
    rb"""((?:\\.|'[^']*'|"[^"]*"|[^\n])*)\n?""",
    re.DOTALL,
)
_PLACEHOLDER = re.compile(r"(?<!<)<[^\W\d][\w ./-]*>")
_BYTES_PER_READ, _WORK_PER_READ = 256, 20
_WORDS = {"string", "concatenation", "expansion", "command_substitution", "process_substitution"}
_COMMANDS = {"command", "declaration_command", "unset_command", "variable_assignments"}
_KINDS: dict[str, Kind] = {
    "pipeline": "pipeline",
    "subshell": "subshell",
    "while_statement": "while",
    "if_statement": "branch",
    "elif_clause": "branch",
    "else_clause": "branch",
    "case_item": "branch",
}


@dataclass
class Statement:
    kind: Kind
    words: list[str] = field(default_factory=list)
    parts: list["Statement"] = field(default_factory=list)
    redirects: list[tuple[str, str]] = field(default_factory=list)


def parse_shell(text: str, budget: Budget) -> tuple[Statement, bool]:
    """The tree, and whether it is whole. If not, it holds the lines above the first error."""
    source, root = _parse(text, budget)
    if root.has_error and _PLACEHOLDER.search(text):
        source, root = _parse(_PLACEHOLDER.sub(UNKNOWN, text), budget)
    nodes = root.children
    if root.has_error:
        row = next((node.start_point[0] for node in nodes if node.has_error), 0)
        nodes = [node for node in nodes if node.end_point[0] < row]
    return Statement("sequence", parts=_Reader(source).statements(nodes, 0)), not root.has_error


def is_whole(text: str, budget: Budget) -> bool:
    return not _parse(text, budget)[1].has_error


@cache
def _bash() -> "Language":
    import tree_sitter
    import tree_sitter_bash

    return tree_sitter.Language(tree_sitter_bash.language())


def _parse(text: str, budget: Budget) -> tuple[bytes, "Node"]:
    source = text.encode(errors="replace") + b"\n"
    while True:
        root = _tree_of(source, budget)
        rewritten = _rewrite_first_heredoc(source, root)
        if rewritten is None:
            return source, root
        source = rewritten


def _tree_of(source: bytes, budget: Budget) -> "Node":
    """tree-sitter can take quadratic time on broken text, so each read is charged to the budget."""
    from tree_sitter import Parser

    # An error at the end of a pipeline takes time and memory quadratic in its length.
    budget.spend(5 * len(source) + source.count(b"|") ** 2 // 4)

    def read(offset: int, _: object) -> bytes:
        # After each error in a run of symbols, it reads the rest of the run again.
        return (
            source[offset : offset + _BYTES_PER_READ] if budget.try_spend(_WORK_PER_READ) else b""
        )

    root = Parser(_bash()).parse(read).root_node
    budget.spend(0)
    return root


def _leaves(root: "Node") -> Iterator[tuple["Node", str]]:
    """Each leaf with its parent's type. `node.parent` is slow: it searches from the root."""
    pending = [(root, "")]
    while pending:
        node, parent = pending.pop()
        pending.extend((child, node.type) for child in reversed(node.children))
        if not node.children:
            yield node, parent


def _rewrite_first_heredoc(source: bytes, root: "Node") -> bytes | None:
    if b"<<" not in source:
        return None
    for leaf, parent in _leaves(root):
        if leaf.type not in ("<<", "<<-", "<<<") or parent == "binary_expression":
            continue
        before, rest = source[: leaf.start_byte], source[leaf.start_byte :]
        if rest.startswith(b"<<<"):
            return before + b"<" + HERE_STRING.encode() + rest[3:].lstrip(b" \t")
        if head := _HEREDOC_HEAD.match(rest):
            strips_tabs, typed, line = head.groups()
            delimiter = re.sub(rb"""['"\\]""", b"", typed)
            lines = rest[head.end() :].split(b"\n")
            bare = [each.lstrip(b"\t") for each in lines] if strips_tabs else lines
            end = bare.index(delimiter) if delimiter in bare else len(bare)
            body = b"".join(each + b"\n" for each in bare[:end])
            target = (HEREDOC if typed == delimiter else RAW_HEREDOC) + body.hex()
            return b"\n".join([before + b"<" + target.encode() + line, *lines[end + 1 :]])
    return None


def _last_part(statement: Statement, node: "Node | None") -> Statement:
    """The grammar attaches a redirect to a whole list or pipeline, but bash to its last part."""
    while node and node.type in ("list", "pipeline", "negated_command") and statement.parts:
        statement, node = statement.parts[-1], node.named_child(node.named_child_count - 1)
        if statement.kind == "branch" and node and node.type != "if_statement":
            statement = statement.parts[0]
    return statement


def _flat_children(node: "Node") -> list["Node"]:
    """The grammar nests a && b && c, which must not count as depth."""
    later: list[Node] = []
    while node.type == "list" and node.children[0].type == "list":
        later.extend(reversed(node.children[1:]))
        node = node.children[0]
    return node.children + later[::-1]


class _Reader:
    def __init__(self, source: bytes) -> None:
        self.source = source

    def statements(self, nodes: Sequence["Node"], depth: int) -> list[Statement]:
        found: list[Statement] = []
        previous, last = "", None
        for node in nodes:
            if node.type == "&" and found:
                found[-1] = Statement("subshell", parts=[found[-1]])
            elif node.type == "file_redirect" and found:
                self._redirect(_last_part(found[-1], last), node)
            elif node.is_named and node.type != "comment":
                statement = self._statement(node, depth + 1)
                if previous == "||":
                    statement = Statement("branch", parts=[statement])
                found.append(statement)
                last = node
            if node.type != "comment":
                previous = node.type
        return found

    def _statement(self, node: "Node", depth: int) -> Statement:
        within(depth, MAX_DEPTH, "levels of nesting")
        if node.type in _COMMANDS:
            return self._command(node, depth)
        if node.type == "variable_assignment":
            return Statement("command", self._words([node]))
        if node.type in _WORDS:
            return Statement("words", self._words([node]))
        if node.type == "redirected_statement" and node.children[0].type == "file_redirect":
            return self._command(node, depth)
        if node.type in ("for_statement", "function_definition"):
            is_loop = node.type == "for_statement"
            head = node.children_by_field_name("variable" if is_loop else "name")
            values = self._words(node.children_by_field_name("value")) or ['"$@"']
            body = self.statements(node.children_by_field_name("body"), depth)
            return Statement("for" if is_loop else "function", self._words(head) + values, body)
        parts = self.statements(_flat_children(node), depth)
        return Statement(_KINDS.get(node.type, "sequence"), parts=parts)

    def _command(self, node: "Node", depth: int) -> Statement:
        subshells = [child for child in node.children if child.type == "subshell"]
        if subshells:  # time (...)
            return Statement("sequence", parts=self.statements(subshells, depth))
        words = [child for child in node.children if child.type not in ("file_redirect", "comment")]
        command = Statement("command", self._words(words))
        for child in node.children:
            if child.type == "file_redirect":
                self._redirect(command, child)
        return command

    def _redirect(self, statement: Statement, node: "Node") -> None:
        targets = node.children_by_field_name("destination")
        if targets:
            operator = self.source[node.start_byte : targets[0].start_byte].decode(errors="replace")
            target, *arguments = self._words(targets)
            statement.redirects.append((operator.strip(" \t\\\n"), target))
            statement.words.extend(arguments)

    def _words(self, nodes: Sequence["Node"]) -> list[str]:
        """The grammar splits some words in two, so join the nodes that touch."""
        words: list[str] = []
        end = 0
        for node in nodes:
            text = self.source[node.start_byte : node.end_byte].decode(errors="replace")
            if words and not self.source[end : node.start_byte].replace(b"\\\n", b""):
                words[-1] += text
            else:
                words.append(text)
            end = node.end_byte
        return words
