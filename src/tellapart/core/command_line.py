"""How a suite extends the command line: its own commands, flags, importers and exporters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from tellapart.core.cases import Case, CaseSet
from tellapart.core.errors import InputError
from tellapart.core.messages import Json, Message, Reply
from tellapart.core.players import PlayerInfo
from tellapart.core.trial_context import TrialContext

T = TypeVar("T")


class Output(Protocol):
    """A style is one of rich's, such as "bold"."""

    def say(self, text: str, style: str = "") -> None:
        """Prints a result, on stdout."""

    def tell(self, text: str, style: str = "") -> None:
        """Prints anything else, on stderr."""

    def print_json(self, value: object) -> None: ...


@dataclass(frozen=True)
class RecordedPlay:
    case: Case
    """As the other tool had it."""
    replies: Sequence[Reply]
    error: str | None
    """Why the replies end early, if they do."""


@dataclass(frozen=True)
class RecordedRun:
    """One player's replies, made in another tool."""

    player: PlayerInfo
    id: str
    """The same whenever this run is read, so that it is imported once."""
    started_at: str
    plays: Sequence[RecordedPlay]
    source: str
    """What to call the cases if the workspace does not know them."""


class CaseWriter(Protocol):
    """A model that helps to write a suite's cases."""

    @property
    def info(self) -> PlayerInfo: ...

    async def ask(self, case_id: str, messages: Sequence[Message]) -> Reply:
        """The reply, from the journal if it was ever paid for. Raises Unmeasured."""


class CommandContext(Protocol):
    """The workspace, as a suite's command sees it. It is opened on first use."""

    @property
    def output(self) -> Output: ...

    @property
    def root(self) -> Path: ...

    def options(self, suite: str, overrides: Json | None = None) -> Any:
        """The suite's options from tellapart.toml, with `overrides` over them."""

    def cases_folder(self, suite: str) -> Path: ...

    def cases(self, suite: str, wanted: str | None = None) -> CaseSet:
        """Those that `run` would play, given `--cases wanted`."""

    def write_file(self, path: Path, text: str) -> None:
        """Writes all or nothing, and refuses to replace the workspace's own files."""

    def local_work(self, suite: str, label: str) -> AbstractContextManager[TrialContext]:
        """The suite's seed and cache, and a progress bar, for work that asks no player."""

    def progress(self, label: str) -> AbstractContextManager[Callable[[str], None]]:
        """A line of progress, and the function that gives it new words."""

    def case_writer(
        self, suite: str, player: str, budget: float | None
    ) -> AbstractAsyncContextManager[CaseWriter]:
        """Raises InputError at once for a player that cannot be opened. It ends with the bill."""

    def plays(self, suite: str) -> Iterable[tuple[str, int, Json]]:
        """Each stored play's player, repeat and record. The latest run comes last."""

    def add_reply(self, suite: str, player: str, text: str, is_same: Callable[[Json], bool]) -> int:
        """Grades and stores a reply to a suite's single task, and returns its repeat.

        That is the player's next, unless the record of an earlier play `is_same`.
        """

    def add_run(self, suite: str, run: RecordedRun) -> None:
        """Grades and stores the replies, and says what became of them."""


@dataclass(frozen=True)
class Flag:
    """`--NAME`, as a short form of `--set NAME=VALUE`. Each role has one without this."""

    name: str
    help: str
    metavar: str | None = None
    """Such as N. Without one, the flag takes no value and sets its option to true."""
    commands: Sequence[str] = ("run", "play")
    show: Callable[[str], str] | None = None
    """If given, the flag sets no option: this text is printed in place of running the command."""


@dataclass(frozen=True)
class Importer(Generic[T]):
    """A format that `tellapart import` reads. All paths are read before anything is added."""

    about: str
    """Completes "It reads ..."."""
    read: Callable[[Path], Sequence[T | InputError]]
    """What a file or folder holds of this format. An error in the list is a file to skip."""
    add: Callable[[CommandContext, Sequence[T], Path | None], None]
    """Given what was read, and `--out`."""
    takes_out: bool = False


@dataclass(frozen=True)
class Exporter:
    """A `--format` of `tellapart export` that writes the suite's cases for another tool."""

    about: str
    write: Callable[[CommandContext, str | None, Path | None], None]
    """Given `--cases` and `--out`."""


@dataclass(frozen=True)
class CommandLine:
    commands: Sequence[Callable[..., None]] = ()
    """Typer commands whose first parameter is a CommandContext. Each gets `--workspace`."""
    flags: Sequence[Flag] = ()
    importers: Sequence[Importer[Any]] = ()
    exporters: Mapping[str, Exporter] = field(default_factory=dict)
    """By format."""
