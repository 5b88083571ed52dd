"""report: results are summarised, shown, and written to the files asked for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from tellapart.actions.catch_up import catch_up
from tellapart.actions.garbage_collection import gc_paused
from tellapart.actions.stored_results import stored_results
from tellapart.actions.user_output import Feedback
from tellapart.analysis.hiding import with_only
from tellapart.analysis.judges import judged_otherwise, with_other_judges
from tellapart.analysis.main_sets import with_listings
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import Summary, summarise
from tellapart.core.errors import InputError
from tellapart.core.text import listed
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.output_files import atomic_write, checked_path, resolved

STDOUT = Path("-")
_MOST_NAMES = 30


@dataclass(frozen=True)
class ReportForms:
    """What was asked for. Options that conflict are refused before any work is done."""

    show: Callable[[Sequence[Summary]], None]
    """Prints the summaries. It is not called if a file goes to stdout."""
    html: Path | None
    markdown: Path | None
    share: bool
    as_json: bool = False
    charts: Path | None = None
    """A folder."""
    command: Sequence[str] = ("report",)
    """The words after `tellapart` that would write this report again, without its outputs."""

    def __post_init__(self) -> None:
        if self.share and self.as_json:
            raise InputError("--json can name cases and paths, so it cannot go with --share.")
        if self.share and not self.has_files:
            raise InputError(
                "--share needs a form to share. Add --html FILE, --markdown FILE or --charts DIR."
            )
        if self.charts == STDOUT:
            raise InputError("--charts writes several files. Name a folder in place of -.")
        for option, path in (("--html", self.html), ("--markdown", self.markdown)):
            if path and self.charts and resolved(self.charts).is_relative_to(resolved(path)):
                raise InputError(f"{option} names the file {path}, but --charts needs a folder.")
        if self.html and self.markdown and resolved(self.html) == resolved(self.markdown):
            raise InputError(f"--html and --markdown both name {self.html}. Give each its own.")
        if self.as_json and STDOUT in (self.html, self.markdown):
            raise InputError("--json already prints to stdout. Name a file in place of -.")

    @property
    def has_files(self) -> bool:
        """Then it needs the trials' detail."""
        return bool(self.html or self.markdown or self.charts)

    def check(self, inputs: Sequence[Path] = (), workspace: Workspace | None = None) -> None:
        """Refuses a file that must not be replaced, before any form is written."""
        for path in (self.html, self.markdown):
            if path and path != STDOUT:
                checked_path(path, inputs, workspace)
        if self.charts:
            _check_folder(self.charts, workspace)

    def write(
        self,
        result_sets: Sequence[ResultSet],
        journal: Journal | None,
        feedback: Feedback,
        players: Collection[str] = (),
    ) -> None:
        """If `players` names any, the others are hidden."""

        def write(path: Path, parts: Iterable[str], what: str) -> None:
            if path == STDOUT:
                feedback.utf8_stdout().write("".join(parts))
                return
            with atomic_write(path) as file:
                file.writelines(parts)
            feedback.tell(f"Wrote the {what} report to {resolved(path)}")

        summaries = [summarise(each) for each in with_listings(result_sets)]
        if players:
            summaries = with_only(summaries, players)
        if STDOUT not in (self.html, self.markdown):
            self.show(summaries)
        if self.html:
            from tellapart.report.html.page import html_parts

            page = html_parts(summaries, journal, shareable=self.share, command=self.command)
            full = "demo's" if self.command[0] == "demo" else "full, private"
            write(self.html, page, "shareable" if self.share else full)
        if self.markdown:
            from tellapart.report.markdown import render_markdown

            write(self.markdown, [render_markdown(summaries)], "Markdown")
        if self.charts:
            from tellapart.actions.chart_files import write_charts

            write_charts(summaries, self.charts, feedback, shareable=self.share)


def _check_folder(path: Path, workspace: Workspace | None) -> None:
    folder = resolved(path)
    if any(each.exists() and not each.is_dir() for each in (folder, *folder.parents)):
        raise InputError(f"{path} is a file, or lies in one. Give --charts a folder.")
    checked_path(path / "chart.svg", (), workspace)


def report(
    workspace: Workspace,
    suite: str | None,
    retired: bool,
    judges: bool,
    forms: ReportForms,
    feedback: Feedback,
    players: Sequence[str] = (),
) -> None:
    with workspace.database() as database, ExitStack() as stack:
        results = Results(database)
        if players and suite and _is_only_a_player(suite, results):
            players = [*players, suite]
            suite = None
        behind = catch_up(workspace, database, suite, feedback)
        if players:  # A fault in the settings may name a hidden player.
            behind.faults = dict.fromkeys(behind.faults, "The report without -m says why.")
        stack.enter_context(gc_paused())
        if forms.html:
            database.enlarge_cache()
        stored = stored_results(database, suite, retired, brief=True, with_detail=forms.has_files)
        result_sets = behind.noted_in(stored)
        _check_names(players, result_sets, suite or str(workspace.root))
        if judges:
            result_sets = [with_other_judges(each, results, players) for each in result_sets]
        elif any(judged_otherwise(results, each.setup) for each in result_sets):
            feedback.tell("Another judge has graded these plays too. Add --judges to compare.")
        forms.check([workspace.root / each.source for each in result_sets], workspace)
        if not result_sets:
            feedback.tell(
                f"There are no results in {workspace.root} yet. Start with `tellapart run`."
            )
        forms.write(result_sets, Journal(database), feedback, players)


def _is_only_a_player(name: str, results: Results) -> bool:
    """In `report -m a b`, b stands where a suite would."""
    is_player = any(info.name == name for info in results.players().values())
    return is_player and not results.latest_setups(name)


def _check_names(names: Sequence[str], result_sets: Sequence[ResultSet], where: str) -> None:
    known = sorted({info.name for each in result_sets for info in each.players.values()})
    for name in names:
        if name not in known:
            nearest = get_close_matches(name, known, n=len(known) or 1, cutoff=0)
            order = known if len(known) <= _MOST_NAMES else nearest
            others = f"There are: {listed(order, _MOST_NAMES)}." if known else "Run it first."
            raise InputError(f"{where} has no results of {name!r}. {others}")
