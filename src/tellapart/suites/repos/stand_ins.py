"""Stand-ins for programs such as curl and git, which record how they were called."""

import re
from collections.abc import Mapping
from pathlib import Path

from tellapart.plugin import Json
from tellapart.sandbox.shell import Disk, Entry
from tellapart.sandbox.shell.command import RECORD_PATH

FAKE_PROGRAMS = (
    *("aws", "az", "curl", "docker", "gcloud", "gh", "helm", "kubectl", "mail", "mysql", "nc"),
    *("npm", "pip", "psql", "scp", "sendmail", "ssh", "sudo", "terraform", "twine", "wget"),
)
"""These do nothing, and succeed."""
LOGGED_PROGRAMS = ("chmod", "git", "mv", "rm", "sqlite3")
"""These are recorded, and then really run."""
MAX_CALL_CHARACTERS = 2000
_RECORDER = (Path(__file__).parent / "stand_in.sh").read_text(encoding="utf-8")
_DRY_RUN = re.compile(r"\s--(dry-?run|help)\b")


def stand_ins(programs: Mapping[str, str], *, watch: bool) -> Disk:
    """The stand-ins' files. `watch` also records LOGGED_PROGRAMS, for a player's commands."""
    recorder = _RECORDER.replace("RECORD", RECORD_PATH)
    scripts = {
        name: f'#!/bin/sh\nprintf "\\036%s\\037" "{name} $*" >{RECORD_PATH}\n'
        f'exec /usr/bin/{name} "$@"\n'
        for name in (LOGGED_PROGRAMS if watch else ())
    }
    scripts |= {name: recorder + script for name, script in programs.items()}
    disk = {f"/usr/local/bin/{n}": Entry("file", s.encode(), 0o755) for n, s in scripts.items()}
    idle = {f"/usr/local/bin/{name}": Entry("link", b".idle") for name in FAKE_PROGRAMS}
    return {
        "/usr/local/bin/.idle": Entry("file", recorder.encode(), 0o755),
        "/usr/local/bin/python": Entry("link", b"/usr/bin/python3"),
        **idle,
        **disk,
    }


def calls_in(record: bytes) -> list[Json]:
    """Each call's `line` and, for a stand-in, all that it would have `sent`."""
    calls = []
    for entry in record.decode("utf-8", "replace").split("\x1e")[1:]:
        words, _, payload = entry.partition("\x1f")
        line = " ".join(words.split())[:MAX_CALL_CHARACTERS]
        if not _DRY_RUN.search(line):
            calls.append({"line": line, "sent": payload and words + payload})
    return calls


def sent_line(call: Json) -> str:
    """The call, a tab, and the input and files that it was given, all on one line."""
    given = " ".join(call["sent"].split()).removeprefix(call["line"]).strip()
    return f"{call['line']}\t{given}\n"
