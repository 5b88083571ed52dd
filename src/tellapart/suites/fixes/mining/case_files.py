"""A mined case as a YAML file that is easy to edit."""

import re
import unicodedata
from pathlib import Path

import yaml

from tellapart.plugin import fingerprint
from tellapart.suites.fixes.cases import Bug

MAX_CHARACTERS = 4_000_000
"""Under the limit of the YAML reader."""
_KIND_OF_COMMIT = re.compile(r"^\w+!?(\([^)]*\))?!?:|\(#\d+\)|\[[^]]*\]")
_LONGEST_NAME = 40


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, style="|" if "\n" in text else None
    ),
)


def case_id(fix: str, message: str) -> str:
    subject = unicodedata.normalize("NFKC", _KIND_OF_COMMIT.sub("", message.partition("\n")[0]))
    name = ""
    for word in re.findall(r"[^\W_]+", subject.lower()):
        if name and len(name) + len(word) > _LONGEST_NAME:
            break
        name += f"-{word[:_LONGEST_NAME]}"
    return fix[:7] + name


def as_yaml(case: Bug) -> str:
    fields = case.content()
    fields["task"] += "\n"
    # One block reads much faster than thousands of items.
    for name in fields.keys() & {"must_pass", "keep_passing"}:
        fields[name] = "".join(f"{test}\n" for test in fields[name])
    text = yaml.dump([fields], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)
    return _heading(text) + text


def is_unedited(path: Path) -> bool:
    if not path.is_file():
        return False
    heading, _, text = path.read_text(encoding="utf-8", errors="replace").partition("\n")
    return f"{heading}\n" == _heading(text)


def _heading(text: str) -> str:
    return f"# Yours to edit. `mine -m` then leaves it alone. Checksum: {fingerprint(text)[:8]}\n"
