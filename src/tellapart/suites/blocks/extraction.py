"""Extracts a submission's files from a reply, however they are fenced and named."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from tellapart.plugin import final_text, last_object_with
from tellapart.suites.blocks.submission import MAIN_FILES, Files, is_safe_name, over_limit

_NAME = r"(?<![\w./\\~-])((?:[A-Za-z]:(?=[/\\]))?[\w./\\~-]{1,200}\.(?:html|m?js|css|json|svg))\b"
_NAMES = re.compile(_NAME, re.ASCII)
_PARENT_PATH = re.compile(r"(?<![\w./\\])(\.\.[/\\][\w./\\-]{1,200})", re.ASCII)
_FENCE = re.compile(r"(?P<before>(?:`?[^`~]){0,200}?)(?P<marks>`{3,}|~{3,})(?P<info>[^`]*)")
_UNDERSCORES = re.compile(r"\b(_{1,2})([\w./-]+\.[a-z]+)\1\b")
# If the whole reply is in a Markdown fence, the fences inside it hold the files.
_WRAPPER = re.compile(r"\A`{3,}(?:markdown|md)\s")
_TAG = re.compile(r"""\s*<(\w+) [^<>]*?(?:name|path)=["']([^"']+\.\w+|\.\.[^"']+)["'][^<>]*>\s*""")
_HEREDOC = re.compile(r"""\s*cat (?=.*>\s*["']?([^\s"'<>]+)).*<<-?\s*["']?(\w+)""")
_NAME_LINE = re.compile(rf"\W*(?:file(?:name)?\W+)?{_NAME}\W*", re.IGNORECASE | re.ASCII)
_COMMENT = re.compile(rf"\s*(?://|/\*|<!--)\W*?(?:file(?:name)?\W+?)?{_NAME}", re.I | re.ASCII)
_SIGNATURES = {
    "index.html": re.compile(r"\A\s*(?:<!--.{0,300}?-->\s*)?<[!a-z]", re.IGNORECASE | re.DOTALL),
    "bot.js": re.compile(r"\bexport\s+(?:[a-z]+\s+){1,2}createBot\b|\bexport\s*\{[^{}]*createBot"),
    "house.js": re.compile(
        r"\bexport\s+(?:[a-z]+\s+){1,2}createHouseBot\b|\bexport\s*\{[^{}]*createHouseBot"
    ),
    "rules.js": re.compile(
        r"\bexport\s+(?:[a-z]+\s+){1,2}tryRotate\b|\bexport\s*\{[^{}]*tryRotate"
    ),
}
_PAGE = re.compile(r"<!doctype|<html", re.IGNORECASE)
_MAX_LABEL_LENGTH = 400


@dataclass
class Extracted:
    files: dict[str, str] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    _ranks: dict[str, tuple[bool, bool]] = field(default_factory=dict)

    def add(self, name: str, text: str) -> None:
        name = name.removeprefix("./")
        if not is_safe_name(name):
            self.refusals.append(f"The file name {name[:80]!r} was refused.")
        # A later block replaces an earlier, unless it is only a snippet about that file.
        elif (rank := _completeness(name, text)) >= self._ranks.get(name, rank):
            self.files[name], self._ranks[name] = text, rank


def extract(reply: str) -> Extracted:
    text, found = _WRAPPER.sub("", final_text(reply)), Extracted()
    if limit := over_limit({"reply": text}):
        return Extracted({}, [limit])
    for name, content in _as_json(text) or list(_blocks(text)) or _unfenced(text):
        found.add(name, content)
    if limit := over_limit(found.files):
        return Extracted({}, [limit])
    return Extracted(_without_common_folder(found.files), found.refusals[:10])


def fenced(files: Files) -> str:
    """A reply that holds these files."""
    return "\n".join(f"{name}\n````\n{text}````\n" for name, text in files.items())


def _is_complete(name: str, text: str) -> bool:
    """Whether the text looks like all of that main file, not a snippet of it."""
    signature = _SIGNATURES.get(PurePosixPath(name).name)
    return bool(signature and signature.search(text))


def _completeness(name: str, text: str) -> tuple[bool, bool]:
    return _is_complete(name, text), name.endswith(".html") and bool(_PAGE.search(text))


