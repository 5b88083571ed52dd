"""Has a model rewrite a task as a bug report, and refuses a text that quotes the fix."""

import re
from pathlib import Path

from tellapart.plugin import NO_REPLY, CaseWriter, Message, failure_of, final_text, in_thread
from tellapart.suites.fixes import conventions
from tellapart.suites.fixes.mining.task import commit_message, needs, with_needs
from tellapart.suites.fixes.patches import Patches, added_lines, readable
from tellapart.suites.fixes.project import Project
from tellapart.suites.tool_calls import shortened

PROMPT = (Path(__file__).parent / "rewrite.md").read_text(encoding="utf-8")
MOST_CALLS = 3
_TOKEN = re.compile(r"\w+|[^\w\s]")
_APOLOGY = re.compile(
    r"(I(['’]m| am) sorry|Sorry|I (can['’]t|cannot) (help|assist)|申し訳|죄송).{0,200}"
)
_FEWEST_TOKENS, _LONGEST_RUN = 4, 10
_MOST_CHARACTERS = 40_000


class Refused(Exception):
    pass


async def rewritten(project: Project, writer: CaseWriter) -> tuple[str, list[str]]:
    """The new task, and the model's names. Raises Refused or Unmeasured."""
    messages = [Message("system", PROMPT), Message("user", await in_thread(_material, project))]
    for _ in range(MOST_CALLS):
        reply = await writer.ask(project.case.id, messages)
        if failure := failure_of(reply):
            raise Refused(failure[1])
        text = final_text(reply.text).replace("\0", "").strip()
        if not text or _APOLOGY.fullmatch(text):
            fault = "The reply holds no report."
        elif quote := await in_thread(quoted_line, text, project):
            fault = f"The text quotes the fix: {quote}"
        else:
            names = dict.fromkeys(filter(None, (writer.info.model, reply.model_version)))
            return await in_thread(with_needs, text, project), list(names)
        again = f"{fault}\n\nWrite the whole report again, with behaviour only."
        messages = [*messages, Message("assistant", text or NO_REPLY), Message("user", again)]
    raise Refused(fault)


def _material(project: Project) -> str:
    def shown(patches: Patches) -> str:
        return shortened(readable(patches), _MOST_CHARACTERS)

    parts = {
        "The commit message": commit_message(project),
        "The tests that must turn green": "\n".join(project.case.must_pass[:50]),
        "The change to the tests": shown(project.tests),
        "The fix, which you must not give away": shown(project.fix),
    }
    return "\n\n".join(f"# {title}\n\n{text}" for title, text in parts.items() if text)


def quoted_line(text: str, project: Project) -> str | None:
    """A line of the fix that the text holds, whole or in a long run, however it is spaced.

    What the tests, the signatures or the parent's version of the file hold is no secret.
    """
    said = _spaced(text)
    open_to_all = _spaced("\n".join([*added_lines(project.tests), *needs(project)]))
    for path, patch in project.fix.items():
        if conventions.is_prose(path):
            continue
        known = open_to_all + _spaced(project.repository.text(project.case.base, path))
        for line in added_lines({path: patch}):
            tokens = _TOKEN.findall(line.strip().rstrip(";:{,"))
            if len(tokens) < _FEWEST_TOKENS or conventions.is_comment(line):
                continue
            # Without its first word, "return a + b" is still the fix.
            pieces = [tokens, *([tokens[1:]] if len(tokens) > _FEWEST_TOKENS else [])]
            pieces += [tokens[n : n + _LONGEST_RUN] for n in range(len(tokens) - _LONGEST_RUN + 1)]
            runs = (_spaced(" ".join(piece)) for piece in pieces)
            if any(run in said and run not in known for run in runs):
                return line.strip()
    return None


def _spaced(text: str) -> str:
    return f" {' '.join(_TOKEN.findall(text))} ".replace('"', "'")
