"""A case's first task: the commit message, and what the tests need that nobody could guess."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.mining.signatures import Signature, signatures_in
from tellapart.suites.fixes.patches import added_lines
from tellapart.suites.fixes.project import Project

NO_MESSAGE = "The commit has no message. Describe the bug here."
_TRAILER = re.compile(
    r"^([\w-]+-(by|session)|Change-Id|Cc|git-svn-id):.*|^\(cherry picked from .*|^-{5,}$",
    re.I | re.M,
)
_WORD = re.compile(r"[^\W\d]\w+")
_STRING = re.compile(r"""(["'`])((?:(?!\1)[^\\\n]|\\.)*)\1""")
_REMARK = re.compile(r"\s(#|//)\s.*")
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|%[sdrv]")
_MOST_OF_A_KIND, _MOST_SEARCHED, _LONGEST_LINE = 30, 200, 1000


def first_task(project: Project) -> str:
    return with_needs(commit_message(project) or NO_MESSAGE, project)


def commit_message(project: Project) -> str:
    """Without the lines that name people."""
    message = project.repository.message(project.case.fix).replace("\r\n", "\n")
    lines = (line.rstrip() for line in _TRAILER.sub("", message).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def with_needs(text: str, project: Project) -> str:
    lines = "".join(f"\n- {line}" for line in needs(project, text))
    return f"{text}\n\nThe tests use these, which the code lacks:{lines}" if lines else text


def needs(project: Project, said: str = "") -> list[str]:
    """Without the names that have been `said`."""
    tests = "\n".join(added_lines(project.tests))
    used = set(_WORD.findall(tests))
    code = {path: each for path, each in project.fix.items() if not conventions.is_prose(path)}
    declared = [line for path in code for line in _declarations(project, path, used)]
    lines = (line[:_LONGEST_LINE] for line in added_lines(code))
    added = [_REMARK.sub("", line) for line in lines if not conventions.is_comment(line)]
    told = set(_WORD.findall(" ".join([said, *declared])))
    names = _new(project, sorted(_names(added) & used - told), "-w")
    messages = _new(project, list(dict.fromkeys(_messages(added, tests))))
    return [
        *declared[:_MOST_OF_A_KIND],
        *([f"the names {', '.join(f'`{name}`' for name in names)}"] if names[1:] else []),
        *(f"the name `{name}`" for name in names if not names[1:]),
        *(f'the text "{message}"' for message in messages),
    ]


def _declarations(project: Project, path: str, used: set[str]) -> Iterator[str]:
    before, after = (
        project.repository.text(c, path) for c in (project.case.base, project.case.fix)
    )
    known = {(each.owner, each.name, _words(each)) for each in signatures_in(before)}
    is_code = conventions.is_code(path)
    found = [
        each
        for each in (signatures_in(after) if is_code else ())
        if _is_used(each, used)
        # One that only lost or reordered something can be called as before.
        if not any(
            (owner, name) == (each.owner, each.name) and _words(each) <= words
            for owner, name, words in known
        )
    ]
    for each in dict.fromkeys(found):
        yield f"`{each.text}`, in {f'`{each.owner}` in ' if each.owner else ''}{path}"
    if after and not (before or found) and PurePosixPath(path).name.partition(".")[0] in used:
        yield f"the file {path}"


def _words(signature: Signature) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", signature.text))


def _is_used(signature: Signature, used: set[str]) -> bool:
    is_constructor = signature.name in ("__init__", "constructor", "initialize")
    return (signature.owner if is_constructor else signature.name) in used


def _names(lines: Sequence[str]) -> set[str]:
    """A text counts only if it is one word, such as a key or a flag."""
    code = (_STRING.sub(lambda text: " " if " " in text[2] else text[0], line) for line in lines)
    return {word for line in code for word in _WORD.findall(line) if len(word) > 2}


def _messages(lines: Sequence[str], tests: str) -> Iterator[str]:
    """Words that the fix prints or raises, and that a test looks for."""
    own = [
        piece.strip()
        for line in lines
        for _, text in _STRING.findall(line)
        for piece in _PLACEHOLDER.split(text)
    ]
    expected = [
        text for line in tests.split("\n") for _, text in _STRING.findall(line[:_LONGEST_LINE])
    ]
    for piece in own[:_MOST_SEARCHED]:
        if _is_a_phrase(piece) and piece in tests:
            yield piece
        else:
            yield from (text for text in expected if _is_a_phrase(text) and text in piece)


def _is_a_phrase(text: str) -> bool:
    return len(_WORD.findall(text)) > 1 or (len(text) > 3 and not text.isascii())


def _new(project: Project, texts: Sequence[str], *options: str) -> list[str]:
    """Those that occur nowhere in the parent."""
    texts = texts[:_MOST_SEARCHED]
    known = set(project.repository.search(project.case.base, texts, "-oh", *options))
    return [text for text in texts if text not in known][:_MOST_OF_A_KIND]