def _as_json(text: str) -> list[tuple[str, str]]:
    is_json = text.startswith(("{", "```json"))
    files = (last_object_with("files", text) or {}).get("files") if is_json else None
    pairs = files.items() if isinstance(files, dict) else ()
    return [(name, content) for name, content in pairs if isinstance(content, str)]


def _blocks(text: str, *, is_nested: bool = False) -> Iterator[tuple[str, str]]:
    lines = iter(text.replace("\r\n", "\n").split("\n"))
    lead = ""
    for line in lines:
        label = _UNDERSCORES.sub(r"\2", line[:_MAX_LABEL_LENGTH])
        if tag := _TAG.fullmatch(label):
            body = _read_until(lines, re.compile(rf"\s*</{tag[1]}>\s*"))
            yield tag[2], re.sub(r"\A\s*```.*\n|```\s*\Z", "", body)
        elif heredoc := _HEREDOC.match(label):
            yield heredoc[1], _read_until(lines, re.compile(rf"\s*{heredoc[2]}\s*"))
        elif (fence := _opening_fence(label)) and not is_nested:
            marks, info = fence["marks"], fence["info"].strip()
            body = _read_until(lines, re.compile(rf"[ \t]*{marks}{marks[0]}*\s*"))
            body = textwrap.dedent(body) if line[0].isspace() else body
            if info in ("sh", "bash", "shell"):
                yield from _blocks(body, is_nested=True)
            elif several := _files_in_block(body):
                yield from several
            elif body and (name := _name_of(info, body, fence["before"].strip() or lead)):
                yield name, body
            lead = ""
        elif _NAMES.search(label) or _PARENT_PATH.search(label):
            # A heading that is just a file name beats later prose that mentions another file.
            lead = label if _NAME_LINE.fullmatch(label) or not _is_heading(lead) else lead


def _opening_fence(line: str) -> re.Match[str] | None:
    """Matches an opening fence, which starts its line or follows a file name."""
    fence = _FENCE.fullmatch(line)
    before = fence["before"].strip() if fence else ""
    return fence if not before or _NAME_LINE.fullmatch(before) else None


def _files_in_block(body: str) -> list[tuple[str, str]]:
    """The files in one code block, if it holds several complete ones, each under its name."""
    sections = _sections(body)
    complete = {name for name, text in sections if _is_complete(name, text)}
    return sections if len(complete) > 1 else []


def _is_heading(line: str) -> bool:
    return line.startswith("#") or bool(_NAME_LINE.fullmatch(line))


def _read_until(lines: Iterator[str], end: re.Pattern[str]) -> str:
    body = []
    for line in lines:
        if end.fullmatch(line):
            break
        body.append(f"{line}\n")
    return "".join(body)


def _name_of(info: str, body: str, lead: str) -> str | None:
    comment = _COMMENT.match(body[:_MAX_LABEL_LENGTH].partition("\n")[0])
    labelled = _PARENT_PATH.search(info) or _NAMES.search(info)
    if found := labelled or comment or _PARENT_PATH.search(lead) or _NAME_LINE.fullmatch(lead):
        return found[1]
    mentioned = [name for name in _NAMES.findall(lead) if name.lower() != "node.js"]
    complete = [name for name in _SIGNATURES if _is_complete(name, body)]
    fitting = [name for name in mentioned if PurePosixPath(name).name in complete]
    others = [name for name in mentioned if PurePosixPath(name).name not in MAIN_FILES]
    heading = mentioned if _is_heading(lead) else []
    return next(iter([*fitting, *heading, *complete, *others, *mentioned]), None)


def _unfenced(text: str) -> list[tuple[str, str]]:
    return _sections(text) or [(name, text) for name in _SIGNATURES if _is_complete(name, text)][:1]


def _sections(text: str) -> list[tuple[str, str]]:
    """Splits the text into files at each line that is only a file name."""
    sections: list[tuple[str, list[str]]] = []
    for line in text.splitlines():
        if len(line) < _MAX_LABEL_LENGTH and (name_line := _NAME_LINE.fullmatch(line)):
            sections.append((name_line[1], []))
        elif sections:
            sections[-1][1].append(f"{line}\n")
    return [(name, "".join(lines)) for name, lines in sections]


def _without_common_folder(files: dict[str, str]) -> dict[str, str]:
    tops = {name.partition("/")[0] for name in files}
    if len(tops) == 1 and all("/" in name for name in files):
        return {name.partition("/")[2]: text for name, text in files.items()}
    return files
