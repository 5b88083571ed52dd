"""Reads a config's prompts, and makes one into what a case sends."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tellapart.plugin import InputError, Json, as_list, quoted, read_records
from tellapart.suites.prompts.promptfoo import yaml_dialect
from tellapart.suites.prompts.promptfoo.omissions import NotCarried, Omissions
from tellapart.suites.prompts.promptfoo.sources import DATA, FILE, Sources
from tellapart.suites.prompts.promptfoo.templates import as_json, as_text
from tellapart.suites.prompts.templates import with_texts

_PATH = re.compile(
    r"(file://|exec:|\w+://\S*$).*|[^\s{]*\.(txt|md|j2|jsonl?|ya?ml|csv|[cm]?[jt]s|py|sh)(:[\w.]+)?"
)
_SEPARATOR = re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE)
_CHAT = re.compile(r'\s*(- role:|\[\s*\{.*"role")', re.DOTALL)
_ROLES = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}


@dataclass(frozen=True)
class Prompt:
    label: str
    body: Any
    """A template, or parsed messages that hold templates."""
    id: str = ""


def read_prompts(given: Any, sources: Sources, omissions: Omissions) -> list[Prompt]:
    if isinstance(given, dict) and not given.keys() & {"id", "raw"}:
        given = [{"raw": raw, "label": label} for raw, label in given.items()]
    prompts = []
    for number, entry in enumerate(as_list(given or "{{prompt}}"), 1):
        try:
            prompts += _entry(entry, f"prompt-{number}", sources, omissions)
        except NotCarried as reason:
            omissions.add(f"Prompt {number} is left out: {reason}")
    return prompts


def _entry(entry: Any, label: str, sources: Sources, omissions: Omissions) -> list[Prompt]:
    fields = entry if isinstance(entry, dict) else {"raw": entry}
    raw, own = fields.get("raw") or fields.get("id"), fields.get("label")
    if not isinstance(raw, str):
        raise InputError(
            f"{sources.config}, {label}: this is not a prompt. Give text in quotes, a file:// "
            "path, or names with values that include raw or id."
        )
    name = str(fields.get("id", ""))
    if fields.get("config"):
        omissions.add(f"The config of {quoted(own or label)} is not imported")
    if not _PATH.fullmatch(raw.strip()) and not (raw.endswith((".txt", ".md")) and "*." in raw):
        return [Prompt(str(own or name or label), _parsed(raw), name)]
    prompts = []
    for path in sources.paths(raw.strip()):
        bodies = list(_bodies(path, sources))
        for number, body in enumerate(bodies, 1):
            title = str(own or path.stem) + (f"-{number}" if len(bodies) > 1 else "")
            if path.suffix.lower() in DATA and _is_list_of_prompts(body):
                prompts += read_prompts(body, sources, omissions)
            else:
                prompts.append(Prompt(title, _with_files(body, sources), name or raw))
    return prompts


def _bodies(path: Path, sources: Sources) -> Iterator[Any]:
    match path.suffix.lower():
        case ".txt":
            parts = _SEPARATOR.split(sources.text(path))
            yield from (_parsed(part.strip()) for part in parts if part.strip())
        case ".jsonl":
            yield from sources.data(path)
        case ".csv":
            rows = read_records(path, columns=["prompt"])
            yield from (_parsed(row.fields["prompt"]) for row in rows if "prompt" in row.fields)
        case ".json" | ".yaml" | ".yml":
            try:
                yield sources.data(path)
            except InputError:  # With tags between its values, it parses only once it is filled in.
                if not re.search(r"\{[{%]", text := sources.text(path)):
                    raise
                yield text
        case _:
            yield _parsed(sources.text(path))


def _parsed(text: str) -> Any:
    """A chat is parsed before it is filled in, so that a variable may hold quotes."""
    try:
        return json.loads(text) if _CHAT.match(text) else text
    except ValueError:
        return text


def _is_list_of_prompts(body: Any) -> bool:
    return isinstance(body, list) and all(
        isinstance(each, str) or (isinstance(each, dict) and each.keys() & {"id", "raw"})
        for each in body or [None]
    )


def _with_files(body: Any, sources: Sources) -> Any:
    def content(text: str) -> Any:
        return sources.content(text) if text.startswith(FILE) else text

    return with_texts(body, content)


def as_sent(prompt: Prompt, options: Json, fill: Callable[[str], str]) -> Json:
    """A case's `prompt` or `messages`."""
    prefix, suffix = as_text(options.get("prefix")), as_text(options.get("suffix"))
    if not isinstance(prompt.body, str):
        if prefix or suffix:
            raise NotCarried("a prefix or suffix cannot be joined to a chat")
        return {"messages": _messages(with_texts(prompt.body, fill))}
    text = fill(prefix + prompt.body + suffix)
    if not _CHAT.match(text):
        return {"prompt": text}
    try:
        chat = json.loads(text) if text.lstrip().startswith("[") else yaml_dialect.load(text)
    except ValueError as error:
        raise NotCarried(f"its chat does not parse once it is filled in ({error})") from None
    return {"messages": _messages(chat)}


def _messages(chat: Any) -> list[Json]:
    if not isinstance(chat, list) or not all(isinstance(each, dict) for each in chat):
        raise NotCarried("it is neither text nor a list of messages")
    messages = []
    for message in chat:
        role, content = _ROLES.get(str(message.get("role"))), message.get("content")
        parts = [each.get("text") if isinstance(each, dict) else each for each in as_list(content)]
        if not role or "tool_calls" in message or not all(isinstance(p, str) for p in parts):
            raise NotCarried(f"the message {quoted(as_json(message))} is not plain text")
        messages.append({"role": role, "content": "\n".join(map(str, parts))})
    if not messages or messages[-1]["role"] != "user":
        raise NotCarried("its last message is not the user's")
    return messages
