"""Cases that a model wrote. They wait in drafts/, where no run looks, until they are accepted."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from tellapart.core.cases import Case
from tellapart.core.errors import InputError
from tellapart.core.suite import Suite
from tellapart.files.record import Fault, Record, field_name
from tellapart.files.text import read_text
from tellapart.files.yaml_format import read_yaml
from tellapart.workspace.cases import read_cases
from tellapart.workspace.folder import Workspace

_LONGEST_NAME = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def records_in(text: str, warn: Callable[[str], None] = lambda _: None) -> list[Record]:
    """The records in YAML text, or none if it is unreadable."""
    try:
        return read_yaml(text, warn)
    except Fault:
        return []


class Drafts:
    """The drafts of one suite."""

    def __init__(self, workspace: Workspace, suite: str) -> None:
        self._workspace = workspace
        self.folder = workspace.root / "drafts" / suite
        self.own = workspace.cases_folder(suite)

    def waiting(self) -> list[Path]:
        return sorted(self.folder.glob("[!.]*.yaml"), key=lambda path: path.stem)

    def find(self, name: str) -> Path:
        """Finds a draft by its name, file name or path."""
        for path in self.waiting():
            if Path(name).name in (path.name, path.stem):
                return path
        names = ", ".join(path.stem for path in self.waiting()) or "none"
        raise InputError(f"There is no draft {name!r} in {self.folder}. It holds: {names}.")

    def save_reply(self, name: str, text: str) -> Path:
        path = self.folder / "replies" / f"{name}.txt"
        self._workspace.add_file(path, text)
        return path

    def save(self, text: str, idea: str, player: str, models: Sequence[str]) -> Path:
        """Saves a draft, valid or not. `models` are all the names of the model behind `player`."""
        authorship = yaml.safe_dump(
            {"labelled_by": "model", "drafted_by": list(models)},
            allow_unicode=True,
            default_flow_style=None,
            sort_keys=False,
        )
        notes = [f"Drafted by {player} from the idea: {idea}"]
        cuts: list[str] = []
        if records := records_in(text, cuts.append):
            # Writing it out again drops its comments, and so any text that YAML took for one.
            notes += [f"In the model's reply, {cut}" for cut in cuts]
            text = _with_authorship(text, authorship)
        else:
            notes.append("This could not be read. Mend it, and give each case:")
            notes += authorship.splitlines()
        heading = "".join(f"# {_on_one_line(note)}\n" for note in notes)
        return self._add(self.folder, _name_for(records), heading + text)

    def clashes(self, suite: Suite[Any], cases: Sequence[Case]) -> Iterator[str]:
        """A message for each id or twin name that the user's own cases already have."""
        own = self.own_cases(suite)
        for field, word in (("id", "id"), ("twin", "twin name")):
            taken = {getattr(case, field) for case in own} - {None}
            for name in sorted(taken & {getattr(case, field) for case in cases}):
                yield f"A case in {self.own} has the {word} {name!r}. Rename it in the draft."

    def own_cases(self, suite: Suite[Any]) -> list[Case]:
        return read_cases(suite, [self.own] if self.own.is_dir() else [])

    def accept(self, path: Path, suite: Suite[Any]) -> Path:
        """Moves a draft into the user's cases folder, and returns its new path."""
        with FileLock(self._workspace.locks / "accept"):
            cases = read_cases(suite, [path])
            faults = [
                f"Case {case.id!r} does not say which model wrote it. Add drafted_by: MODEL."
                for case in cases
                if not case.drafted_by
            ]
            if faults := [*faults, *self.clashes(suite, cases)]:
                raise InputError("\n".join([f"{path} was not accepted.", *faults]))
            read_cases(suite, [self.own, path] if self.own.is_dir() else [path])
            accepted = self._add(self.own, path.stem, read_text(path))
            path.unlink()
        return accepted

    def _add(self, folder: Path, name: str, text: str) -> Path:
        paths = (folder / (f"{name}-{n}.yaml" if n > 1 else f"{name}.yaml") for n in count(1))
        return next(path for path in paths if self._workspace.add_file(path, text))


def _on_one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _name_for(records: Sequence[Record]) -> str:
    """A safe file name. A model chose the id, so it may hold anything."""
    fields = records[0].fields if records else {}
    words = re.findall(r"[^\W_]+", str(fields.get("twin") or fields.get("id") or "").lower())
    name = "-".join(words)[:_LONGEST_NAME]
    return name if name and not _WINDOWS_DEVICE.fullmatch(name) else "draft"


def _with_authorship(text: str, authorship: str) -> str:
    """Adds `authorship` to each case. Editing YAML nodes preserves aliases and block scalars."""
    documents = yaml.compose_all(text, yaml.CBaseLoader)
    cases = [case for document in documents for case in _case_nodes(document)]
    for case in cases:
        ours = next(yaml.compose_all(authorship, yaml.CBaseLoader)).value
        names = [key.value for key, _ in ours]
        case.value = [pair for pair in case.value if field_name(pair[0].value) not in names] + ours
        case.flow_style = False
    listed = yaml.SequenceNode(yaml.BaseDumper.DEFAULT_SEQUENCE_TAG, cases)
    return str(yaml.serialize(listed, Dumper=yaml.BaseDumper, allow_unicode=True, width=100))


def _case_nodes(node: yaml.Node) -> list[yaml.MappingNode]:
    if isinstance(node, yaml.SequenceNode):
        return [item for item in node.value if isinstance(item, yaml.MappingNode)]
    if not isinstance(node, yaml.MappingNode):
        return []
    is_wrapper = [field_name(key.value) for key, _ in node.value] == ["cases"]
    return _case_nodes(node.value[0][1]) if is_wrapper else [node]
